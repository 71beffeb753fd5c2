/* Counters that are files in sysfs. A file that fails costs only its own counter, and is read less often. */
#pragma once

#include "tick.h"

/* Adds the wire's counters that the sample lacks: InfiniBand's, Omni-Path's or a software device's. */
void sysfs_counters_read_wire(struct port *port, struct tick tick, struct sample *sample);

/* Looks up which names the port's driver gives to the RoCE counters. */
void sysfs_counters_find_roce(struct port *port);

void sysfs_counters_read_roce(struct port *port, struct tick tick, struct sample *sample);
