/* With --nvidia-registers: each switch's cables, temperature, fans and serial. One request is in flight at a
 * time. */
#pragma once

#include "sweep.h"

/* Reads the switches that are due, the most overdue first, for a third of the sweep's interval at most. */
void registers_read(struct sweep *sweep, int64_t interval_ms);

/* Adds the switch's rows in the adapters' and the fans' tables. */
void registers_add_rows(const struct ib_switch *sw, struct snapshot *snapshot);
