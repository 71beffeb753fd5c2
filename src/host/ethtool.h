/* An Ethernet port's counters and configured speed, through the kernel's ethtool ioctl. */
#pragma once

#include "tick.h"

/* Fills the sample. A failure is logged, and the driver is then asked less often. */
void ethtool_read_counters(struct port *port, struct tick tick, struct sample *sample);

/* The forced speed, or the fastest that is advertised. 0 if it is not known. */
uint32_t ethtool_admin_speed_mbps(const char *netdev);
