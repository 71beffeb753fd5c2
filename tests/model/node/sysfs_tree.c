#include "sysfs_tree.h"

#include "files.h"
#include "node.h"

#include "fabric-snmpd/util/sysfs.h"

#include <string.h>

struct function {
    char path[96];
    struct file *folder;
};

/* A PCI function below another. */
static struct function add_function(struct file *root, const char *parent, unsigned bus, unsigned slot)
{
    struct function function;
    char link[64];
    TEXT_FORMAT(function.path, "%s/0000:%02x:%02x.0", parent, bus, slot);
    TEXT_FORMAT(link, SYSFS_PCI "/0000:%02x:%02x.0", bus, slot);
    function.folder = files_add(root, "%s", function.path);
    files_link(root, link, "%s", function.path);
    files_put(function.folder, "vendor", "0x8086");
    files_put(function.folder, "class", "0x060400");
    return function;
}

static void put_pcie_link(struct file *folder, unsigned gts, unsigned lanes, bool read_fails)
{
    files_put(folder, "max_link_speed", "%u.0 GT/s PCIe", gts);
    files_put(folder, "max_link_width", "%d", FULL_PCIE_LANES);
    files_put(folder, "current_link_speed", "%u.0 GT/s PCIe", gts)->read_fails = read_fails;
    files_put(folder, "current_link_width", "%u", lanes)->read_fails = read_fails;
}

/* The bridge that the card is plugged into: a root port, or a port of the PCIe switch. */
static struct function add_slot(struct file *root, unsigned card)
{
    bool has_switch = card < CARDS_BEHIND_SWITCH;
    struct function slot = add_function(root, "/sys/devices/pci0000:00", 0, has_switch ? 1 : 2 + card);
    if (has_switch) {
        put_pcie_link(slot.folder, 32, node->hardware.switch_pcie_lanes, false);
        struct function uplink = add_function(root, slot.path, 1, 0);
        put_pcie_link(uplink.folder, 32, node->hardware.switch_pcie_lanes, false);
        slot = add_function(root, uplink.path, 2, card);
    }
    put_pcie_link(slot.folder, 16, card_at(card)->pcie_lanes, false);
    return slot;
}

static void put_count(struct file *file, unsigned card, enum count count)
{
    file->number = &node->counts[card][count];
    file->limit = count_narrow_limit(count);
    file->read_fails = card_at(card)->reads_fail;
}

/* As in mlx5, an optic's sensor has its warning limit as `crit`. */
static void put_sensors(struct file *function, const struct card *card)
{
    struct file *folder = files_add(function, "hwmon/hwmon3");
    files_put(folder, "temp1_label", "asic");
    files_put(folder, "temp1_crit", "%d000", ADAPTER_LIMIT_DEGREES);
    files_put(folder, "temp1_input", "%d000", card->sensor_glitches ? 125 : card->degrees)->read_fails =
        card->reads_fail;
    if (card->has_no_optic)
        return;
    files_put(folder, "temp2_label", "Module0");
    files_put(folder, "temp2_crit", "%d000", OPTIC_WARNING_DEGREES);
    files_put(folder, "temp2_input", "%d000", card->optic_degrees)->read_fails =
        card->reads_fail || card->optic_reads == OPTIC_FAILS;
}

static void put_infiniband_port(struct file *port, unsigned index)
{
    static const char *const names[COUNT_KINDS] = {[COUNT_DOWNS] = "link_downed",
                                                   [COUNT_SYMBOL] = "symbol_error",
                                                   [COUNT_RECEIVE] = "port_rcv_errors",
                                                   [COUNT_RECOVERIES] = "link_error_recovery",
                                                   [COUNT_INTEGRITY] = "local_link_integrity_errors",
                                                   [COUNT_OVERRUNS] = "excessive_buffer_overrun_errors",
                                                   [COUNT_PACKETS] = "port_rcv_packets"};
    static const char *const traffic[] = {"port_xmit_packets", "port_rcv_data", "port_xmit_data"};
    const struct card *card = card_at(index);
    files_put(port, "link_layer", "InfiniBand");
    files_put(port, "cap_mask", "0xa651e848");
    files_put(port, "pkeys/0", "0xffff");
    files_put(port, "lid", "0x%x", card_lid(index));
    files_put(port, "sm_lid", "0x%x", card_is_active(index) ? card->sm_lid : 0);
    files_put(port, "rate", "%u Gb/sec (%uX %s)", card_rate_mbps(index) / 1000, card->lanes,
              card->lane_mbps == 50000   ? "HDR"
              : card->lane_mbps == 25000 ? "EDR"
                                         : "QDR");
    for (enum count count = 0; count < COUNT_KINDS; count++)
        if (names[count])
            put_count(files_add(port, "counters/%s", names[count]), index, count);
    for (size_t i = 0; i < COUNT_OF(traffic); i++)
        put_count(files_add(port, "counters/%s", traffic[i]), index, COUNT_PACKETS);
}

static void put_netdev(struct file *root, const struct function *function, unsigned index)
{
    char link[64];
    struct file *folder = files_add(function->folder, "net/net%u", index);
    TEXT_FORMAT(link, SYSFS_NET "/net%u", index);
    files_link(root, link, "%s/net/net%u", function->path, index);
    files_link(folder, "device", "%s", function->path);
    files_put(folder, "ifindex", "%u", FIRST_NETDEV_INDEX + index);
    files_put(folder, "dev_port", "0");
    files_put(folder, "flags", "0x1003");
    files_put(folder, "mtu", "4200");
    files_put(folder, "address", "02:00:00:00:00:%02x", index);
    files_put(folder, "carrier", "%d", card_is_active(index));
    files_put(folder, "speed", "%d", card_is_active(index) ? (int)card_rate_mbps(index) : -1)->read_fails =
        card_at(index)->reads_fail;
    put_count(files_add(folder, "carrier_down_count"), index, COUNT_DOWNS);
}

static void put_device(struct file *root, const struct function *function, unsigned index)
{
    static const char *const states[] = {
        [LINK_DOWN] = "DOWN", [LINK_INITIALIZE] = "INIT", [LINK_ARMED] = "ARMED", [LINK_ACTIVE] = "ACTIVE"};
    const struct card *card = card_at(index);
    char link[64], guid[24];
    struct file *device = files_add(function->folder, "infiniband/mlx5_%u", index);
    TEXT_FORMAT(link, SYSFS_RDMA "/mlx5_%u", index);
    files_link(root, link, "%s/infiniband/mlx5_%u", function->path, index)->inode =
        100 + card->registrations * CARDS + index;
    files_link(device, "device", "%s", function->path);
    files_link(function->folder, "driver", "/sys/bus/pci/drivers/mlx5_core");
    TEXT_FORMAT(guid, "%04x:%04x:%04x:%04x", (uint16_t)(card->guid >> 48), (uint16_t)(card->guid >> 32),
                (uint16_t)(card->guid >> 16), (uint16_t)card->guid);
    files_put(device, "node_guid", "%s", guid);
    files_put(device, "sys_image_guid", "%s", guid);
    files_put(device, "board_id", "%s", card_ratings[index].board);
    files_put(device, "fw_ver", "20.39.1002");

    struct file *port = files_add(device, "ports/1");
    files_put(port, "gids/0", "fe80:0000:0000:0000:%s", guid);
    files_put(port, "state", "%d: %s", card->state, states[card->state])->read_fails = card->reads_fail;
    files_put(port, "phys_state", "%s", card->state == LINK_DOWN ? "2: Polling" : "5: LinkUp");
    if (card_is_ethernet(index))
        files_put(port, "link_layer", "Ethernet");
    else
        put_infiniband_port(port, index);
    put_netdev(root, function, index);
    put_sensors(function->folder, card);
}

static void put_card(struct file *root, unsigned index)
{
    const struct card *card = card_at(index);
    struct function slot = add_slot(root, index);
    if (card->is_off_the_bus)
        return;
    struct function function = add_function(root, slot.path, 0x10 + index, 0);
    struct file *folder = function.folder;
    files_put(folder, "vendor", "0x15b3");
    files_put(folder, "device", "%s", card_is_ethernet(index) ? "0x101d" : "0x101b");
    files_put(folder, "class", "%s", card_is_ethernet(index) ? "0x020000" : "0x020700");
    put_pcie_link(folder, 16, card->pcie_lanes, card->reads_fail);
    files_put(folder, "aer_dev_correctable", "TOTAL_ERR_COR 0");
    put_count(files_put(folder, "aer_dev_nonfatal", "TOTAL_ERR_NONFATAL "), index, COUNT_NONFATAL_PCIE);
    put_count(files_put(folder, "aer_dev_fatal", "TOTAL_ERR_FATAL "), index, COUNT_FATAL_PCIE);
    if (card->is_present)
        put_device(root, &function, index);
}

void sysfs_tree_refresh(void)
{
    static unsigned char shown[sizeof node->hardware];
    if (!memcmp(shown, (const unsigned char *)&node->hardware, sizeof shown))
        return;
    memcpy(shown, &node->hardware, sizeof shown);
    struct file *root = files_reset();
    files_put(root, "/proc/sys/kernel/random/boot_id", "boot-%u", node->hardware.boots);
    files_put(root, "/etc/machine-id", "0123456789abcdef0123456789abcdef");
    if (node->hardware.has_uuid)
        files_put(root, "/sys/class/dmi/id/product_uuid", "4c4c4544-0000-1000-8000-%012u",
                  node->hardware.mainboard);
    files_add(root, "/sys/bus/pci/drivers/mlx5_core");
    files_add(root, SYSFS_RDMA);
    for (unsigned card = 0; card < CARDS; card++)
        put_card(root, card);
}
