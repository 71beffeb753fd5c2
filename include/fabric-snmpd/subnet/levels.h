/* Which switches are leaves, spines and cores, by the cables that should be there. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Sets each switch's `level`, its position, and whether it is a spine with servers. */
void levels_assign(struct topology *topology);

/* The switch at the other end of a cable that should be there; else NULL. */
static inline struct fabric_switch *levels_neighbour(const struct switch_port *port)
{
    return switch_port_peer(port) && !port->far_port->sw->is_forgotten ? port->far_port->sw : NULL;
}

/* A switch's cables to a higher level. */
struct uplinks {
    unsigned count, active;
};

struct uplinks levels_count_uplinks(const struct fabric_switch *sw);
