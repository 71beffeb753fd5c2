/*
 * The directed routes of one sweep: a tree of the cables that are believed to be up, from the first switch
 * outwards. A route passes only through switches that have answered in this sweep.
 */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* After this many routes to a switch have failed, it gets no other in that sweep. */
enum { MOST_FAILED_ROUTES = 3 };

/*
 * Each function that gives routes returns the position in `switches` from which they are new. The caller sets
 * `subnet` again when subnets merge.
 */
struct routes {
    uint8_t subnet, local_port;
    uint32_t last_number;
    size_t count;
    struct fabric_switch *switches[MAX_SWITCHES]; /* those that have a route, each after its parent */
};

void routes_begin(struct routes *routes, const struct topology *topology, struct fabric_switch *first,
                  uint8_t local_port);

/* Goes on from a switch that has just answered. */
size_t routes_extend(struct routes *routes, struct fabric_switch *sw);

/* Follows a change of the port's state or of its neighbour. */
size_t routes_follow(struct routes *routes, struct switch_port *port);

/* Gives the switch, and those behind it, other routes where there are any. */
size_t routes_replace(struct routes *routes, struct fabric_switch *sw);

/* The last cable of the switch's route, at its parent's end. NULL for the first switch. */
static inline struct switch_port *routes_last_cable(const struct fabric_switch *sw)
{
    const struct switch_route *route = &sw->now.route;
    return route->parent ? &route->parent->ports[route->parent_port - 1] : NULL;
}

/* The switch must have a route. */
struct route routes_path(const struct routes *routes, const struct fabric_switch *sw);
