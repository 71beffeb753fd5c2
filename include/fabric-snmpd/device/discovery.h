/* Finds the node's RDMA ports in sysfs, describes them, and says why a device is left out. Describing a port
 * asks its firmware, so the result is kept. */
#pragma once

#include "fabric-snmpd/device/pci.h"
#include "fabric-snmpd/device/port_description.h"

enum omission {
    OMITTED_VF, /* since --include-vfs is off */
    OMITTED_SUBFUNCTION,
    OMITTED_BRIDGE,
    OMITTED_LINK_LAYER,
    OMITTED_NO_WIRE,
    OMITTED_UNREADABLE,
    OMITTED_DUPLICATE,
    OMITTED_SLINGSHOT,
};

/* A device that gets no row, though no --exclude matches it. */
struct omitted_device {
    char name[DEVICE_NAME_SIZE];
    enum omission why;
};

struct discovery {
    struct descriptions descriptions;
    struct omitted_device *omitted;
    size_t omitted_count, omitted_capacity;
    struct pci_cards cards;
    struct fault fault;
    uint64_t signature;   /* of the list of devices */
    unsigned sweeps_left; /* until the next search; set it to 0 to ask for one */
};

/* Searches again if the devices have changed or the result is old. Returns whether it did. */
bool discovery_refresh(struct discovery *discovery, const struct settings *settings);

/* Appends the ports of one device. */
void discovery_add_device(struct discovery *discovery, const char *device, const struct settings *settings);

void discovery_free(struct discovery *discovery);

/* Names the omitted devices and the reasons. VFs and subfunctions, which come and go all day, are only
 * counted, if asked. */
void discovery_describe_omitted(const struct discovery *discovery, bool with_virtual, char *text,
                                size_t size);

/* Whether the glob matches any device or PCI function of the node. */
bool discovery_has_match(const struct discovery *discovery, const struct port_rule *rule);
