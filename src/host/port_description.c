#include "fabric-snmpd/host/port_description.h"

#include "fabric-snmpd/util/array.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

struct port_description *descriptions_add(struct descriptions *descriptions)
{
    descriptions->items = array_grow(descriptions->items, descriptions->count, &descriptions->capacity,
                                     sizeof *descriptions->items);
    return memset(&descriptions->items[descriptions->count++], 0, sizeof *descriptions->items);
}

struct port_folders description_folders(const struct port_description *description)
{
    struct port_folders folders;
    snprintf(folders.device, sizeof folders.device, SYSFS_RDMA "/%s", description->device);
    snprintf(folders.port, sizeof folders.port, SYSFS_RDMA "/%s/ports/%u", description->device,
             description->number);
    snprintf(folders.netdev, sizeof folders.netdev, SYSFS_NET "/%s", description->netdev);
    return folders;
}

bool description_is_connectx(const struct port_description *description)
{
    return text_starts_with(description->driver, "mlx4") || text_starts_with(description->driver, "mlx5");
}

static uint32_t netdev_number(const char *netdev, const char *file)
{
    uint64_t value;
    return sysfs_read_netdev(netdev, file, &value) == 0 && value <= INT32_MAX ? (uint32_t)value : 0;
}

/* A switchdev representor is named for the function that it stands for: pf0vf1, c1pf0sf2, pf0hpf. */
static bool is_representor(const char *netdev)
{
    char folder[SYSFS_PATH_SIZE], name[IF_NAMESIZE * 2];
    snprintf(folder, sizeof folder, SYSFS_NET "/%s", netdev);
    sysfs_read(folder, "phys_port_name", name, sizeof name);
    return fnmatch("?(c+([0-9]))pf[0-9]*", name, FNM_EXTMATCH) == 0;
}

/* The port's own netdev among its PCI function's, which also has IPoIB children and representors. */
static void find_netdev_of_function(struct port_description *description, const char *device_folder)
{
    struct listing netdevs;
    sysfs_list(device_folder, "device/net", &netdevs);
    for (size_t i = 0; i < netdevs.count && !description->netdev[0]; i++) {
        const char *netdev = netdevs.entries[i]->d_name;
        uint32_t parent = netdev_number(netdev, "iflink");
        if (strlen(netdev) < sizeof description->netdev &&
            netdev_number(netdev, "dev_port") + 1 == description->number &&
            (!parent || parent == netdev_number(netdev, "ifindex")) && !is_representor(netdev))
            memcpy(description->netdev, netdev, strlen(netdev) + 1);
    }
    sysfs_list_free(&netdevs);
}

/* Where the driver has merged a bond's ports into one RDMA device, the other functions have none. */
static void follow_bond(struct port_description *description)
{
    struct port_folders folders = description_folders(description);
    char members[SYSFS_PATH_SIZE], *rest = members, folder[SYSFS_PATH_SIZE];
    description->is_bond = sysfs_exists(folders.netdev, "bonding");
    sysfs_read(folders.netdev, "master/bonding/slaves", members, sizeof members);
    for (const char *member; !description->is_bond && (member = strsep(&rest, " ")) && *member;) {
        struct listing devices;
        TEXT_FORMAT(folder, SYSFS_NET "/%s", member);
        sysfs_list(folder, "device/infiniband", &devices);
        description->is_bond =
            !devices.count &&
            !sysfs_read_link(folders.netdev, "master", description->netdev, sizeof description->netdev);
        sysfs_list_free(&devices);
    }
}

static void describe_netdev(struct port_description *description, const struct port_folders *folders)
{
    if (description->is_software)
        sysfs_read(folders->device, "parent", description->netdev, sizeof description->netdev);
    else
        find_netdev_of_function(description, folders->device);
    /* The GID table comes second, since it names a bond in place of its member. */
    if (description->technology == TECHNOLOGY_ETHERNET && !description->netdev[0])
        sysfs_read(folders->port, "gid_attrs/ndevs/0", description->netdev, sizeof description->netdev);
    if (description->technology == TECHNOLOGY_ETHERNET && !description->is_software && description->netdev[0])
        follow_bond(description);
    description->netdev_index = netdev_number(description->netdev, "ifindex");
    if (!description->netdev_index) {
        description->netdev[0] = '\0'; /* It is in another network namespace. */
    } else if (description->technology == TECHNOLOGY_ETHERNET) {
        char address[32];
        sysfs_read(description_folders(description).netdev, "address", address, sizeof address);
        description->has_mac = text_to_mac(address, description->mac);
        description->mtu = netdev_number(description->netdev, "mtu");
    }
}

/* False for a link layer that is none of ours. With no way to tell, the technology stays 0. */
static bool describe_technology(struct port_description *description, const struct port_folders *folders)
{
    char layer[32], netdev[IF_NAMESIZE];
    uint64_t lid;
    int error = sysfs_read(folders->port, "link_layer", layer, sizeof layer);
    if (!strcasecmp(layer, "Unknown"))
        return false;
    bool is_named_infiniband = !strcasecmp(layer, "InfiniBand") || !strcasecmp(layer, "IB");
    if (!strcasecmp(layer, "Ethernet") ||
        (!is_named_infiniband && !sysfs_read(folders->port, "gid_attrs/ndevs/0", netdev, sizeof netdev)))
        description->technology = TECHNOLOGY_ETHERNET;
    /* An HFI calls its link InfiniBand, and can be renamed, so only its driver tells. */
    else if (text_starts_with(description->driver, "hfi") ||
             sysfs_exists(folders->device, "hw_counters/DcXmitFlits"))
        description->technology = TECHNOLOGY_OMNI_PATH;
    else if (is_named_infiniband || error == -ENOENT || (!sysfs_read_u64(folders->port, "lid", &lid) && lid))
        description->technology = TECHNOLOGY_INFINIBAND;
    return true;
}

static void describe_address(struct port_description *description, const struct port_folders *folders)
{
    char text[64];
    uint64_t gid[2], mask;
    sysfs_read(folders->port, "gids/0", text, sizeof text);
    if (inet_pton(AF_INET6, text, gid) == 1) {
        description->subnet_prefix = be64toh(gid[0]);
        description->guid = be64toh(gid[1]);
    }
    if (sysfs_read_u64(folders->port, "cap_mask", &mask) == 0)
        description->capability_mask = (uint32_t)mask;
}

/* A guest cannot see a VF's physical function, but the PCI device ID tells. */
static bool is_connectx_vf(const struct port_description *description, const char *device_folder)
{
    static const uint16_t vf_ids[] = {0x1002, 0x1004, 0x1012, 0x1014, 0x1016,
                                      0x1018, 0x101a, 0x101c, 0x101e, 0xa2d3};
    uint64_t id;
    if (description_is_connectx(description) && sysfs_read_u64(device_folder, "device/device", &id) == 0)
        for (size_t i = 0; i < COUNT_OF(vf_ids); i++)
            if (vf_ids[i] == id)
                return true;
    return false;
}

bool description_read(struct port_description *description, const char *device, uint8_t number,
                      const struct settings *settings)
{
    *description = (struct port_description){.number = number};
    memcpy(description->device, device, strnlen(device, sizeof description->device - 1));
    TEXT_FORMAT(description->name, "%s/%u", device, number);
    struct port_folders folders = description_folders(description);
    sysfs_read(folders.device, "node_guid", description->node_guid, sizeof description->node_guid);
    struct stat entry;
    description->inode = lstat(folders.device, &entry) ? 0 : entry.st_ino;
    bool has_pci_parent = sysfs_rdma_pci_address(device, description->pci_address);
    const char *owner = has_pci_parent ? description->pci_address : description->node_guid;
    TEXT_FORMAT(description->key, "%s/%u", *owner ? owner : device, number);

    /* Nothing above asks the firmware, so an excluded device is left in peace. */
    description->is_excluded = port_rules_find(&settings->excluded, description->name) != NULL;
    if (description->is_excluded)
        return true;
    description->is_software = !has_pci_parent && sysfs_exists(folders.device, "parent");
    if (description->is_software)
        TEXT_COPY(description->driver, sysfs_exists(folders.port, "hw_counters/sent_pkts") ? "rxe" : "siw");
    else
        sysfs_read_link(folders.device, "device/driver", description->driver, sizeof description->driver);
    if (!describe_technology(description, &folders))
        return false;
    if (!description->technology)
        return true;

    describe_netdev(description, &folders);
    /* In switchdev mode mlx5 shows every vport as a port after the first, most of them without a netdev. */
    bool is_spare_vport =
        text_starts_with(description->driver, "mlx5") && number > 1 && !description->netdev[0];
    if (description->technology == TECHNOLOGY_ETHERNET &&
        (is_spare_vport || is_representor(description->netdev)))
        return false;
    sysfs_read(folders.device, "fw_ver", description->firmware, sizeof description->firmware);
    description->is_host_vf = sysfs_exists(folders.device, "device/physfn");
    description->is_vf = description->is_host_vf || is_connectx_vf(description, folders.device);
    if (description->technology != TECHNOLOGY_ETHERNET)
        describe_address(description, &folders);
    return true;
}

bool description_is_current(const struct port_description *description)
{
    char node_guid[sizeof description->node_guid];
    sysfs_read(description_folders(description).device, "node_guid", node_guid, sizeof node_guid);
    return (!*node_guid || !strcmp(node_guid, description->node_guid)) &&
           (description->technology != TECHNOLOGY_ETHERNET ||
            netdev_number(description->netdev, "ifindex") == description->netdev_index);
}
