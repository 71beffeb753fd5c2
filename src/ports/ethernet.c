/*
 * An Ethernet port. The counters of its wire come from nicctl, or from its driver's ethtool statistics or
 * files, and those of RoCE from sysfs. The speeds that its far end advertises come from ethtool too.
 */
#include "counter_file.h"
#include "link_status.h"
#include "nicctl_source.h"

#include "fabric-snmpd/device/ethtool.h"
#include "fabric-snmpd/util/kept_files.h"

#include <errno.h>
#include <string.h>

static uint64_t read_carrier_downs(struct port *port)
{
    struct port_folders folders = description_folders(&port->description);
    uint64_t ups, before = port->carrier_downs;
    if (kept_files_read_u64(folders.netdev, "carrier_up_count", &ups) == 0 && ups)
        link_note_was_active(&port->link);
    bool had_count = port->has_carrier_downs;
    port->has_carrier_downs =
        kept_files_read_u64(folders.netdev, "carrier_down_count", &port->carrier_downs) == 0;
    return had_count && port->carrier_downs > before ? port->carrier_downs - before : 0;
}

/* The RDMA device rounds an Ethernet speed to one of InfiniBand's, and its width means nothing. */
static void read_netdev(const struct port *port, struct link_status *status)
{
    const struct port_description *description = &port->description;
    uint64_t number;
    if (status->state != LINK_ACTIVE) {
        /* RoCE drivers say Disabled for any loss of carrier. Only the netdev tells what the operator meant.
         */
        bool is_disabled =
            sysfs_read_netdev(description->netdev, "flags", &number) == 0 && !(number & IFF_UP);
        status->physical_state = is_disabled ? PHYSICAL_DISABLED : PHYSICAL_POLLING;
        return;
    }
    int error = kept_files_read_u64(description_folders(description).netdev, "speed", &number);
    if (error == -ENOENT && *description->netdev)
        link_status_read_rate(port, status);
    else if (!error && number < INT32_MAX)
        status->rate_mbps = (uint32_t)number;
    status->lanes = 0;
}

static struct link_reading read_link(struct port *port, struct tick tick, struct snapshot *nic)
{
    const struct port_description *description = &port->description;
    struct link_reading reading = {0};
    struct link_status *status = &reading.status;
    if (*description->device && link_status_read_state(port, tick, status)) {
        reading.carrier_downs = read_carrier_downs(port);
        read_netdev(port, status);
        status->is_changing_hands = description_lacks_netdev(description);
        port->netdev_was_lent =
            status->is_changing_hands || (port->netdev_was_lent && status->state != LINK_ACTIVE);
    }
    reading.when = tick_sampling(tick);
    if (description->is_bond)
        port->bond = bond_review(port->bond, description);
    if (description->is_amd)
        nicctl_source_merge_status(nic, port, status, &reading.when);
    return reading;
}

// clang-format off
/* A software device sends through its netdev, whose counters therefore include RDMA. */
static const struct counter_file netdev_files[] = {
    {PORT_RCV_OCTETS,    .file = "statistics/rx_bytes"},
    {PORT_XMIT_OCTETS,   .file = "statistics/tx_bytes"},
    {PORT_RCV_PACKETS,   .file = "statistics/rx_packets"},
    {PORT_XMIT_PACKETS,  .file = "statistics/tx_packets"},
    {PORT_RCV_MULTICAST, .file = "statistics/multicast"},
    {PORT_RCV_ERRORS,    .file = "statistics/rx_errors"},
    {PORT_XMIT_ERRORS,   .file = "statistics/tx_errors"},
    {PORT_RCV_DISCARDS,  .file = "statistics/rx_dropped"},
    {PORT_XMIT_DISCARDS, .file = "statistics/tx_dropped"},
    {0},
};
// clang-format on

static bool reads_files(const struct visit *visit)
{
    const struct port_description *description = &visit->port->description;
    return description->is_software ? *description->netdev != '\0' : description->has_counter_files;
}

static void read_files(struct visit *visit, void *state)
{
    const struct port_description *description = &visit->port->description;
    struct port_folders folders = description_folders(description);
    struct wire_file_set set = {folders.netdev, .files = netdev_files};
    if (!description->is_software)
        set = (struct wire_file_set){folders.device, .files = description_driver(description)->counter_files};
    counter_file_read_wire(visit, state, &set);
}

static const struct source file_source = {reads_files, sizeof(struct wire_files), .read = read_files};

struct ethtool_state {
    uint32_t netdev_index;
    struct statistic_positions positions, vport_positions;
    struct backoff backoff;
};

static bool reads_ethtool(const struct visit *visit)
{
    const struct port_description *description = &visit->port->description;
    return *description->netdev && !description->is_software && !*description->counted_at;
}

static bool has_octets(const struct sample *sample)
{
    const struct reading *in = sample_find(sample, PORT_RCV_OCTETS),
                         *out = sample_find(sample, PORT_XMIT_OCTETS);
    return (in && in->value) || (out && out->value);
}

/* A function that may not read its port's counters gets zeros for them, however much its own vport carries.
 */
static int prefer_vport(struct port *port, struct ethtool_state *ethtool, struct sample *sample)
{
    const struct statistic *map = description_driver(&port->description)->vport_statistics;
    const struct totals *totals = &port->link.totals;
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
    int error = ethtool_read_sample(port->description.netdev, map, &ethtool->vport_positions, totals, &vport);
    port->reads_vport |= has_octets(&vport);
    if (port->reads_vport)
        *sample = vport;
    return error;
}

static int read_sample(struct visit *visit, struct ethtool_state *ethtool, const struct statistic *map)
{
    struct port *port = visit->port;
    struct sample *sample = sample_list_add(&visit->samples, SOURCE_ETHTOOL, 0);
    if (!port->bond)
        return ethtool_read_sample(port->description.netdev, map, &ethtool->positions, &port->link.totals,
                                   sample)
                   ?: prefer_vport(port, ethtool, sample);
    int error = bond_read(port->bond, map, &visit->samples);
    if (!error && port->bond->sum_has_jumped) {
        link_forget_marks(&port->link);
        port->bond->sum_has_jumped = false;
    }
    return error;
}

static void read_speeds(struct port *port)
{
    struct ethtool_speeds speeds = ethtool_read_speeds(port->description.netdev);
    link_take_setup(&port->link, (struct link_setup){.admin_speed_mbps = speeds.admin_mbps});
    port->neighbour.setup = (struct link_setup){.admin_speed_mbps = speeds.partner_mbps};
}

static void read_ethtool(struct visit *visit, void *state)
{
    struct ethtool_state *ethtool = state;
    struct port *port = visit->port;
    const struct port_description *description = &port->description;
    const struct driver *driver = description_driver(description);
    if (ethtool->netdev_index != description->netdev_index)
        *ethtool = (struct ethtool_state){.netdev_index = description->netdev_index};
    if (port->access.link_has_changed)
        backoff_reset(&ethtool->backoff);
    if ((visit->is_described_anew && !description->is_amd) || !port->link.setup_is_current)
        read_speeds(port);
    if (description->is_amd || visit_may_be_amd(visit))
        return;

    const struct statistic *map = description->is_vf ? driver->vport_statistics : driver->wire_statistics;
    if (!map || !backoff_due(&ethtool->backoff, visit->tick.scheduled_ms))
        return;
    int error = read_sample(visit, ethtool, map);
    if (error) {
        fault_raise(&port->access.counters_fault, "%s: cannot read the ethtool statistics of %s: %s",
                    description->name, description->netdev, strerror(-error));
        tick_back_off(visit->tick, &ethtool->backoff);
        return;
    }
    fault_clear(&port->access.counters_fault, "%s: its counters are readable again", description->name);
    backoff_reset(&ethtool->backoff);
}

static const struct source ethtool_source = {reads_ethtool, sizeof(struct ethtool_state),
                                             .read = read_ethtool};

struct roce_files {
    struct file_history history;
    const char *names[PORT_COUNTER_COUNT];
    bool wraps[PORT_COUNTER_COUNT];
    bool has_looked, are_the_devices;
    struct fault fault;
};

struct roce_path {
    char text[64];
};

static struct roce_path path_of(const char *name)
{
    struct roce_path path;
    TEXT_COPY(path.text, "hw_counters/");
    text_copy(path.text + strlen(path.text), sizeof path.text - strlen(path.text), name);
    return path;
}

static bool reads_roce(const struct visit *visit)
{
    return port_has_roce_counters(visit->port);
}

static void try_name(struct roce_files *files, const char *folder, enum port_counter counter,
                     const char *name)
{
    if (name && !files->names[counter] && sysfs_exists(folder, path_of(name).text))
        files->names[counter] = name;
}

/* A port uses the first name that it has, of any driver's, so a vendor's build may borrow another's spelling.
 */
static void find_names(struct roce_files *files, const char *folder)
{
    for (int pass = 0; pass < 2; pass++)
        for (const struct driver *const *driver = drivers; *driver; driver++)
            for (const struct statistic *line = (*driver)->roce_statistics; line && line->counter; line++)
                try_name(files, folder, line->counter, pass ? line->other_name : line->name);
}

/* In switchdev mode the function's counters are the device's, and those of its ports are the vports'. */
static void find_folder(struct roce_files *files, const struct port_description *description)
{
    struct port_folders folders = description_folders(description);
    const struct driver *driver = description_driver(description);
    files->are_the_devices = description->number == 1 && sysfs_exists(folders.device, "hw_counters") &&
                             (driver->has_switchdev_ports || !sysfs_exists(folders.port, "hw_counters"));
    find_names(files, files->are_the_devices ? folders.device : folders.port);
    for (const struct statistic *line = driver->roce_statistics; line && line->counter; line++)
        files->wraps[line->counter] = line->wraps;
    files->has_looked = true;
}

/* These are no counters of the wire, so they have totals of their own. */
static void read_roce(struct visit *visit, void *state)
{
    struct roce_files *files = state;
    struct port *port = visit->port;
    struct port_folders folders = description_folders(&port->description);
    if (visit->is_described_anew || !files->has_looked)
        find_folder(files, &port->description);

    struct sample_list samples;
    visit_begin_samples(visit, &samples);
    struct file_reader reader = {
        visit,           &port->roce,   files->are_the_devices ? folders.device : folders.port,
        &files->history, &files->fault, .sample = sample_list_add(&samples, SOURCE_SYSFS, clock_now_ms())};
    for (enum port_counter counter = 0; counter < PORT_COUNTER_COUNT; counter++) {
        if (files->names[counter]) {
            struct roce_path path = path_of(files->names[counter]);
            counter_file_read(&reader,
                              &(struct counter_file){counter, path.text, .wraps = files->wraps[counter]});
        }
    }
    if (!reader.has_failure)
        fault_clear(reader.fault, "%s: its RoCE counters are readable again", port->description.name);
    struct changes changes;
    totals_take(&port->roce, &samples, &changes);
}

static const struct source roce_source = {reads_roce, sizeof(struct roce_files), .read = read_roce};

static void advise_clearing(UNUSED const struct port *port, UNUSED enum port_counter counter, char *text,
                            size_t size)
{
    text_copy(text, size, "reload its driver to clear it");
}

const struct port_technology ethernet_technology = {
    .sources = {&file_source, &nicctl_source, &ethtool_source, &roce_source, &adapter_source, &detail_source},
    .read_link = read_link,
    .advise_clearing = advise_clearing,
    .has_fec_by_netlink = true,
};
