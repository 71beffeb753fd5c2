/* Where each cable of the plan belongs in the fabric: its names and labels, looked up among the switches. */
#pragma once

#include "fabric-snmpd/plan/plan.h"
#include "fabric-snmpd/subnet/topology.h"

/* What the plan has at a switch's port. */
struct planned_port {
    const struct plan_cable *cable; /* NULL for nothing */
    const struct plan_end *far;     /* of that cable */
    uint64_t far_guid;              /* of a known switch; else 0 */
    uint8_t far_port;               /* of that switch */
    bool leads_to_switch;           /* a known one or not */
};

struct plan_places {
    struct planned_port *ports; /* of all switches, which each point to their own */
    struct planned_host {
        uint64_t key; /* a hash of its name, or of a GUID */
        uint64_t switch_guid;
        uint8_t port;
    } * hosts; /* in the order of their keys */
    size_t host_count, host_capacity;
    struct plan_complaints complaints; /* the plan's own, and the lines that fit no switch */
};

/* Replaces the places. They hold until the plan, or any switch's name or ports, changes. */
void plan_places_find(struct plan_places *places, const struct plan *plan, const struct topology *topology);
void plan_places_free(struct plan_places *places);

enum host_match {
    HOST_DIFFERS,
    HOST_UNNAMED, /* so it cannot be told */
    HOST_MAY_BE,  /* it is that host, and its device cannot be told */
    HOST_IS,
};

/* Compares a host's port with the one in the plan. `name` is the one that people know it by. */
enum host_match plan_places_match_host(const struct plan *plan, const struct planned_port *planned,
                                       const struct far_end *far, const char *name);

/* The one port at which the plan has that host's port; else NULL. */
struct switch_port *plan_places_find_host(const struct plan_places *places, const struct plan *plan,
                                          const struct topology *topology, const struct far_end *far,
                                          const char *name);
