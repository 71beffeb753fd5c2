#include "fabric-snmpd/device/describe.h"

#include "fabric-snmpd/device/pci.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <string.h>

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

/* A GUID of zeros is none. */
static void read_guid(const char *folder, const char *file, char *guid, size_t size)
{
    sysfs_read(folder, file, guid, size);
    if (!guid[strspn(guid, "0:")])
        *guid = '\0';
}

void description_read_device(struct port_description *description, const char *device)
{
    *description = (struct port_description){0};
    memcpy(description->device, device, strnlen(device, sizeof description->device - 1));
    struct port_folders folders = description_folders(description);
    read_guid(folders.device, "node_guid", description->node_guid, sizeof description->node_guid);
    struct stat entry;
    description->inode = lstat(folders.device, &entry) ? 0 : entry.st_ino;
    bool has_pci_parent = sysfs_rdma_pci_address(device, description->pci_address);
    description->is_software = !has_pci_parent && sysfs_exists(folders.device, "parent");
    description->is_host_vf = sysfs_exists(folders.device, "device/physfn");
    sysfs_read_link(folders.device, "device/driver", description->driver, sizeof description->driver);
}

enum description_result description_read_port(struct port_description *description, uint8_t number,
                                              struct function_netdevs *netdevs,
                                              const struct settings *settings)
{
    description->number = number;
    TEXT_FORMAT(description->name, "%s/%u", description->device, number);
    const char *owner = *description->pci_address ? description->pci_address : description->node_guid;
    TEXT_FORMAT(description->key, "%s/%u", *owner ? owner : description->device, number);
    /* Nothing so far has asked the firmware, so an excluded device is left in peace. */
    description->is_excluded = description_find_rule(description, &settings->excluded) != NULL;
    if (description->is_excluded)
        return PORT_DESCRIBED;

    struct port_folders folders = description_folders(description);
    if (description->is_software)
        TEXT_COPY(description->driver, sysfs_exists(folders.port, "hw_counters/sent_pkts") ? "rxe" : "siw");
    if (!describe_technology(description, &folders))
        return PORT_HAS_OTHER_LINK_LAYER;
    if (!description->technology)
        return PORT_DESCRIBED;
    if (!netdev_describe(description, netdevs))
        return PORT_IS_NO_WIRE;

    char function[SYSFS_PATH_SIZE + sizeof "/device"];
    TEXT_FORMAT(function, "%s/device", folders.device);
    description->is_vf = pci_is_vf(function, description->driver);
    sysfs_read(folders.device, "fw_ver", description->firmware, sizeof description->firmware);
    sysfs_read(folders.device, "board_id", description->board_id, sizeof description->board_id);
    if (description->technology == TECHNOLOGY_ETHERNET)
        read_guid(folders.device, "sys_image_guid", description->system_guid,
                  sizeof description->system_guid);
    else
        describe_address(description, &folders);
    return PORT_DESCRIBED;
}

bool description_is_current(const struct port_description *description)
{
    char node_guid[sizeof description->node_guid];
    read_guid(description_folders(description).device, "node_guid", node_guid, sizeof node_guid);
    return (!*node_guid || !strcmp(node_guid, description->node_guid)) &&
           ((description->technology != TECHNOLOGY_ETHERNET && !*description->netdev) ||
            netdev_number(description->netdev, "ifindex") == description->netdev_index);
}
