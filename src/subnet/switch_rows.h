/* The tables of one switch's context. */
#pragma once

#include "switch_health.h"

#include "fabric-snmpd/mib/worst.h"
#include "fabric-snmpd/store/snapshot.h"

/* What its rows came to. */
struct switch_summary {
    struct worst worst;
    uint32_t active_ports;
};

/* Fills a snapshot of the switches' schema, which a dead switch leaves empty, and notes each port's health.
 */
struct switch_summary switch_rows_add(struct snapshot *snapshot, const struct judge *judge,
                                      struct ib_switch *sw, int64_t expires_ms);
