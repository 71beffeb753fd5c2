/*
 * What a sweep asks next by directed route. It sends nothing and reads no clock: it is told how each question
 * ended, and how long that took.
 *
 * The queues are served in their order. Each goes on where it stopped, and each that has work is sure of a
 * share of the SMPs and of the time that is spent on silence, so that none can starve another.
 */
#pragma once

#include "fabric-snmpd/subnet/routes.h"

/* After the first discovery, and beyond one for each switch. The subnet manager needs the same lane, and it
 * has no flow control. */
enum { MOST_SMPS_IN_A_SWEEP = 3000 };

struct question {
    enum question_kind kind;
    struct fabric_switch *sw;
    uint8_t port;        /* of that switch; 0 for a question about the switch */
    uint8_t tries;       /* how often to send it while there is no answer */
    uint8_t key_attempt; /* of a question to a neighbour */
    struct route route;  /* to the switch, or through the port to its neighbour */

    /* Private. */
    enum queue queue;
    enum need need;
    uint32_t route_number;
};

/* The port that a question for a PortInfo names, of the node at the end of its route. */
static inline uint8_t question_port_asked(const struct question *question)
{
    return question->kind == ASK_HOST_END ? question->sw->ports[question->port - 1].far.port : question->port;
}

enum question_end {
    QUESTION_ANSWERED,
    QUESTION_REFUSED, /* or its answer was of no use */
    QUESTION_SILENT,
    QUESTION_NOT_SENT, /* by an error of this node's, which ends the sweep's questions */
};

/* How a question ended, and what it cost. */
struct question_result {
    enum question_end end;
    unsigned smps;
    int64_t silence_ms; /* for which the sweep did nothing but wait for it */
    bool has_more_keys; /* to try on a neighbour that was silent */
};

struct planner {
    struct topology *topology;
    struct subnet *subnet; /* it changes when two subnets turn out to be one */
    struct routes routes;
    bool asks_hosts; /* for their own ends; set it before planner_begin */

    /* Private. */
    struct spending {
        int64_t smps, silence_ms;
    } budget, spent;
    struct planner_queue {
        struct fabric_switch *first, *last;
        struct spending spent;
    } queues[QUEUE_COUNT];
    bool has_stopped;
};

/*
 * Starts on the subnet of the first switch, whose counters have been read. `smps` is what is left of the
 * sweep's limit; the first discovery takes more.
 */
void planner_begin(struct planner *planner, struct topology *topology, struct fabric_switch *first,
                   uint8_t local_port, int64_t smps, int64_t silence_ms);

/* False if nothing can be asked until an open question has ended. With none open, the planner is done. */
bool planner_next(struct planner *planner, struct question *question);

/* Ends a question, once what it answered has been taken into the topology. */
void planner_end_question(struct planner *planner, const struct question *question,
                          struct question_result result);

/* As switch_port_want, and it queues the port. */
void planner_want(struct planner *planner, struct switch_port *port, enum question_kind kind, enum need need);

/* Has the host's end of an active link asked for its LID, if that is not known. */
void planner_want_host_end(const struct planner *planner, struct switch_port *port);

/* Finds new routes to the switch and to all behind it, since its ports have been renumbered. */
void planner_reroute(struct planner *planner, struct fabric_switch *sw);

/* Notes in the subnet whether its turn and its discovery are over. */
void planner_finish(struct planner *planner);

/* Whether a switch that has not answered was asked by every route that a sweep takes. */
bool planner_has_tried(const struct planner *planner, const struct fabric_switch *sw);
