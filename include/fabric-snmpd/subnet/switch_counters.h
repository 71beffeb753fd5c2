/* What the topology learns from a switch's counters, and what that makes worth asking. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Takes a list of samples for each port, from a switch that has just shown that its LID is its own. */
void switch_counters_take(struct fabric_switch *sw, const struct sample_list *lists);
