/* The counters that are sums of a link's totals: IF-MIB's, and fabPortErrors. docs/reference.md has the same
 * lists. */
#pragma once

#include "fabric-snmpd/link/totals.h"

enum measure {
    MEASURE_OCTETS,
    MEASURE_UNICAST,
    MEASURE_MULTICAST,
    MEASURE_BROADCAST,
    MEASURE_NON_UNICAST,
    MEASURE_DISCARDS,
    MEASURE_ERRORS,
    MEASURE_COUNT,
};

/* These give a sum's samples, oldest first. False if it is absent. */
bool sums_measure(const struct totals *totals, enum technology technology, enum measure measure, enum way way,
                  uint64_t samples[PACED_SAMPLES]);

/* The errors in both ways, and those on the line that spoil no packet. */
bool sums_all_errors(const struct totals *totals, enum technology technology,
                     uint64_t samples[PACED_SAMPLES]);

/* The same sum, even while a full counter makes it absent. */
uint64_t sums_counted_errors(const struct totals *totals, enum technology technology);
