#include "fabric-snmpd/device/describe.h"

#include "fabric-snmpd/device/pci.h"
#include "fabric-snmpd/util/kept_files.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool has_sign_of(const struct driver *driver, const struct port_folders *folders)
{
    return driver->sign && sysfs_exists(folders->device, driver->sign);
}

/* The technology that the device's driver gives all its ports, or 0. A device's name tells nothing, since it
 * can be changed. */
static enum technology technology_by_driver(const struct port_description *description,
                                            const struct port_folders *folders)
{
    for (const struct driver *const *driver = drivers; *driver; driver++)
        if ((*driver)->technology &&
            (text_starts_with(description->driver, (*driver)->name) || has_sign_of(*driver, folders)))
            return (*driver)->technology;
    return 0;
}

static const char *find_software_driver(const struct port_folders *folders)
{
    for (const struct driver *const *driver = drivers; *driver; driver++)
        if ((*driver)->is_software && (!(*driver)->sign || has_sign_of(*driver, folders)))
            return (*driver)->name;
    return "";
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
    else
        description->technology = technology_by_driver(description, folders);
    if (!description->technology &&
        (is_named_infiniband || error == -ENOENT || (!sysfs_read_u64(folders->port, "lid", &lid) && lid)))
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

static bool is_no_guid(const char *text)
{
    return !text[strspn(text, "0:")];
}

static void read_guid(const char *folder, const char *file, char *guid, size_t size)
{
    sysfs_read(folder, file, guid, size);
    if (is_no_guid(guid))
        *guid = '\0';
}

static void describe_ethernet(struct port_description *description, const struct port_folders *folders)
{
    const struct driver *driver = description_driver(description);
    const struct counter_file *first = description->number == 1 ? driver->counter_files : NULL;
    read_guid(folders->device, "sys_image_guid", description->system_guid, sizeof description->system_guid);
    description->has_drivers_sign = has_sign_of(driver, folders);
    description->has_counter_files =
        first && (sysfs_exists(folders->device, first->file) ||
                  (first->other_file && sysfs_exists(folders->device, first->other_file)));
}

void describe_device(struct port_description *description, const char *device)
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

enum description_result describe_port(struct port_description *description, uint8_t number,
                                      struct function_netdevs *netdevs, const struct settings *settings)
{
    description->number = number;
    TEXT_FORMAT(description->name, "%s/%u", description->device, number);
    const char *owner = *description->pci_address ? description->pci_address : description->node_guid;
    TEXT_FORMAT(description->key, "%s/%u", *owner ? owner : description->device,
                description_function_port(description));
    /* Nothing so far has asked the firmware, so an excluded device is left in peace. */
    description->is_excluded = description_find_rule(description, &settings->excluded) != NULL;
    if (description->is_excluded)
        return PORT_DESCRIBED;

    struct port_folders folders = description_folders(description);
    if (description->is_software)
        TEXT_COPY(description->driver, find_software_driver(&folders));
    if (description->is_uplink || description_driver(description)->hides_its_link)
        description->technology = TECHNOLOGY_ETHERNET;
    else if (!describe_technology(description, &folders))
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
    description->pci_model = *description->board_id ? 0 : pci_read_model(function);
    if (description->technology == TECHNOLOGY_ETHERNET)
        describe_ethernet(description, &folders);
    else
        describe_address(description, &folders);
    return PORT_DESCRIBED;
}

bool describe_is_current(const struct port_description *description)
{
    char node_guid[sizeof description->node_guid];
    kept_files_read(description_folders(description).device, "node_guid", node_guid, sizeof node_guid);
    return (is_no_guid(node_guid) || !strcmp(node_guid, description->node_guid)) &&
           ((description->technology != TECHNOLOGY_ETHERNET && !*description->netdev) ||
            netdev_number(description->netdev, "ifindex") == description->netdev_index);
}
