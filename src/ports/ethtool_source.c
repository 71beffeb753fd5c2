#include "ethtool_source.h"

#include "fabric-snmpd/device/ethtool.h"

#include <string.h>

struct driver {
    uint32_t netdev_index;
    struct statistic_positions positions, vport_positions;
    struct backoff backoff;
};

static bool applies(const struct visit *visit)
{
    const struct port_description *description = &visit->port->description;
    return description->technology == TECHNOLOGY_ETHERNET && *description->netdev && !description->is_amd &&
           !description->is_software && !*description->counted_at && !visit_may_be_amd(visit);
}

static bool has_octets(const struct sample *sample)
{
    const struct reading *in = sample_find(sample, PORT_RCV_OCTETS),
                         *out = sample_find(sample, PORT_XMIT_OCTETS);
    return (in && in->value) || (out && out->value);
}

/* A function that may not read its port's counters gets zeros for them, however much its own vport carries.
 */
static int prefer_vport(struct port *port, struct driver *driver, struct sample *sample)
{
    const struct statistic *map = statistic_map_of_vport(&port->description);
    struct totals *totals = &port->link.totals;
    if (port->reads_vport && has_octets(sample)) {
        port->reads_vport = false;
        link_rebase(&port->link, sample->read_ms);
    }
    bool may_be_restricted = map && !port->description.is_vf && port->link.status.state == LINK_ACTIVE &&
                             !has_octets(sample) && !totals_value(totals, PORT_RCV_OCTETS) &&
                             !totals_value(totals, PORT_XMIT_OCTETS);
    if (!map || (!port->reads_vport && !may_be_restricted))
        return 0;
    struct sample vport;
    sample_start(&vport, SOURCE_ETHTOOL, 0);
    int error = ethtool_read_sample(port->description.netdev, map, &driver->vport_positions, totals, &vport);
    port->reads_vport |= has_octets(&vport);
    if (port->reads_vport)
        *sample = vport;
    return error;
}

static int read_sample(struct visit *visit, struct driver *driver, const struct statistic *map)
{
    struct port *port = visit->port;
    struct sample *sample = sample_list_add(&visit->samples, SOURCE_ETHTOOL, 0);
    if (!port->bond)
        return ethtool_read_sample(port->description.netdev, map, &driver->positions, &port->link.totals,
                                   sample)
                   ?: prefer_vport(port, driver, sample);
    int error = bond_read(port->bond, map, &visit->samples);
    if (!error && port->bond->sum_has_jumped) {
        totals_forget_marks(&port->link.totals);
        port->bond->sum_has_jumped = false;
    }
    return error;
}

static void read_port(struct visit *visit, void *state)
{
    struct driver *driver = state;
    struct port *port = visit->port;
    const struct port_description *description = &port->description;
    if (driver->netdev_index != description->netdev_index)
        *driver = (struct driver){.netdev_index = description->netdev_index};
    if (port->access.link_has_changed)
        backoff_reset(&driver->backoff);
    if (visit->is_described_anew && description_is_connectx(description))
        port->link.setup.admin_speed_mbps = ethtool_admin_speed_mbps(description->netdev);

    const struct statistic *map = statistic_map_for(description);
    if (!map || !backoff_due(&driver->backoff, visit->tick.scheduled_ms))
        return;
    int error = read_sample(visit, driver, map);
    if (error) {
        fault_raise(&port->access.counters_fault, "%s: cannot read the ethtool statistics of %s: %s",
                    description->name, description->netdev, strerror(-error));
        tick_back_off(visit->tick, &driver->backoff);
        return;
    }
    fault_clear(&port->access.counters_fault, "%s: its counters are readable again", description->name);
    backoff_reset(&driver->backoff);
}

const struct source ethtool_source = {applies, sizeof(struct driver), .read = read_port};
