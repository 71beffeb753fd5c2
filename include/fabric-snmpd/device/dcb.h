/* A netdev's data center bridging (DCB) settings, as `dcb pfc show` and `dcb app show` give them. */
#pragma once

#include "fabric-snmpd/util/base.h"

struct dcb_settings {
    bool has_pfc;
    uint8_t pfc_priorities; /* bit N is for priority N */
    bool has_dscp_map;      /* its table of applications maps a DSCP to a priority */
};

/*
 * It needs no privilege, but holds the kernel's lock of all netdevs while the driver asks its firmware.
 * Returns 0 or a negative errno: -EOPNOTSUPP if the driver has no DCB, or if only the host's settings are
 * wanted and the firmware is in charge.
 */
int dcb_read(const char *netdev, bool only_hosts, struct dcb_settings *settings);
