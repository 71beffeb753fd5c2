/* Reads the state of an RDMA port's link from sysfs. */
#pragma once

#include "port.h"

#include "fabric-snmpd/device/tick.h"

/*
 * The state is LINK_UNKNOWN if it cannot be read; the log then says why. `carrier_downs` gets how often an
 * Ethernet port's netdev has lost its carrier since the last call.
 */
struct link_status link_status_read(struct port *port, struct tick tick, uint64_t *carrier_downs);

/* Corrects the rate and the width, which sysfs keeps from link-up, for the lanes that still work. 0 lanes
 * changes nothing. */
void link_status_narrow(struct link_status *status, uint8_t lanes);

/*
 * Whether an active InfiniBand or Omni-Path port still has its state, LID and rate. Each file is a firmware
 * command, and the others can then wait for the next reading of details.
 */
bool link_status_is_unchanged(const struct port *port);
