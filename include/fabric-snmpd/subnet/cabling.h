/* Cabling that differs from its like, which needs no plan to be seen. It may be meant, so it is a notice. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Sets each port's oddity, and each leaf's cabling and that of its peers. The switches must have levels. */
void cabling_review(const struct topology *topology);

/* Adds the notices of an active port. Their texts are lent by the topology. */
void cabling_judge_port(const struct switch_port *port, struct verdict *findings);

/* The notice of a leaf that has fewer uplinks than its peers, or none. */
struct finding cabling_judge_switch(const struct fabric_switch *sw);
