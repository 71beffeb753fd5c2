/* An InfiniBand port. Its counters come from its own performance management agent (PMA), or else from sysfs.
 */
#include "counter_file.h"
#include "link_status.h"

#include "fabric-snmpd/device/pma_address.h"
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

static bool has_lid(const struct visit *visit)
{
    return port_pma_lid(visit->port) != PERMISSIVE_LID;
}

/* Whether PortCounters can add nothing to this sweep but its marks. */
static bool narrow_is_spare(const struct pma *pma)
{
    return pma->capabilities.wide_errors && !pma->has_gap;
}

static bool is_wanted(const struct pma *pma, enum step step)
{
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
    uint8_t number = pma->visit->port->description.number;
    if (pma->step == STEP_CLASS_INFO)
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
    struct visit *visit = pma->visit;
    struct sample *sample = sample_list_add(&visit->samples, source_of(pma->step), clock_now_ms());
    bool is_good = pma_decode_counters(reply, visit->port->description.number, &pma->capabilities, sample);
    totals_check_sample(&visit->port->link.totals, &visit->samples, is_good, &pma->is_confirming);
    if (!pma->is_confirming)
        return true;
    submit(pma);
    return false;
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

static void ask_pma(struct visit *visit, void *state)
{
    struct pma *pma = state;
    const struct port *port = visit->port;
    /* What failed on the old link may work on the new one. */
    if (port->access.link_has_changed)
        memset(pma->backoffs, 0, sizeof pma->backoffs);
    bool is_due = backoff_due(&pma->backoffs[STEP_CLASS_INFO], visit->tick.scheduled_ms);
    if (port->access.link_has_changed || (pma->is_limited ? is_due : !pma->knows_address))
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

static void finish_pma(struct visit *visit, void *state)
{
    struct pma *pma = state;
    for (size_t i = 0; i < visit->samples.count; i++)
        if (visit->samples.samples[i].source == SOURCE_NARROW_MAD)
            review_narrow(pma, &visit->samples.samples[i]);
    visit->has_all = !pma->has_gap;
    visit_report_pma(visit, &pma->fault, pma->error);
    if (*pma->error)
        pma->knows_address = false;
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
            link_note_clear(&port->link, SOURCE_NARROW_MAD, counter, clock_now_ms());
}

/* It is sent once: a second one could wipe out events that nobody has read. */
static void clear_pma(struct visit *visit, void *state)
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

static const struct source pma_source = {has_lid, sizeof(struct pma), ask_pma, finish_pma, clear_pma};

// clang-format off
static const struct counter_file counter_files[] = {
    {PORT_XMIT_DATA,              "counters/port_xmit_data",                  .bits = BITS_32_OR_64},
    {PORT_RCV_DATA,               "counters/port_rcv_data",                   .bits = BITS_32_OR_64},
    {PORT_XMIT_PACKETS,           "counters/port_xmit_packets",               .bits = BITS_32_OR_64},
    {PORT_RCV_PACKETS,            "counters/port_rcv_packets",                .bits = BITS_32_OR_64},
    {PORT_XMIT_UNICAST,           "counters/unicast_xmit_packets",            .bits = 64},
    {PORT_RCV_UNICAST,            "counters/unicast_rcv_packets",             .bits = 64},
    {PORT_XMIT_MULTICAST,         "counters/multicast_xmit_packets",          .bits = 64},
    {PORT_RCV_MULTICAST,          "counters/multicast_rcv_packets",           .bits = 64},
    {PORT_XMIT_WAIT,              "counters/port_xmit_wait",                  .bits = 32},
    {PORT_SYMBOL_ERRORS,          "counters/symbol_error",                    .bits = 16},
    {PORT_LINK_RECOVERIES,        "counters/link_error_recovery",             .bits = 8},
    {PORT_LINK_DOWNED,            "counters/link_downed",                     .bits = 8},
    {PORT_RCV_ERRORS,             "counters/port_rcv_errors",                 .bits = 16},
    {PORT_RCV_REMOTE_ERRORS,      "counters/port_rcv_remote_physical_errors", .bits = 16},
    {PORT_RCV_RELAY_ERRORS,       "counters/port_rcv_switch_relay_errors",    .bits = 16},
    {PORT_XMIT_DISCARDS,          "counters/port_xmit_discards",              .bits = 16},
    {PORT_XMIT_CONSTRAINT_ERRORS, "counters/port_xmit_constraint_errors",     .bits = 8},
    {PORT_RCV_CONSTRAINT_ERRORS,  "counters/port_rcv_constraint_errors",      .bits = 8},
    {PORT_INTEGRITY_ERRORS,       "counters/local_link_integrity_errors",     .bits = 4},
    {PORT_OVERRUNS,               "counters/excessive_buffer_overrun_errors", .bits = 4},
    {PORT_VL15_DROPPED,           "counters/VL15_dropped",                    .bits = 16},
    {0},
};
// clang-format on

static void read_files(struct visit *visit, void *state)
{
    struct port_folders folders = description_folders(&visit->port->description);
    struct wire_file_set set = {folders.port, counter_files, .counts_elsewhere = true,
                                .errors_share_a_command = true};
    counter_file_read_wire(visit, state, &set);
}

static const struct source file_source = {.state_size = sizeof(struct wire_files), .read = read_files};

static void advise_clearing(const struct port *port, enum port_counter counter, char *text, size_t size)
{
    text_format(text, size, "clear it with perfquery -C %s -P %u -R %u %u 0x%x, or use --clear-full-counters",
                port->description.device, port->description.number, port->link.status.lid,
                port->description.number, pma_clear_select(counter));
}

static bool far_end_is_confirmed(const struct port *port)
{
    return port->link.status.state >= LINK_ARMED && !port->neighbour.is_due;
}

/* IPoIB lists Ethernet's pauses too, and four lanes whatever the link's width. */
static void trim_details(const struct port *port, struct detail_sample *sample)
{
    unsigned lanes = port->link.status.lanes;
    size_t kept = 0;
    for (const struct detail_reading *reading = sample->readings; reading < sample->readings + sample->count;
         reading++)
        if (reading->counter == BIT_CORRECTED || reading->counter == BIT_ERRORS_LEFT ||
            (reading->counter == LANE_ERRORS && (!lanes || reading->number <= lanes)))
            sample->readings[kept++] = *reading;
    sample->count = kept;
}

const struct port_technology infiniband_technology = {
    .sources = {&infiniband_setup_source, &pma_source, &file_source, &adapter_source, &detail_source},
    .read_link = link_status_read_with_lid,
    .advise_clearing = advise_clearing,
    .far_end_is_confirmed = far_end_is_confirmed,
    .asks_far_end = true,
    .trim_details = trim_details,
};
