/* Why a switch's port discards packets. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Takes a switch port's counts of the reasons for its discards. */
void discards_take(struct switch_port *port, const uint16_t counts[DISCARD_REASONS]);
