/* Each Ethernet driver's names for the counters of the wire, which include RDMA traffic. */
#pragma once

#include "fabric-snmpd/device/port_description.h"

enum { MOST_STATISTICS = 40 };

/* A counter with several lines, which stand together, is their sum. */
struct statistic {
    enum port_counter counter; /* PORT_NO_COUNTER ends a map */
    const char *name, *older_name;
    bool wraps; /* the driver keeps it in 32 bits */
};

/* nicctl's keys are the same as these, and it has the few that the driver lacks. */
extern const struct statistic ionic_statistics[MOST_STATISTICS + 1];

/* At most MOST_STATISTICS lines, or NULL for a driver that has no such counters. */
const struct statistic *statistic_map_for(const struct port_description *description);

/* The same for the counters of the function's own vport. */
const struct statistic *statistic_map_of_vport(const struct port_description *description);
