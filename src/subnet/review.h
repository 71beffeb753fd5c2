/* What follows from a sweep: which switches are dead or out of reach, and which cables have moved. No I/O. */
#pragma once

#include "topology.h"

/* `is_complete`: every switch that did not answer was asked, and a fault may be blamed on it. */
void review_subnet(struct topology *topology, struct subnet *subnet, bool is_complete, int64_t now_ms);

/* Accepts the switches and the ports that match as they are now. One that does not answer is removed. */
void review_forget(struct topology *topology, const struct port_rules *globs, int64_t now_ms);
