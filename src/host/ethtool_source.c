#include "ethtool_source.h"

#include "ethtool.h"

#include <string.h>

struct driver {
    uint32_t netdev_index;
    struct statistic_positions positions;
    struct backoff backoff;
};

static bool applies(const struct visit *visit)
{
    const struct port_description *description = &visit->port->description;
    bool may_be_amd = !strcmp(description->driver, "ionic") && visit->nic->report.state == REPORT_STARTING;
    return description->technology == TECHNOLOGY_ETHERNET && *description->netdev && !description->is_amd &&
           !description->is_software && !may_be_amd;
}

static int read_sample(struct visit *visit, struct driver *driver, const struct statistic *map)
{
    const struct port *port = visit->port;
    struct sample *sample = sample_list_add(&visit->samples, SOURCE_ETHTOOL, 0);
    int error = ethtool_read_statistics(port->description.netdev, map, &driver->positions, sample);
    if (!error && totals_any_has_fallen(&port->link.totals, sample)) {
        sample->count = 0;
        error = ethtool_read_statistics(port->description.netdev, map, &driver->positions, sample);
    }
    sample->read_ms = clock_now_ms();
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
