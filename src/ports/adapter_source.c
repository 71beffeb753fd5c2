#include "adapter_source.h"

#include "nicctl_source.h"

#include "fabric-snmpd/device/hwmon.h"
#include "fabric-snmpd/device/pci.h"

#include <stdlib.h>
#include <string.h>

/* A driver adds its sensors a moment after its RDMA device, so the card is described a second time. */
enum { DESCRIBINGS = 2 };

struct card_files {
    uint64_t inode; /* of the RDMA device that they were found for */
    unsigned describings;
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
    /* Other drivers put the node's description in hca_type. */
    if (!*product->model && (port_is_omni_path(port) || text_starts_with(description->driver, "mlx")))
        sysfs_read(folders.device, port_is_omni_path(port) ? "board_id" : "hca_type", product->model,
                   sizeof product->model);
    if (!*product->serial && port_is_omni_path(port))
        sysfs_read(folders.device, "serial", product->serial, sizeof product->serial);
    uint64_t node;
    adapter->has_numa_node = !sysfs_read_u64(pci_folder(address).text, "numa_node", &node);
    adapter->numa_node = adapter->has_numa_node ? (uint32_t)node : 0;

    files->has_sensor = port_is_omni_path(port) ? sysfs_exists(folders.device, "tempsense")
                                                : hwmon_find(address, false, &files->sensor);
    files->has_aer = sysfs_exists(pci_folder(address).text, "aer_dev_correctable");
}

/* hfi1 gives degrees: now, and the low, high and critical limits. */
static bool read_tempsense(const struct port_description *description, struct adapter *adapter)
{
    char text[96];
    double degrees[4];
    sysfs_read(description_folders(description).device, "tempsense", text, sizeof text);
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
    adapter->has_temperature = port_is_omni_path(port) ? read_tempsense(&port->description, adapter)
                                                       : hwmon_read(port->description.pci_address,
                                                                    &files->sensor, &adapter->temperature);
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
    if (files->describings < DESCRIBINGS) {
        describe(port, files);
        files->describings++;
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
