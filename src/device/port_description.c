#include "fabric-snmpd/device/port_description.h"

#include "fabric-snmpd/util/array.h"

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
