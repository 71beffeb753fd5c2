#include "sweep.h"

#include "host_poll.h"
#include "question_keys.h"
#include "switch_poll.h"

#include "fabric-snmpd/subnet/review.h"
#include "fabric-snmpd/util/array.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A sweep's questions wait this long in all for silent nodes, or half its interval if that is more. */
enum { LEAST_SILENCE_BUDGET_MS = 10000 };

/* For a busy switch, which is asked again beyond its tries, for the master, and for the counters of those
 * that the planner finds at a new LID. */
enum { SMPS_HELD_BACK = 128 };

/* The planner's questions that are in flight. */
struct inquiry {
    struct sweep *sweep;
    struct planner planner;
    struct open_question {
        struct exchange exchange;
        struct question question;
        bool is_open, has_more_keys;
    } questions[MOST_SMPS_IN_FLIGHT];
    int64_t last_end_ms;
};

static enum question_end end_of(struct sweep *sweep, const struct question *question, struct reply *reply,
                                union answer *answer)
{
    if (reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT)
        return reply->kind == REPLY_SILENCE ? QUESTION_SILENT : QUESTION_NOT_SENT;
    if (reply->kind == REPLY_GOOD)
        sweep->protocol->decode(question, reply, answer);
    if (reply->kind != REPLY_GOOD)
        return QUESTION_REFUSED;
    if (question->kind == ASK_IDENTITY || question->kind == ASK_NEIGHBOUR)
        keys_claim(sweep->keys, answer->node.port_guid);
    return QUESTION_ANSWERED;
}

static struct request encode(const struct sweep *sweep, const struct question *question, bool *has_more_keys)
{
    return sweep_sign_with(sweep, sweep->protocol->encode(question),
                           question_key(sweep, question, has_more_keys));
}

/* A question that is waited for. */
struct lone_question {
    struct sweep *sweep;
    const struct question *question;
    union answer *answer;
    struct question_result result;
    char *problem;
    size_t size;
};

static void take_lone_reply(struct exchange *exchange, struct reply *reply)
{
    struct lone_question *lone = exchange->context;
    enum question_end end = lone->result.end = end_of(lone->sweep, lone->question, reply, lone->answer);
    if (end == QUESTION_NOT_SENT && reply->error == EPROTONOSUPPORT)
        text_copy(lone->problem, lone->size, "its device may send no SMP");
    else if (end == QUESTION_NOT_SENT)
        text_format(lone->problem, lone->size, "this node cannot send: %s", strerror(reply->error));
    else if (end != QUESTION_ANSWERED)
        reply_describe(reply, &exchange->request, lone->problem, lone->size);
}

struct question_result sweep_ask(struct sweep *sweep, const struct question *question, union answer *answer,
                                 char *problem, size_t size)
{
    struct lone_question lone = {sweep, question, answer, {.end = QUESTION_NOT_SENT}, problem, size};
    struct exchange exchange = {encode(sweep, question, &lone.result.has_more_keys), question->tries,
                                take_lone_reply, .context = &lone};
    *problem = '\0';
    transport_submit(sweep->transport, &exchange);
    sweep_run(sweep);
    return lone.result;
}

static exchange_callback take_reply;

static void ask_more(struct inquiry *inquiry)
{
    struct sweep *sweep = inquiry->sweep;
    for (struct open_question *open = inquiry->questions; open < inquiry->questions + MOST_SMPS_IN_FLIGHT;
         open++) {
        if (open->is_open || !planner_next(&inquiry->planner, &open->question))
            continue;
        open->is_open = true;
        open->exchange = (struct exchange){encode(sweep, &open->question, &open->has_more_keys),
                                           open->question.tries, take_reply, .context = inquiry};
        transport_submit(sweep->transport, &open->exchange);
    }
}

static void take_reply(struct exchange *exchange, struct reply *reply)
{
    struct inquiry *inquiry = exchange->context;
    struct sweep *sweep = inquiry->sweep;
    struct open_question *open = (struct open_question *)exchange;
    struct moment moment = moment_now();
    union answer answer;
    struct question_result result = {end_of(sweep, &open->question, reply, &answer), exchange->sent,
                                     .has_more_keys = open->has_more_keys};
    if (result.end == QUESTION_SILENT || exchange->sent > 1)
        result.silence_ms = moment.now_ms - inquiry->last_end_ms;
    inquiry->last_end_ms = moment.now_ms;
    if (result.end == QUESTION_ANSWERED && !answers_take(&inquiry->planner, &open->question, &answer, moment,
                                                         sweep_expiry(sweep, moment.now_ms)))
        result.end = QUESTION_REFUSED;
    sweep->subnet = inquiry->planner.subnet;
    if (result.end == QUESTION_NOT_SENT)
        sweep->subnet->send_error = reply->error;
    planner_end_question(&inquiry->planner, &open->question, result);
    open->is_open = false;
    ask_more(inquiry);
}

/* What is left for the planner. A switch whose counters are yet to be read needs its SMPs for that. */
static int64_t count_smps_left(const struct sweep *sweep)
{
    int64_t left = sweep->most_smps - (int64_t)sweep->transport->smp.sent - SMPS_HELD_BACK;
    for (size_t i = 0; i < sweep->topology->count; i++) {
        const struct fabric_switch *sw = sweep->topology->switches[i];
        if (sw->subnet == sweep->subnet->number && sw->now.poll == POLL_NOT_TRIED && sw->address.lid)
            left -= sweep->protocol->smps_for_a_switch;
    }
    return MAX(left, 0);
}

/*
 * An SMP by LID may not arrive in a fabric of several planes. There each switch is asked for its GUID and its
 * LID by directed route, and only then for its counters. What those suggest is asked in the next sweep.
 */
static void doubt_lids(struct sweep *sweep)
{
    enum { SMPS_FOR_A_SWITCH = 2 };
    for (size_t i = 0; i < sweep->topology->count; i++) {
        struct fabric_switch *sw = sweep->topology->switches[i];
        if (sw->subnet != sweep->subnet->number)
            continue;
        *switch_need(sw, ASK_ADDRESS) = MAX(*switch_need(sw, ASK_ADDRESS), NEED_DOUBT);
        sweep->most_smps += SMPS_FOR_A_SWITCH;
    }
}

/* Returns the port GUID of the master subnet manager at that LID, or 0 if none answers there. */
static uint64_t ask_master(struct sweep *sweep, const struct routes *routes, uint16_t lid)
{
    enum { TRIES = 2 };
    bool needs_route = transport_is_multi_plane(sweep->transport);
    struct place at = lid && (needs_route || sweep->keys->count > 1)
                          ? topology_find_lid(sweep->topology, sweep->subnet, lid)
                          : (struct place){0};
    if (!lid || (needs_route && (!at.sw || !at.sw->now.route.state || at.sw->now.route.hops == MOST_HOPS)))
        return 0;
    struct route route = needs_route ? routes_path(routes, at.sw) : (struct route){0};
    if (needs_route && at.port)
        route.ports[route.hops++] = at.port->number;
    struct request request = sweep_sign(sweep, sweep->protocol->ask_manager(lid, needs_route ? &route : NULL),
                                        at.port ? at.port->far.port_guid
                                        : at.sw ? at.sw->port_guid
                                                : 0);
    struct reply reply;
    heartbeat_promise(SWEEP_DEADLINE_MS);
    return transport_ask(sweep->transport, request, TRIES, &reply) ? sweep->protocol->decode_master(&reply)
                                                                   : 0;
}

/* A new master writes its own LID into each switch. A directed route to a host needs that host's LID. */
static void look_for_master(struct sweep *sweep, const struct routes *routes, struct fabric_switch *first)
{
    const struct question question = {ASK_ADDRESS, first, .tries = 2, .route = {1, {sweep->port->number}}};
    union answer answer;
    char problem[MESSAGE_SIZE];
    if (!first->address.lid || sweep->subnet->send_error ||
        (transport_is_multi_plane(sweep->transport) && !sweep->asks_hosts) ||
        (!sweep->subnet->master.guid && sweep->subnet->master.due_sweep > sweep->topology->sweep))
        return;
    uint16_t lid = first->address.sm_lid;
    uint64_t guid = ask_master(sweep, routes, lid);
    if (!guid && sweep_ask(sweep, &question, &answer, problem, sizeof problem).end == QUESTION_ANSWERED &&
        answer.address.sm_lid && answer.address.sm_lid != lid)
        guid = ask_master(sweep, routes, first->address.sm_lid = answer.address.sm_lid);
    review_master(sweep->topology, sweep->subnet, guid);
}

static void read_all_counters(struct sweep *sweep)
{
    switch_poll_run(sweep);
    if (sweep->asks_hosts)
        host_poll_run(sweep);
}

void sweep_subnet(struct sweep *sweep, struct fabric_switch *first)
{
    struct topology *topology = sweep->topology;
    TEXT_COPY(sweep->subnet->port_name, sweep->port->name);
    sweep->subnet->send_error = 0;
    sweep->most_smps = sweep->subnet->stage == UNDISCOVERED ? INT32_MAX : MOST_SMPS_IN_A_SWEEP;
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->subnet == sweep->subnet->number)
            sweep->most_smps += sweep->protocol->smps_for_a_switch;
    if (transport_is_multi_plane(sweep->transport))
        doubt_lids(sweep);
    else
        read_all_counters(sweep);

    struct inquiry *inquiry = array_new(1, sizeof *inquiry);
    inquiry->sweep = sweep;
    inquiry->planner.asks_hosts = sweep->asks_hosts;
    planner_begin(&inquiry->planner, topology, first, sweep->port->number, count_smps_left(sweep),
                  MAX(LEAST_SILENCE_BUDGET_MS, sweep->settings->subnet_interval_ms / 2));
    inquiry->last_end_ms = clock_now_ms();
    ask_more(inquiry);
    sweep_run(sweep);

    if (transport_is_multi_plane(sweep->transport))
        read_all_counters(sweep);
    else
        switch_poll_run(sweep);
    look_for_master(sweep, &inquiry->planner.routes, first);
    sweep->protocol->read_extras(sweep);
    sweep->subnet->smps = (uint32_t)sweep->transport->smp.sent;
    /* When the whole cluster is turned on, switches take longer than hosts. */
    struct moment moment = moment_now();
    review_sweep(&inquiry->planner, first, !settings_is_booting(sweep->settings, moment.now_ms), moment);
    free(inquiry);
}
