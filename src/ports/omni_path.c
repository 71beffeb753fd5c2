/*
 * An Omni-Path port. Its counters come from its own performance management agent (PMA), or else from sysfs.
 * It tells of its far end itself, since a neighbour counts an SMP from a host as an error.
 */
#include "counter_file.h"
#include "link_status.h"
#include "setup_query.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/mad/opa_smp.h"

#include <errno.h>

/* It is read each time, since the full P_Key comes and goes. */
static struct destination address_of(const struct port *port)
{
    struct destination to;
    pma_address_read(&port->description, &to);
    return to;
}

/* The driver answers for the PMA, so that needs no LID. */
static struct destination pma_address_of(const struct port *port)
{
    struct destination to = address_of(port);
    to.lid = port_pma_lid(port);
    return to;
}

/* A link can drop a lane at any time, so its setup is current only once it has been given up. */
static bool wants_lanes(const struct port *port)
{
    return port->link.status.state == LINK_ACTIVE && setup_query_is_due(port);
}

static bool far_end_is_current(const struct port *port)
{
    return port->neighbour.link_changed_ms == port->link.changed_ms;
}

static bool wants_far_end(const struct port *port)
{
    return setup_query_may_ask_far_end(port) && !far_end_is_current(port);
}

static bool has_question(const struct port *port)
{
    return wants_lanes(port) || wants_far_end(port);
}

static bool wants_setup(const struct visit *visit)
{
    return has_question(visit->port) || setup_query_awaits_keys(visit);
}

static void submit_smp(struct setup_query *query, struct request request, exchange_callback *callback)
{
    request.m_key = keys_for(query->visit->keys, query->visit->port->description.guid);
    setup_query_submit(query, request, callback, query);
}

static void take_far_end(struct exchange *exchange, struct reply *reply)
{
    struct port *port = ((struct setup_query *)exchange->context)->visit->port;
    if (reply->kind != REPLY_GOOD) {
        setup_query_fail_far_end(port, reply->error == EINVAL || reply->kind == REPLY_REFUSED,
                                 TRIES_FOR_A_LINK_UP);
        return;
    }
    struct opa_neighbour found = opa_decode_neighbour(reply);
    bool has_link = found.far.guid && port->link.status.state > LINK_DOWN;
    port_take_neighbour(port, (struct neighbour){has_link ? found.far : port->neighbour.node,
                                                 .down_reason = found.down_reason,
                                                 .far_down_reason = found.far_down_reason,
                                                 .link_changed_ms = port->link.changed_ms});
}

static void ask_far_end(struct setup_query *query)
{
    const struct port *port = query->visit->port;
    if (wants_far_end(port))
        submit_smp(query, opa_ask_port_info(address_of(port), 0), take_far_end);
}

static void take_lanes(struct exchange *exchange, struct reply *reply)
{
    struct setup_query *query = exchange->context;
    struct port *port = query->visit->port;
    if (!setup_query_take_own(query, reply, "PortStateInfo", "a dropped lane will not show"))
        return;
    struct link_status status = port->link.status;
    struct opa_state state = opa_decode_state(reply, 0);
    port->working_lanes = state.lanes;
    link_take_sending_lanes(&port->link, state.sending_lanes);
    link_status_narrow(&status, port->working_lanes);
    link_take_status(&port->link, &status, 0,
                     (struct sampling){clock_now_ms(), port->link.status_expires_ms});
    ask_far_end(query);
}

static void ask_setup(struct visit *visit, void *state)
{
    struct setup_query *query = state;
    setup_query_review_keys(query, visit);
    if (!has_question(visit->port) || !setup_query_begin(query, visit, far_end_is_current(visit->port)))
        return;
    if (wants_lanes(visit->port))
        submit_smp(query, opa_ask_states(address_of(visit->port), 0, 1), take_lanes);
    else
        ask_far_end(query);
}

static const struct source setup_source = {wants_setup, sizeof(struct setup_query), .ask = ask_setup};

struct pma {
    struct backoff backoff;
    bool has_answered;
    struct fault fault;

    /* Of the present sweep. */
    struct visit *visit;
    struct destination address;
    struct exchange exchange;
    bool is_confirming, has_counters;
    char error[MESSAGE_SIZE / 2];
};

static exchange_callback take_counters;

static void submit_counters(struct pma *pma)
{
    enum { TRIES = 2 };
    pma->exchange = (struct exchange){opa_ask_port_status(pma->address, pma->visit->port->description.number),
                                      .tries = TRIES, .callback = take_counters, .context = pma};
    transport_submit(pma->visit->transport, &pma->exchange);
}

static void take_counters(struct exchange *exchange, struct reply *reply)
{
    struct pma *pma = exchange->context;
    struct visit *visit = pma->visit;
    struct port *port = visit->port;
    if (reply->kind == REPLY_GOOD) {
        struct sample *sample = sample_list_add(&visit->samples, SOURCE_WIDE_MAD, clock_now_ms());
        uint8_t quality;
        bool is_good = opa_decode_port_status(reply, port->description.number, sample, &quality);
        if (is_good)
            link_take_quality(&port->link, quality);
        totals_check_sample(&port->link.totals, &visit->samples, is_good, &pma->is_confirming);
    }
    /* The decoder may have found the reply malformed. */
    if (reply->kind != REPLY_GOOD) {
        reply_describe(reply, &exchange->request, pma->error, sizeof pma->error);
        tick_back_off_from(visit->tick, &pma->backoff, pma->has_answered);
    } else if (pma->is_confirming) {
        submit_counters(pma);
    } else {
        backoff_reset(&pma->backoff);
        pma->has_answered = pma->has_counters = true;
    }
}

static void ask_counters(struct visit *visit, void *state)
{
    struct pma *pma = state;
    pma->visit = visit;
    pma->is_confirming = pma->has_counters = false;
    pma->error[0] = '\0';
    /* What failed on the old link may work on the new one. */
    if (visit->port->access.link_has_changed)
        backoff_reset(&pma->backoff);
    if (!backoff_due(&pma->backoff, visit->tick.scheduled_ms))
        return;
    pma->address = pma_address_of(visit->port);
    if (visit_transport(visit, pma->error, sizeof pma->error))
        submit_counters(pma);
    else
        tick_back_off(visit->tick, &pma->backoff);
}

static void finish_counters(struct visit *visit, void *state)
{
    struct pma *pma = state;
    visit->has_all = pma->has_counters;
    visit_report_pma(visit, &pma->fault, pma->error);
}

static const struct source pma_source = {
    .state_size = sizeof(struct pma), .ask = ask_counters, .read = finish_counters};

static void read_files(struct visit *visit, void *state)
{
    static const struct counter_file none[] = {{0}};
    const struct port_description *description = &visit->port->description;
    struct port_folders folders = description_folders(description);
    struct wire_file_set set = {folders.device,
                                .files = description_driver(description)->counter_files ?: none};
    counter_file_read_wire(visit, state, &set);
}

static const struct source file_source = {.state_size = sizeof(struct wire_files), .read = read_files};

/* The counters of each virtual lane (VL) have a request of their own, so a refusal costs only them. */
struct vl_query {
    struct visit *visit;
    struct exchange exchange;
    struct backoff backoff;
    bool has_answered;
};

static bool wants_vls(const struct visit *visit)
{
    return visit->wants_details && visit->transport;
}

static void take_vls(struct exchange *exchange, struct reply *reply)
{
    struct vl_query *query = exchange->context;
    struct visit *visit = query->visit;
    struct detail_sample sample;
    visit_begin_details(visit, &sample, SOURCE_WIDE_MAD);
    if (reply->kind == REPLY_GOOD)
        opa_decode_lane_status(reply, &sample);
    if (!sample.count) {
        visit_back_off_details(visit, &query->backoff, query->has_answered);
        return;
    }
    query->has_answered = true;
    backoff_reset(&query->backoff);
    details_take(&visit->port->details, &sample, &visit->port->link);
}

static void ask_vls(struct visit *visit, void *state)
{
    struct vl_query *query = state;
    if (visit->port->access.link_has_changed)
        backoff_reset(&query->backoff);
    if (!backoff_due(&query->backoff, visit->tick.scheduled_ms))
        return;
    struct destination to = pma_address_of(visit->port);
    query->visit = visit;
    query->exchange = (struct exchange){opa_ask_lane_status(to, visit->port->description.number), .tries = 1,
                                        .callback = take_vls, .context = query};
    transport_submit(visit->transport, &query->exchange);
}

static const struct source vl_source = {wants_vls, sizeof(struct vl_query), .ask = ask_vls};

static void advise_clearing(UNUSED const struct port *port, UNUSED enum port_counter counter, char *text,
                            size_t size)
{
    text_copy(text, size, "clear it with opapmaquery -o clearportstatus");
}

static bool far_end_is_confirmed(const struct port *port)
{
    return !port->neighbour.attempts.silences;
}

const struct port_technology omni_path_technology = {
    .sources = {&setup_source, &pma_source, &file_source, &vl_source, &adapter_source},
    .read_link = link_status_read_with_lid,
    .advise_clearing = advise_clearing,
    .far_end_is_confirmed = far_end_is_confirmed,
};
