/* Reads the state of a link from sysfs: from its RDMA port, or for an uplink from its netdev. */
#pragma once

#include "source.h"

/* Reads the logical and the physical state. False if they cannot be read; the log then says why. */
bool link_status_read_state(struct port *port, struct tick tick, struct link_status *status);

/* Reads the rate and the width. They stay as they are if the file cannot be read. */
void link_status_read_rate(const struct port *port, struct link_status *status);

/* The whole status of a port that has a LID, as a technology's read_link. */
struct link_reading link_status_read_with_lid(struct port *port, struct tick tick, struct snapshot *nic);

/* Corrects the rate and the width, which sysfs keeps from link-up, for the lanes that still work. 0 lanes
 * changes nothing. */
void link_status_narrow(struct link_status *status, uint8_t lanes);

/*
 * Whether a port that was active and had a LID still has its state, LID and rate. Each file is a firmware
 * command, and the others can then wait for the next reading of details.
 */
bool link_status_is_unchanged(const struct port *port);
