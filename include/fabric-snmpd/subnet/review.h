/* What follows from a sweep: which switches are dead or out of reach, and which cables have moved. And what
 * follows from `forget`. */
#pragma once

#include "fabric-snmpd/subnet/planner.h"

/* Ends a sweep of the planner's subnet. Unless it `may_blame`, no switch is found dead, and no link's
 * condition is noted. */
void review_sweep(struct planner *planner, const struct fabric_switch *first, bool may_blame, int64_t now_ms);

/* For a subnet that no local port has led to in this sweep. */
void review_miss(struct topology *topology, struct subnet *subnet);

/* Accepts the switches and the ports that match as they are now. One that does not answer is removed. */
void review_forget(struct topology *topology, const struct port_rules *globs, int64_t now_ms);
