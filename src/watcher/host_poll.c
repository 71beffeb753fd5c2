#include "host_poll.h"

#include "fabric-snmpd/subnet/host_end.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <stdlib.h>

enum { TRIES = 2 };

/* A sweep waits for so many silent hosts, which takes about 3 s, and confirms the LIDs of so many. The next
 * goes on from there. */
enum { MOST_SILENT_HOSTS = 4 * MOST_PMA_MADS_IN_FLIGHT, MOST_CHECKS = MOST_SMPS_IN_A_SWEEP / 8 };

/* One host that is being read. */
struct visit {
    struct exchange exchange;
    struct host_poll *poll;
    struct switch_port *port;
    struct sample_list list;
    uint64_t errors_hash, wait;
    uint8_t quality;
    bool is_confirming;
};

struct host_poll {
    struct sweep *sweep;
    size_t first, turn; /* the position of the switch to start at, and how many have been gone through */
    uint8_t port;       /* the last that was looked at of the present one */
    unsigned silent_hosts, checks;
    bool has_met_another; /* at a host's LID */
    struct visit visits[MOST_PMA_MADS_IN_FLIGHT];
};

static void start_next_host(struct visit *visit);
static exchange_callback take_counters;

static struct destination address_of(const struct visit *visit)
{
    struct destination to = visit->poll->sweep->pma;
    to.lid = visit->port->host->lid;
    return to;
}

static void submit(struct visit *visit, struct request request, exchange_callback *callback)
{
    visit->exchange = (struct exchange){request, TRIES, callback, .context = visit};
    transport_submit(visit->poll->sweep->transport, &visit->exchange);
}

static void ask_counters(struct visit *visit)
{
    submit(visit, visit->poll->sweep->protocol->hosts->ask(address_of(visit), visit->port), take_counters);
}

static void miss(struct visit *visit, const struct reply *reply, bool is_another_node)
{
    visit->poll->silent_hosts += reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT;
    visit->poll->has_met_another |= is_another_node;
    if (reply->kind != REPLY_NOT_SENT)
        host_end_miss(visit->poll->sweep->topology, visit->port, is_another_node);
    start_next_host(visit);
}

/* Hosts that have no news take turns, once their zeros are believed. One that waits is needed in each sweep,
 * to trace congestion. */
static void believe(struct visit *visit)
{
    struct host_end *host = visit->port->host;
    uint32_t sweep = visit->poll->sweep->topology->sweep,
             quiet = visit->poll->sweep->protocol->hosts->quiet_sweeps;
    bool has_news = host->errors_hash != visit->errors_hash ||
                    visit->port->link.changed_ms >= host->link.totals.events.read_ms;
    host->errors_hash = visit->errors_hash;
    host_end_take_wait(visit->port, visit->wait, visit->list.samples[0].read_ms);
    host_end_take_counters(visit->port, &visit->list, visit->quality);
    host->quiet_readings = has_news ? 0 : MIN(host->quiet_readings + 1, READINGS_FOR_PROOF);
    if (host->quiet_readings == READINGS_FOR_PROOF &&
        (host->wait_share == NO_SHARE || host->wait_share < LEAST_WAIT))
        host->due_sweep = sweep + quiet - (sweep + host->lid) % quiet;
    start_next_host(visit);
}

static void take_check(struct exchange *exchange, struct reply *reply)
{
    struct visit *visit = exchange->context;
    struct node_info node;
    bool has_answered = reply->kind == REPLY_GOOD && visit->poll->sweep->protocol->decode_node(reply, &node);
    if (has_answered && node.guid == visit->port->far.guid)
        believe(visit);
    else
        miss(visit, reply, has_answered);
}

/* The switch's end has the link's traffic. Returns a hash of what is left, which is never 0. */
static uint64_t keep_errors(struct sample *sample, enum technology technology, uint8_t quality)
{
    uint64_t values[COUNTER_IDS];
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++) {
        enum watch watch = 0;
        while (watch < WATCH_COUNT && watch_traits[watch].counter != sample->readings[i].counter)
            watch++;
        if (watch == WATCH_COUNT || watch_traits[watch].not_on == technology)
            continue;
        values[kept] = sample->readings[i].value;
        sample->readings[kept++] = sample->readings[i];
    }
    sample->count = kept;
    return hash_bytes(quality, values, kept * sizeof *values) | 1;
}

/* A PMA's reply names no GUID, so any change counts only once the host has shown that the LID is its own. */
static void take_counters(struct exchange *exchange, struct reply *reply)
{
    struct visit *visit = exchange->context;
    struct sweep *sweep = visit->poll->sweep;
    struct host_end *host = visit->port->host;
    visit->list.count = 0;
    struct sample *sample = sample_list_add(&visit->list, SOURCE_WIDE_MAD, clock_now_ms());
    visit->list.expires_ms = clock_expiry(sample->read_ms, visit->list.interval_ms, SWEEP_DEADLINE_MS);
    enum host_step step = sweep->protocol->hosts->take(visit->port, reply, sample, &visit->quality);
    if (step == HOST_ASK_AGAIN) {
        ask_counters(visit);
        return;
    }
    if (step == HOST_FAILED) {
        miss(visit, reply, false);
        return;
    }
    const struct reading *wait = sample_find(sample, PORT_XMIT_WAIT);
    visit->wait = wait && wait->bits == 64 ? wait->value : READING_UNKNOWN;
    visit->errors_hash = keep_errors(sample, sweep->protocol->technology, visit->quality);
    if (visit->errors_hash == host->errors_hash || !host->errors_hash) {
        believe(visit);
        return;
    }
    totals_check_sample(&host->link.totals, &visit->list, true, &visit->is_confirming);
    if (visit->is_confirming) {
        ask_counters(visit);
        return;
    }
    /* There an SMP by LID may not arrive, so the planner reads the LID again, and the next sweep believes. */
    if (transport_is_multi_plane(sweep->transport)) {
        if (host->lid_sweep == sweep->topology->sweep) {
            believe(visit);
            return;
        }
        switch_port_want(visit->port, ASK_HOST_END, NEED_DOUBT);
        start_next_host(visit);
        return;
    }
    visit->poll->checks++;
    submit(visit, sweep_sign(sweep, sweep->protocol->ask_node(host->lid), visit->port->far.port_guid),
           take_check);
}

/* A link whose switch has just counted a link-down has lost its host's LID, and so costs no timeout. */
static bool is_due(const struct sweep *sweep, const struct switch_port *port)
{
    return port->host && port->host->lid && port->host->due_sweep <= sweep->topology->sweep &&
           port->link.status.state == LINK_ACTIVE;
}

static struct switch_port *next_host(struct host_poll *poll)
{
    const struct topology *topology = poll->sweep->topology;
    struct subnet *subnet = poll->sweep->subnet;
    for (;
         poll->turn < topology->count && poll->silent_hosts < MOST_SILENT_HOSTS && poll->checks < MOST_CHECKS;
         poll->turn++, poll->port = 0) {
        struct fabric_switch *sw = topology->switches[(poll->first + poll->turn) % topology->count];
        subnet->next_host_poll = sw->guid;
        while (sw->subnet == subnet->number && sw->now.poll == POLL_READ && poll->port < sw->port_count)
            if (is_due(poll->sweep, &sw->ports[poll->port++]))
                return &sw->ports[poll->port - 1];
    }
    return NULL;
}

static void start_next_host(struct visit *visit)
{
    struct switch_port *port = visit->port = next_host(visit->poll);
    if (!port)
        return;
    port->host->due_sweep = visit->poll->sweep->topology->sweep + 1;
    visit->is_confirming = false;
    ask_counters(visit);
}

void host_poll_run(struct sweep *sweep)
{
    struct host_poll *poll = array_new(1, sizeof *poll);
    poll->sweep = sweep;
    poll->first = topology_position(sweep->topology, sweep->subnet->next_host_poll);
    for (struct visit *visit = poll->visits; visit < poll->visits + COUNT_OF(poll->visits); visit++) {
        visit->poll = poll;
        visit->list.interval_ms = sweep->settings->subnet_interval_ms * sweep->protocol->hosts->quiet_sweeps;
        start_next_host(visit);
    }
    sweep_run(sweep);
    /* That one is being read at a wrong LID too, and its counters may not move there. */
    if (poll->has_met_another)
        host_end_doubt_lids(sweep->topology, sweep->subnet);
    free(poll);
}
