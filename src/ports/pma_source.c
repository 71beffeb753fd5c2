#include "pma_source.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/mad/pma.h"

#include <string.h>

enum { TRIES = 2 };

/* A sweep takes these in order, one at a time, so that it is known which of two readings is the newer. */
enum step { STEP_CLASS_INFO, STEP_WIDE, STEP_NARROW, STEP_COUNT };

struct pma {
    struct pma_capabilities capabilities;
    struct backoff backoffs[STEP_COUNT], clear_backoff;
    bool has_answered[STEP_COUNT];
    bool knows_address, is_limited;
    struct destination address;
    uint8_t marking_failures; /* of PortCounters, where it was read only for its marks */
    bool narrow_has_marks;
    struct fault fault, clear_fault;

    /* Of the present sweep. */
    struct visit *visit;
    struct exchange exchange;
    enum step step;
    bool is_confirming, has_gap;
    uint32_t nearly_full;
    char error[MESSAGE_SIZE / 2];
};

/* hfi1 answers in software, so it needs no LID. */
static bool applies(const struct visit *visit)
{
    const struct port *port = visit->port;
    return port_is_omni_path(port) ||
           (port->link.technology == TECHNOLOGY_INFINIBAND && port_pma_lid(port) != PERMISSIVE_LID);
}

/* Whether PortCounters can add nothing to this sweep but its marks. */
static bool narrow_is_spare(const struct pma *pma)
{
    return pma->capabilities.wide_errors && !pma->has_gap;
}

static bool is_wanted(const struct pma *pma, enum step step)
{
    if (port_is_omni_path(pma->visit->port))
        return step == STEP_WIDE;
    if (!pma->capabilities.known || step == STEP_CLASS_INFO)
        return !pma->capabilities.known && step == STEP_CLASS_INFO;
    if (step == STEP_WIDE)
        return pma->capabilities.extended;
    return !narrow_is_spare(pma) || (!pma->narrow_has_marks && pma->marking_failures < READINGS_FOR_PROOF);
}

static enum counter_source source_of(enum step step)
{
    return step == STEP_WIDE ? SOURCE_WIDE_MAD : SOURCE_NARROW_MAD;
}

static void note_failure(struct pma *pma)
{
    tick_back_off_from(pma->visit->tick, &pma->backoffs[pma->step],
                       pma->has_answered[pma->step] || !pma->visit->transport);
    pma->has_gap = true;
}

static void submit(struct pma *pma)
{
    const struct port *port = pma->visit->port;
    uint8_t number = port->description.number;
    if (port_is_omni_path(port))
        pma->exchange.request = opa_ask_port_status(pma->address, number);
    else if (pma->step == STEP_CLASS_INFO)
        pma->exchange.request = pma_ask_class_info(pma->address);
    else
        pma->exchange.request =
            pma_ask_counters(pma->address, number, source_of(pma->step), &pma->capabilities);
    if (visit_transport(pma->visit, pma->error, sizeof pma->error))
        transport_submit(pma->visit->transport, &pma->exchange);
    else
        note_failure(pma);
}

/* Submits the first step from this one on that is wanted, and that is not being left alone. */
static void go_on_from(struct pma *pma, enum step step)
{
    pma->is_confirming = false;
    for (pma->step = step; pma->step < STEP_COUNT; pma->step++) {
        if (!is_wanted(pma, pma->step))
            continue;
        if (backoff_due(&pma->backoffs[pma->step], pma->visit->tick.scheduled_ms)) {
            submit(pma);
            return;
        }
        pma->has_gap |= pma->step != STEP_NARROW || !narrow_is_spare(pma);
    }
}

/* A counter that has a 64-bit copy never needs clearing. */
static void review_narrow(struct pma *pma, const struct sample *sample)
{
    pma->narrow_has_marks = true;
    for (const struct reading *reading = sample->readings; reading < sample->readings + sample->count;
         reading++) {
        pma->narrow_has_marks &=
            totals_has_mark(&pma->visit->port->link.totals, sample->source, reading->counter);
        if (!pma->capabilities.wide_errors && reading->value > reading_maximum(reading->bits) / 4 * 3)
            pma->nearly_full |= pma_clear_select(reading->counter);
    }
}

/* Returns whether the step is over. A lower reading is read once more, and the second one counts. */
static bool take_counters(struct pma *pma, struct reply *reply)
{
    struct port *port = pma->visit->port;
    struct sample_list *samples = &pma->visit->samples;
    struct sample *sample = sample_list_add(samples, source_of(pma->step), clock_now_ms());
    bool is_good = port_is_omni_path(port)
                       ? opa_decode_port_status(reply, port->description.number, sample, &port->link.quality)
                       : pma_decode_counters(reply, port->description.number, &pma->capabilities, sample);
    bool is_doubted = is_good && !pma->is_confirming && totals_any_has_fallen(&port->link.totals, sample);
    if (!is_good || is_doubted)
        samples->count--;
    pma->is_confirming = is_doubted;
    if (is_doubted)
        submit(pma);
    return !is_doubted;
}

static void take_reply(struct exchange *exchange, struct reply *reply)
{
    struct pma *pma = exchange->context;
    if (reply->kind == REPLY_GOOD && pma->step == STEP_CLASS_INFO)
        pma->capabilities = pma_decode_class_info(reply);
    else if (reply->kind == REPLY_GOOD && !take_counters(pma, reply))
        return;

    if (reply->kind == REPLY_GOOD) {
        backoff_reset(&pma->backoffs[pma->step]);
        pma->has_answered[pma->step] = true;
    } else if (pma->step == STEP_NARROW && narrow_is_spare(pma)) {
        pma->marking_failures++;
    } else {
        reply_describe(reply, &exchange->request, pma->error, sizeof pma->error);
        note_failure(pma);
    }
    /* A PMA that is silent has cost this sweep enough time. */
    if (reply->kind != REPLY_SILENCE)
        go_on_from(pma, pma->step + 1);
}

static void ask(struct visit *visit, void *state)
{
    struct pma *pma = state;
    const struct port *port = visit->port;
    /* What failed on the old link may work on the new one. An HFI's full key also comes and goes. */
    if (port->access.link_has_changed)
        memset(pma->backoffs, 0, sizeof pma->backoffs);
    bool is_due = backoff_due(&pma->backoffs[STEP_CLASS_INFO], visit->tick.scheduled_ms);
    if (port->access.link_has_changed || port_is_omni_path(port) ||
        (pma->is_limited ? is_due : !pma->knows_address))
        pma->is_limited = !pma_address_read(&port->description, &pma->address);
    pma->knows_address = true;
    pma->address.lid = port_pma_lid(port);
    pma->visit = visit;
    pma->exchange = (struct exchange){.tries = TRIES, .callback = take_reply, .context = pma};
    pma->has_gap = false;
    pma->nearly_full = 0;
    pma->error[0] = '\0';
    if (!pma->is_limited) {
        go_on_from(pma, STEP_CLASS_INFO);
        return;
    }
    TEXT_COPY(pma->error, "it holds only the limited P_Key, which its own PMA would refuse");
    pma->has_gap = true;
    if (is_due)
        tick_back_off_from(visit->tick, &pma->backoffs[STEP_CLASS_INFO], false);
}

static void finish(struct visit *visit, void *state)
{
    struct pma *pma = state;
    struct port *port = visit->port;
    for (size_t i = 0; i < visit->samples.count; i++)
        if (visit->samples.samples[i].source == SOURCE_NARROW_MAD)
            review_narrow(pma, &visit->samples.samples[i]);
    visit->has_all = !pma->has_gap;
    if (*pma->error) {
        fault_raise(&pma->fault, "%s: %s; reading sysfs instead", port->description.name, pma->error);
        pma->knows_address = false;
    }
    if (visit->has_all) {
        fault_clear(&pma->fault, "%s: its PMA answers again", port->description.name);
        fault_clear(&port->access.counters_fault, "%s: its counters are readable again",
                    port->description.name);
    }
}

static void take_clear_reply(struct exchange *exchange, struct reply *reply)
{
    struct pma *pma = exchange->context;
    struct port *port = pma->visit->port;
    if (reply->kind != REPLY_GOOD) {
        reply_describe(reply, &exchange->request, pma->error, sizeof pma->error);
        fault_raise(&pma->clear_fault, "%s: %s", port->description.name, pma->error);
        tick_back_off(pma->visit->tick, &pma->clear_backoff);
        return;
    }
    fault_clear(&pma->clear_fault, "%s: clearing works again", port->description.name);
    backoff_reset(&pma->clear_backoff);
    for (enum port_counter counter = 0; counter < PORT_COUNTER_COUNT; counter++)
        if (pma->nearly_full & pma_clear_select(counter))
            totals_note_clear(&port->link.totals, SOURCE_NARROW_MAD, counter, clock_now_ms());
}

/* It is sent once: a second one could wipe out events that nobody has read. */
static void clear(struct visit *visit, void *state)
{
    struct pma *pma = state;
    if (!pma->nearly_full || !backoff_due(&pma->clear_backoff, visit->tick.scheduled_ms) ||
        !visit_transport(visit, pma->error, sizeof pma->error))
        return;
    pma->exchange =
        (struct exchange){pma_ask_clear(pma->address, visit->port->description.number, pma->nearly_full),
                          .tries = 1, .callback = take_clear_reply, .context = pma};
    transport_submit(visit->transport, &pma->exchange);
}

const struct source pma_source = {applies, sizeof(struct pma), ask, finish, clear};
