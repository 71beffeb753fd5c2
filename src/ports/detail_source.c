#include "detail_source.h"

#include "nicctl_source.h"

#include "fabric-snmpd/device/detail_maps.h"
#include "fabric-snmpd/device/ethtool_netlink.h"

#include <errno.h>

/* What the driver lacks is not asked for again on the same link. */
struct lacks {
    int64_t link_changed_ms;
    uint32_t netdev_index;
    bool statistics, fec_blocks;
};

struct taking {
    const struct detail_map *map;
    struct detail_sample sample;
};

/* A function that may not read its port's counters is given zeros, which would pass for a perfect link. */
static bool applies(const struct visit *visit)
{
    const struct port *port = visit->port;
    return visit->wants_details && port_has_own_wire(port) && !port->reads_vport &&
           (port->description.is_amd || (*port->description.netdev && !visit_may_be_amd(visit)));
}

static void take(const char *name, uint64_t value, void *context)
{
    struct taking *taking = context;
    detail_map_take(taking->map, name, value, &taking->sample);
}

/* IPoIB lists Ethernet's pauses too, and four lanes whatever the link's width. */
static void keep_infiniband(struct detail_sample *sample, unsigned lanes)
{
    size_t kept = 0;
    for (const struct detail_reading *reading = sample->readings; reading < sample->readings + sample->count;
         reading++)
        if (reading->counter == BIT_CORRECTED || reading->counter == BIT_ERRORS_LEFT ||
            (reading->counter == LANE_ERRORS && (!lanes || reading->number <= lanes)))
            sample->readings[kept++] = *reading;
    sample->count = kept;
}

static void read_driver(const struct port *port, struct lacks *lacks, struct taking *taking)
{
    const struct port_description *description = &port->description;
    struct detail_sample *sample = &taking->sample;
    if (lacks->link_changed_ms != port->link.changed_ms || lacks->netdev_index != description->netdev_index)
        *lacks = (struct lacks){port->link.changed_ms, .netdev_index = description->netdev_index};
    int error = lacks->statistics ? -EOPNOTSUPP : ethtool_visit_statistics(description->netdev, take, taking);
    sample->when.read_ms = clock_now_ms();
    if (port->link.technology == TECHNOLOGY_INFINIBAND)
        keep_infiniband(sample, port->link.status.lanes);
    lacks->statistics = error == -EOPNOTSUPP || (!error && !sample->count);

    struct fec_blocks blocks;
    if (!taking->map->netlink_bits || port->link.technology != TECHNOLOGY_ETHERNET || lacks->fec_blocks)
        return;
    lacks->fec_blocks = ethtool_netlink_read_fec(description->netdev_index, &blocks) != 0;
    if (!lacks->fec_blocks) {
        detail_sample_add(sample, BIT_CORRECTED_BLOCKS, 0, blocks.corrected, taking->map->netlink_bits);
        detail_sample_add(sample, BIT_UNCORRECTABLE_BLOCKS, 0, blocks.uncorrectable,
                          taking->map->netlink_bits);
    }
}

static void read_port(struct visit *visit, void *state)
{
    struct port *port = visit->port;
    struct taking taking = {.map = detail_map_for(port->description.driver)};
    if (!taking.map)
        return;
    visit_begin_details(visit, &taking.sample, SOURCE_ETHTOOL);
    if (port->description.is_amd)
        nicctl_source_visit_totals(visit, take, &taking, &taking.sample);
    else
        read_driver(port, state, &taking);
    details_take(&port->details, &taking.sample, &port->link);
}

const struct source detail_source = {applies, sizeof(struct lacks), .read = read_port};
