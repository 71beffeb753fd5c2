#include "port_description.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

struct site *sites_add(struct sites *sites)
{
    sites->items = array_grow(sites->items, sites->count, &sites->capacity, sizeof *sites->items);
    return memset(&sites->items[sites->count++], 0, sizeof *sites->items);
}

struct site_folders site_folders(const struct site *site)
{
    struct site_folders folders;
    snprintf(folders.device, sizeof folders.device, SYSFS_RDMA "/%s", site->device);
    snprintf(folders.port, sizeof folders.port, SYSFS_RDMA "/%s/ports/%u", site->device, site->number);
    snprintf(folders.netdev, sizeof folders.netdev, SYSFS_NET "/%s", site->netdev);
    return folders;
}

bool site_is_connectx(const struct site *site)
{
    return text_starts_with(site->driver, "mlx4") || text_starts_with(site->driver, "mlx5");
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
static void find_netdev_of_function(struct site *site, const char *device_folder)
{
    struct listing netdevs;
    sysfs_list(device_folder, "device/net", &netdevs);
    for (size_t i = 0; i < netdevs.count && !site->netdev[0]; i++) {
        const char *netdev = netdevs.entries[i]->d_name;
        uint32_t parent = netdev_number(netdev, "iflink");
        if (strlen(netdev) < sizeof site->netdev && netdev_number(netdev, "dev_port") + 1 == site->number &&
            (!parent || parent == netdev_number(netdev, "ifindex")) && !is_representor(netdev))
            memcpy(site->netdev, netdev, strlen(netdev) + 1);
    }
    sysfs_list_free(&netdevs);
}

/* Where the driver has merged a bond's ports into one RDMA device, the other functions have none. */
static void follow_bond(struct site *site)
{
    struct site_folders folders = site_folders(site);
    char members[SYSFS_PATH_SIZE], *rest = members, folder[SYSFS_PATH_SIZE];
    site->is_bond = sysfs_exists(folders.netdev, "bonding");
    sysfs_read(folders.netdev, "master/bonding/slaves", members, sizeof members);
    for (const char *member; !site->is_bond && (member = strsep(&rest, " ")) && *member;) {
        struct listing devices;
        TEXT_FORMAT(folder, SYSFS_NET "/%s", member);
        sysfs_list(folder, "device/infiniband", &devices);
        site->is_bond =
            !devices.count && !sysfs_read_link(folders.netdev, "master", site->netdev, sizeof site->netdev);
        sysfs_list_free(&devices);
    }
}

static void describe_netdev(struct site *site, const struct site_folders *folders)
{
    if (site->is_software)
        sysfs_read(folders->device, "parent", site->netdev, sizeof site->netdev);
    else
        find_netdev_of_function(site, folders->device);
    /* The GID table comes second, since it names a bond in place of its member. */
    if (site->technology == TECHNOLOGY_ETHERNET && !site->netdev[0])
        sysfs_read(folders->port, "gid_attrs/ndevs/0", site->netdev, sizeof site->netdev);
    if (site->technology == TECHNOLOGY_ETHERNET && !site->is_software && site->netdev[0])
        follow_bond(site);
    site->netdev_index = netdev_number(site->netdev, "ifindex");
    if (!site->netdev_index) {
        site->netdev[0] = '\0'; /* It is in another network namespace. */
    } else if (site->technology == TECHNOLOGY_ETHERNET) {
        char address[32];
        sysfs_read(site_folders(site).netdev, "address", address, sizeof address);
        site->has_mac = text_to_mac(address, site->mac);
        site->mtu = netdev_number(site->netdev, "mtu");
    }
}

/* False for a link layer that is none of ours. With no way to tell, the technology stays 0. */
static bool describe_technology(struct site *site, const struct site_folders *folders)
{
    char layer[32], netdev[IF_NAMESIZE];
    uint64_t lid;
    int error = sysfs_read(folders->port, "link_layer", layer, sizeof layer);
    if (!strcasecmp(layer, "Unknown"))
        return false;
    bool is_named_infiniband = !strcasecmp(layer, "InfiniBand") || !strcasecmp(layer, "IB");
    if (!strcasecmp(layer, "Ethernet") ||
        (!is_named_infiniband && !sysfs_read(folders->port, "gid_attrs/ndevs/0", netdev, sizeof netdev)))
        site->technology = TECHNOLOGY_ETHERNET;
    /* An HFI calls its link InfiniBand, and can be renamed, so only its driver tells. */
    else if (text_starts_with(site->driver, "hfi") ||
             sysfs_exists(folders->device, "hw_counters/DcXmitFlits"))
        site->technology = TECHNOLOGY_OMNI_PATH;
    else if (is_named_infiniband || error == -ENOENT || (!sysfs_read_u64(folders->port, "lid", &lid) && lid))
        site->technology = TECHNOLOGY_INFINIBAND;
    return true;
}

static void describe_address(struct site *site, const struct site_folders *folders)
{
    char text[64];
    uint64_t gid[2], mask;
    sysfs_read(folders->port, "gids/0", text, sizeof text);
    if (inet_pton(AF_INET6, text, gid) == 1) {
        site->subnet_prefix = be64toh(gid[0]);
        site->guid = be64toh(gid[1]);
    }
    if (sysfs_read_u64(folders->port, "cap_mask", &mask) == 0)
        site->capability_mask = (uint32_t)mask;
}

/* A guest cannot see a VF's physical function, but the PCI device ID tells. */
static bool is_connectx_vf(const struct site *site, const char *device_folder)
{
    static const uint16_t vf_ids[] = {0x1002, 0x1004, 0x1012, 0x1014, 0x1016,
                                      0x1018, 0x101a, 0x101c, 0x101e, 0xa2d3};
    uint64_t id;
    if (site_is_connectx(site) && sysfs_read_u64(device_folder, "device/device", &id) == 0)
        for (size_t i = 0; i < COUNT_OF(vf_ids); i++)
            if (vf_ids[i] == id)
                return true;
    return false;
}

bool site_describe(struct site *site, const char *device, uint8_t number, const struct settings *settings)
{
    *site = (struct site){.number = number};
    memcpy(site->device, device, strnlen(device, sizeof site->device - 1));
    TEXT_FORMAT(site->name, "%s/%u", device, number);
    struct site_folders folders = site_folders(site);
    sysfs_read(folders.device, "node_guid", site->node_guid, sizeof site->node_guid);
    bool has_pci_parent = sysfs_rdma_pci_address(device, site->pci_address);
    const char *owner = has_pci_parent ? site->pci_address : site->node_guid;
    TEXT_FORMAT(site->key, "%s/%u", *owner ? owner : device, number);

    /* Nothing above asks the firmware, so an excluded device is left in peace. */
    site->is_excluded = port_rules_find(&settings->excluded, site->name) != NULL;
    if (site->is_excluded)
        return true;
    site->is_software = !has_pci_parent && sysfs_exists(folders.device, "parent");
    if (site->is_software)
        TEXT_COPY(site->driver, sysfs_exists(folders.port, "hw_counters/sent_pkts") ? "rxe" : "siw");
    else
        sysfs_read_link(folders.device, "device/driver", site->driver, sizeof site->driver);
    if (!describe_technology(site, &folders))
        return false;
    if (!site->technology)
        return true;

    describe_netdev(site, &folders);
    /* In switchdev mode mlx5 shows every vport as a port after the first, most of them without a netdev. */
    bool is_spare_vport = text_starts_with(site->driver, "mlx5") && number > 1 && !site->netdev[0];
    if (site->technology == TECHNOLOGY_ETHERNET && (is_spare_vport || is_representor(site->netdev)))
        return false;
    sysfs_read(folders.device, "fw_ver", site->firmware, sizeof site->firmware);
    site->is_host_vf = sysfs_exists(folders.device, "device/physfn");
    site->is_vf = site->is_host_vf || is_connectx_vf(site, folders.device);
    if (site->technology != TECHNOLOGY_ETHERNET)
        describe_address(site, &folders);
    return true;
}

bool site_is_current(const struct site *site)
{
    char node_guid[sizeof site->node_guid];
    sysfs_read(site_folders(site).device, "node_guid", node_guid, sizeof node_guid);
    return (!*node_guid || !strcmp(node_guid, site->node_guid)) &&
           (site->technology != TECHNOLOGY_ETHERNET ||
            netdev_number(site->netdev, "ifindex") == site->netdev_index);
}
