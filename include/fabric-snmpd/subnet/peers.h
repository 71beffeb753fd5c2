/* The rules that compare a link with others of its switch, so that one that was always slow is found. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Notes the best that the switch's links do, so that most need no comparing. */
void peers_prepare(struct fabric_switch *sw);

/* Adds what they find of an active link. Returns the causes that they cannot tell of now. */
cause_set peers_judge(const struct switch_port *port, const struct thresholds *thresholds,
                      struct verdict *findings);
