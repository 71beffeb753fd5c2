/* A netdev's statistics and enabled speeds, through the kernel's ethtool ioctl. */
#pragma once

#include "fabric-snmpd/drivers/drivers.h"
#include "fabric-snmpd/link/totals.h"

/* Where the lines of a map stand among a driver's statistics. All zeros knows nothing yet. */
struct statistic_positions {
    uint32_t statistic_count;
    uint32_t of_line[MOST_STATISTICS];
};

/*
 * Fills the sample with each counter of the map whose every line the driver has, and sets its time. A reading
 * that is below its mark in the totals is read once more. Returns 0 or a negative errno.
 */
int ethtool_read_sample(const char *netdev, const struct statistic *map,
                        struct statistic_positions *positions, const struct totals *totals,
                        struct sample *sample);

typedef void statistic_visitor(const char *name, uint64_t value, void *context);

/* Gives every statistic with its name. Values that were read just now are used again. Returns 0 or a negative
 * errno. */
int ethtool_visit_statistics(const char *netdev, statistic_visitor *take, void *context);

/* 0 is unknown. */
struct ethtool_speeds {
    uint32_t admin_mbps;   /* the forced speed, or the fastest that is advertised */
    uint32_t partner_mbps; /* the fastest that the link partner advertises, as far as the driver can tell */
};

/* The partner's speed is known at best while a negotiated link is up. A failure gives zeros. */
struct ethtool_speeds ethtool_read_speeds(const char *netdev);
