/* Finds the node's RDMA ports in sysfs. Describing a port asks its firmware, so the result is kept. */
#pragma once

#include "fabric-snmpd/host/port_description.h"

struct discovery {
    struct descriptions descriptions;
    size_t skipped_vfs; /* devices that are left out because --include-vfs is off */
    struct fault fault;
    uint64_t signature;   /* of the list of devices */
    unsigned sweeps_left; /* until the next search; set it to 0 to ask for one */
};

/* Searches again if the devices have changed or the result is old. Returns whether it did. */
bool discovery_refresh(struct discovery *discovery, const struct settings *settings);

/* Appends the ports of one device. */
void discovery_add_device(struct discovery *discovery, const char *device, const struct settings *settings);
