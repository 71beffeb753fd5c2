/* What follows from a sweep: which switches are dead or out of reach, which have restarted, and which cables
 * have moved. */
#pragma once

#include "fabric-snmpd/subnet/planner.h"

/* Ends a sweep of the planner's subnet. Unless it `may_blame`, no switch is found dead, and no link's
 * condition is noted. */
void review_sweep(struct planner *planner, const struct fabric_switch *first, bool may_blame,
                  struct moment moment);

/* For a subnet that no local port has led to in this sweep. */
void review_miss(struct topology *topology, struct subnet *subnet);

/* Takes the port GUID of the master subnet manager that has answered in this sweep, or 0 if none has. */
void review_master(struct topology *topology, struct subnet *subnet, uint64_t guid);

/* Ends a sweep of all subnets. */
void review_all(struct topology *topology, int64_t now_ms);
