/* A port's card: what it is, its temperature, its PCIe links and their errors. */
#include "nicctl_source.h"

#include "fabric-snmpd/device/hwmon.h"
#include "fabric-snmpd/device/pci.h"

#include <stdlib.h>
#include <string.h>

/* A driver adds its sensors a moment after its RDMA device, so the card is described a second time. */
enum { TIMES_TO_DESCRIBE = 2 };

struct card_files {
    uint64_t inode; /* of the RDMA device that they were found for */
    unsigned times_described;
    struct hwmon_sensor sensor;
    bool has_sensor, sensor_has_answered, has_aer;
    struct backoff sensor_backoff;
};

static bool applies(const struct visit *visit)
{
    return visit->wants_details && *visit->port->description.pci_address;
}

static void find_sensor(const struct port_description *description, struct card_files *files)
{
    const char *file = description_driver(description)->temperature_file;
    files->has_sensor = file ? sysfs_exists(description_folders(description).device, file)
                             : hwmon_find(description->pci_address, false, &files->sensor);
}

/* Where there is no VPD, the driver may know. A VF has none, and reports no links of its own. */
static void describe(struct port *port, struct card_files *files)
{
    const struct port_description *description = &port->description;
    const char *address = description->pci_address;
    struct port_folders folders = description_folders(description);
    struct adapter *adapter = &port->adapter;
    *adapter = (struct adapter){.hot_readings = adapter->hot_readings, .module = adapter->module};
    bool is_hidden = description_hides_link(description);
    if (!description->is_vf && !is_hidden) {
        adapter->product = pci_vpd(address);
        pcie_find(&adapter->pcie, address);
    }
    struct vpd *product = &adapter->product;
    const struct driver *driver = description_driver(description);
    if (!*product->model && driver->model_file)
        sysfs_read(folders.device, driver->model_file, product->model, sizeof product->model);
    if (!*product->serial && driver->serial_file)
        sysfs_read(folders.device, driver->serial_file, product->serial, sizeof product->serial);
    uint64_t node;
    adapter->has_numa_node = !sysfs_read_u64(pci_folder(address).text, "numa_node", &node);
    adapter->numa_node = adapter->has_numa_node ? (uint32_t)node : 0;

    find_sensor(description, files);
    files->has_aer = !is_hidden && sysfs_exists(pci_folder(address).text, "aer_dev_correctable");
}

static bool read_temperature_file(const struct port_description *description, const char *file,
                                  struct adapter *adapter)
{
    char text[96];
    double degrees[4];
    sysfs_read(description_folders(description).device, file, text, sizeof text);
    const char *rest = text;
    for (size_t i = 0; i < COUNT_OF(degrees); i++)
        if (!(rest = text_to_decimal(rest, &degrees[i])) || degrees[i] > UINT8_MAX + 1)
            return false;
    adapter->temperature = (int32_t)(degrees[0] * 1e3 + 0.5);
    adapter->temperature_limit = (int32_t)(degrees[3] * 1e3 + 0.5);
    return true;
}

static void count_hot_readings(struct adapter *adapter, const struct thresholds *thresholds)
{
    uint32_t margin;
    bool is_hot = adapter->temperature_limit > 0 &&
                  thresholds_get(thresholds, THRESHOLD_HEAT_MARGIN, &margin) &&
                  adapter->temperature >= adapter->temperature_limit - (int32_t)margin * 1000;
    adapter->hot_readings = is_hot ? MIN(adapter->hot_readings + 1, READINGS_TO_OVERHEAT) : 0;
}

static void read_temperature(struct visit *visit, struct card_files *files)
{
    struct port *port = visit->port;
    struct adapter *adapter = &port->adapter;
    adapter->has_temperature = false;
    if (!files->has_sensor && open_findings_find(&port->link.open, CAUSE_OVERHEATING))
        find_sensor(&port->description, files);
    if (!files->has_sensor || !backoff_due(&files->sensor_backoff, visit->tick.scheduled_ms))
        return;
    const char *file = description_driver(&port->description)->temperature_file;
    if (file) {
        adapter->has_temperature = read_temperature_file(&port->description, file, adapter);
    } else {
        adapter->has_temperature =
            hwmon_read(port->description.pci_address, &files->sensor, &adapter->temperature) &&
            adapter->temperature;
        adapter->temperature_limit = files->sensor.limit;
    }
    files->sensor_has_answered |=
        adapter->has_temperature || open_findings_find(&port->link.open, CAUSE_OVERHEATING);
    if (adapter->has_temperature) {
        backoff_reset(&files->sensor_backoff);
        count_hot_readings(adapter, &visit->settings->thresholds);
    } else {
        visit_back_off_details(visit, &files->sensor_backoff, files->sensor_has_answered);
    }
}

/* A card that has never told of a link is not asked again, unless a finding waits for the answer. */
static void read_pcie(struct port *port)
{
    struct pcie_path *path = &port->adapter.pcie;
    bool is_awaited = open_findings_find(&port->link.open, CAUSE_SLOW_PCIE);
    if (path->count ? path->is_incomplete && (is_awaited || pcie_worst(path)) : is_awaited)
        pcie_find(path, port->description.pci_address);
    pcie_read(path);
}

/* Each file has a line for each kind of error, and then their total. */
static void read_aer(struct visit *visit)
{
    static const struct {
        enum port_counter counter;
        const char *file;
    } files[] = {{AER_CORRECTABLE, "aer_dev_correctable"},
                 {AER_NON_FATAL, "aer_dev_nonfatal"},
                 {AER_FATAL, "aer_dev_fatal"}};
    struct port *port = visit->port;
    struct detail_sample sample;
    visit_begin_details(visit, &sample, SOURCE_SYSFS);
    sample.excuses_fatal_errors =
        !thresholds_get(&visit->settings->thresholds, THRESHOLD_FATAL_PCIE_ERRORS, &(uint32_t){0});
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char text[2048];
        uint64_t total;
        sysfs_read(pci_folder(port->description.pci_address).text, files[i].file, text, sizeof text);
        const char *line = strstr(text, "TOTAL_ERR_");
        if (line && text_to_u64(line + strcspn(line, " "), &total))
            detail_sample_add(&sample, files[i].counter, 0, total, 64);
    }
    details_take(&port->details, &sample, &port->link);
}

static void read_port(struct visit *visit, void *state)
{
    struct card_files *files = state;
    struct port *port = visit->port;
    if (files->inode != port->description.inode)
        *files = (struct card_files){.inode = port->description.inode};
    if (files->times_described < TIMES_TO_DESCRIBE) {
        describe(port, files);
        files->times_described++;
    }
    if (port->description.is_amd)
        nicctl_source_describe_card(visit->nic, port, &port->adapter.product);
    read_temperature(visit, files);
    read_pcie(port);
    port->adapter.expires_ms = visit_details_sampling(visit).expires_ms;
    if (files->has_aer)
        read_aer(visit);
}

/* It sends no MAD, but a verdict may be published while those of the others are awaited. */
const struct source adapter_source = {applies, sizeof(struct card_files), .ask = read_port};
