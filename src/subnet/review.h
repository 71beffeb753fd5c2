/* What follows from a sweep: which switches are dead or out of reach, and which cables have moved. No I/O. */
#pragma once

#include "topology.h"

/* Unless it `may_blame`, no switch is found dead, and no link's condition is noted. */
void review_subnet(struct topology *topology, struct subnet *subnet, bool may_blame, int64_t now_ms);

/* Accepts the switches and the ports that match as they are now. One that does not answer is removed. */
void review_forget(struct topology *topology, const struct port_rules *globs, int64_t now_ms);
