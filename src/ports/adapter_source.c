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

/* Where there is no VPD, the driver may know. A VF has none, and reports no links of its own. */
static void describe(struct port *port, struct card_files *files)
{
    const struct port_description *description = &port->description;
    const char *address = description->pci_address;
    struct port_folders folders = description_folders(description);
    struct adapter *adapter = &port->adapter;
    *adapter = (struct adapter){0};
    if (!description->is_vf) {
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

    files->has_sensor = driver->temperature_file ? sysfs_exists(folders.device, driver->temperature_file)
                                                 : hwmon_find(address, false, &files->sensor);
    files->has_aer = sysfs_exists(pci_folder(address).text, "aer_dev_correctable");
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

static void read_temperature(struct visit *visit, struct card_files *files)
{
    struct port *port = visit->port;
    struct adapter *adapter = &port->adapter;
    adapter->has_temperature = false;
    if (!files->has_sensor || !backoff_due(&files->sensor_backoff, visit->tick.scheduled_ms))
        return;
    adapter->temperature_limit = files->sensor.limit;
    const char *file = description_driver(&port->description)->temperature_file;
    adapter->has_temperature =
        file ? read_temperature_file(&port->description, file, adapter)
             : hwmon_read(port->description.pci_address, &files->sensor, &adapter->temperature);
    files->sensor_has_answered |= adapter->has_temperature;
    if (adapter->has_temperature)
        backoff_reset(&files->sensor_backoff);
    else
        visit_back_off_details(visit, &files->sensor_backoff, files->sensor_has_answered);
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
    pcie_read(&port->adapter.pcie);
    port->adapter.expires_ms = visit_details_sampling(visit).expires_ms;
    if (files->has_aer)
        read_aer(visit);
}

/* It sends no MAD, but a verdict may be published while those of the others are awaited. */
const struct source adapter_source = {applies, sizeof(struct card_files), .ask = read_port};
