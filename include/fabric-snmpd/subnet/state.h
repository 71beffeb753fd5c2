/* The topology in the saved state. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

void topology_save(const struct topology *topology, struct state_writer *writer);

/* It starts with the topology, which is empty, and all else zero. */
struct topology_restoring {
    struct topology *topology;
    struct fabric_switch *sw;
    struct switch_port *port;
    struct link *link; /* that port's, or its host's */
    bool lacks_flaps;  /* version 0.2.0 saved it */
};

/* Takes a record that topology_save wrote, and passes over any other. After the last one, call
 * topology_connect_all. */
void topology_restore(struct topology_restoring *restoring, struct state_record *record);
