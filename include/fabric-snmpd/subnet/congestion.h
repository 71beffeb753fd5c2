/*
 * The roots of congestion: the ports that hold traffic up, as against the many that only pass their
 * back-pressure on. It reads no forwarding table, and changes no health.
 */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

struct root {
    uint64_t guid;     /* of its switch */
    uint64_t ports[4]; /* a bit for each */
    uint8_t kind;      /* an enum root_kind */
    uint8_t port;      /* the busiest of those */
    uint16_t wait;     /* the share of time that it waits, or else the worst of the ports that feed it */
    uint16_t use;      /* of the busiest */
    uint32_t held;     /* the links that wait for it */
    uint64_t harm;     /* the sum of all their shares, and its own */
};

/* Returns the roots of the last sweep, on the heap, in the order of congestion_compare. The switches must
 * have their levels. */
struct root *congestion_find_roots(const struct topology *topology, size_t *count);

/* By what stays the same while a root lasts. */
int congestion_compare(const struct root *a, const struct root *b);
