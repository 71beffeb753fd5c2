/* What the kernel's ethtool offers only by netlink. A netdev is named by its index. Errors are negative errno
 * values. */
#pragma once

#include "fabric-snmpd/util/base.h"

struct fec_blocks {
    uint64_t corrected, uncorrectable;
};

/* -EOPNOTSUPP if the driver counts none in the link's present mode. */
int ethtool_netlink_read_fec(uint32_t netdev_index, struct fec_blocks *blocks);

/* An SFP has its monitors at a second address on its bus, A2h. That is named here as if it were a page. */
enum { SFP_MONITORS_PAGE = 0xa2 };

/*
 * Reads bytes from one half of a page of the netdev's module. It needs CAP_NET_ADMIN, and holds the kernel's
 * RTNL lock meanwhile.
 */
int ethtool_netlink_read_module(uint32_t netdev_index, unsigned page, unsigned offset, unsigned size,
                                uint8_t *bytes);

/* One of those that `ethtool --show-priv-flags` lists. -ENOENT if the driver has none of that name. */
int ethtool_netlink_read_private_flag(uint32_t netdev_index, const char *name, bool *is_on);
