#include "sweep.h"

#include "fabric-snmpd/util/heartbeat.h"

#include <errno.h>

enum { TRIES = 3, RETRIES_IN_FLIGHT = 16 };

size_t sweep_smps_left(const struct sweep *sweep)
{
    if (!sweep->subnet || !sweep->subnet->is_discovered)
        return SIZE_MAX;
    size_t spent = sweep->transport->smp.sent + RETRIES_IN_FLIGHT;
    return spent < MOST_SMPS_IN_A_SWEEP ? MOST_SMPS_IN_A_SWEEP - spent : 0;
}

void sweep_run(struct sweep *sweep)
{
    do
        heartbeat_promise(SWEEP_DEADLINE_MS);
    while (!transport_run(&sweep->transport, 1, clock_now_ms() + SECOND_MS));
}

void query_init(struct query *query, const struct route *route, unsigned port)
{
    query->route = *route;
    if (port)
        query->route.ports[query->route.hops++] = (uint8_t)port;
}

void query_set(struct query *query, struct request request, uint64_t m_key)
{
    query->exchange = (struct exchange){request, .tries = TRIES};
    query->exchange.request.to.route = &query->route;
    query->exchange.request.m_key = m_key;
    query->reply.kind = REPLY_NOT_SENT;
    query->reply.error = ECANCELED;
}

struct batch {
    struct sweep *sweep;
    struct query *next, *end;
    bool are_to_one_node;
    unsigned silences; /* in a row */
    int64_t waiting_since_ms;
};

static exchange_callback take_reply;

static void submit_next(struct batch *batch)
{
    if (batch->next == batch->end || (batch->are_to_one_node && batch->silences >= MOST_SMPS_IN_FLIGHT))
        return;
    if (!sweep_smps_left(batch->sweep) || batch->sweep->patience_ms <= 0) {
        batch->sweep->is_cut_short = true;
        return;
    }
    batch->next->exchange.callback = take_reply;
    batch->next->exchange.context = batch;
    transport_submit(batch->sweep->transport, &batch->next++->exchange);
}

static void take_reply(struct exchange *exchange, struct reply *reply)
{
    struct batch *batch = exchange->context;
    ((struct query *)exchange)->reply = *reply;
    batch->silences = reply->kind == REPLY_SILENCE ? batch->silences + 1 : 0;
    int64_t now_ms = clock_now_ms();
    if (reply->kind == REPLY_SILENCE)
        batch->sweep->patience_ms -= now_ms - batch->waiting_since_ms;
    batch->waiting_since_ms = now_ms;
    submit_next(batch);
}

void sweep_ask(struct sweep *sweep, struct query *queries, size_t count, bool are_to_one_node)
{
    struct batch batch = {sweep, queries, queries + count, are_to_one_node, 0, clock_now_ms()};
    for (size_t i = 0; i < MOST_SMPS_IN_FLIGHT; i++)
        submit_next(&batch);
    if (count)
        sweep_run(sweep);
}
