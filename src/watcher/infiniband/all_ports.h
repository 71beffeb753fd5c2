/*
 * A switch without 64-bit error counters takes a second query for each port. One query for the sum of all its
 * ports shows when that would only repeat the last answer, which on a well switch is nearly always.
 */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

struct all_ports {
    bool has_same_errors, has_same_wait; /* the sum is that of the ports' last readings */
    struct sample sum;
};

enum { ALL_PORTS = 255 };

bool all_ports_is_worth_asking(const struct fabric_switch *sw, uint32_t sweep);

/* Takes the good reply to a query of PortCounters for ALL_PORTS. */
void all_ports_take(struct all_ports *all, const struct fabric_switch *sw, struct reply *reply);

/* Adds the port's last narrow readings to the list, and returns true, if they still hold. */
bool all_ports_repeat(const struct all_ports *all, const struct switch_port *port, struct sample_list *list);
