/* One sweep of one subnet through one local port: what its parts share, and how they send SMPs. */
#pragma once

#include "topology.h"

#include "fabric-snmpd/mad/keys.h"
#include "fabric-snmpd/mad/transport.h"

/* After the first discovery. The subnet manager needs the same lane, and it has no flow control. */
enum { MOST_SMPS_IN_A_SWEEP = 3000 };

struct sweep {
    struct topology *topology;
    struct subnet *subnet; /* NULL until the first switch has said which it is */
    struct keys *keys;
    struct transport *transport;
    struct destination pma; /* all but the LID */
    int64_t interval_ms;
    struct route first_hop;
    struct ib_switch *first_switch;
    int64_t patience_ms; /* how much longer it may wait for nodes that stay silent */
    bool is_cut_short;   /* so a switch that has not answered may not have been asked */
};

/* For something that has just been read. */
static inline struct sampling sweep_sampling(const struct sweep *sweep)
{
    int64_t now_ms = clock_now_ms();
    return (struct sampling){now_ms, clock_expiry(now_ms, sweep->interval_ms, SWEEP_DEADLINE_MS)};
}

/* How many more SMPs may be started, with room left for the retries of those in flight. */
size_t sweep_smps_left(const struct sweep *sweep);

/* Sends and receives until nothing is left. */
void sweep_run(struct sweep *sweep);

struct query {
    struct exchange exchange;
    struct route route;
    struct reply reply;
    struct switch_port *port; /* for the caller */
};

/* Starts a query with a route: `route`, and one more hop out of `port` unless that is 0. The caller adds the
 * request. */
void query_init(struct query *query, const struct route *route, unsigned port);

void query_set(struct query *query, struct request request, uint64_t m_key);

/*
 * Sends the queries, and waits for their replies. Those past the sweep's limits are REPLY_NOT_SENT, and so
 * are the rest once a node has fallen silent, if all are to that one node.
 */
void sweep_ask(struct sweep *sweep, struct query *queries, size_t count, bool are_to_one_node);
