/* Each Ethernet driver's names for the counters of the wire, which include RDMA traffic. */
#pragma once

#include "port.h"

/* A counter with several lines is their sum. */
struct statistic {
    enum port_counter counter; /* PORT_NO_COUNTER ends a map */
    const char *name;
};

/* At most ETHTOOL_MAX_STATISTICS lines, or NULL for a driver that has no such counters. */
const struct statistic *ethtool_map_for(const struct site *site);
