/* IF-MIB's counters, as sums of a port's totals. docs/reference.md shows the same mapping. */
#pragma once

#include "fabric-snmpd/mib/port_counters.h"
#include "fabric-snmpd/mib/tables.h"

enum way { WAY_IN, WAY_OUT };
enum if_measure { IF_OCTETS, IF_UNICAST, IF_MULTICAST, IF_BROADCAST, IF_NON_UNICAST, IF_DISCARDS, IF_ERRORS };
enum { IF_MEASURE_COUNT = IF_ERRORS + 1, IF_COUNTER_COUNT = 2 * IF_MEASURE_COUNT };

/* A sum never falls, and does not jump when a part joins it. */
struct if_counter {
    uint64_t value;
    uint64_t offset; /* the value less the plain sum of its parts */
    uint32_t shape;  /* which parts those are; 0 before there were any */
    bool is_served;
};

struct if_term {
    enum port_counter counter;
    int factor;
};

struct port;

/* Brings the IF_COUNTER_COUNT sums up to date. That of a measure and a way is at 2 * measure + way. */
void if_counters_update(struct if_counter *sums, const struct port *port);

/* Brings fabPortErrors up to date: the errors in both ways, and those on the line that spoil no packet. */
void if_counters_update_errors(struct if_counter *sum, const struct port *port);

/* The counter that measures data, and the octets in one of its units. */
struct if_term if_counters_octets(enum technology technology, enum way way);
