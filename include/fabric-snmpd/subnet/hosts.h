/* A host's links taken together, across all watched subnets: which are down while the host runs. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Call it after each sweep of all subnets, before their link-downs are judged. */
void hosts_review(struct topology *topology, int64_t now_ms);
