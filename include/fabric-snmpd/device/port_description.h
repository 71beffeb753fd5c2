/* Where a port is and what it is: the facts that seldom change. Texts are "" and numbers 0 where unknown. */
#pragma once

#include "fabric-snmpd/drivers/drivers.h"
#include "fabric-snmpd/store/identity.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/sysfs.h"

#include <net/if.h>

struct port_description {
    char key[IDENTITY_KEY_SIZE]; /* what the index is hashed from */
    char name[PORT_NAME_SIZE];
    char device[DEVICE_NAME_SIZE]; /* the RDMA device; "" for an AMD port that has none */
    uint8_t number;
    enum technology technology; /* 0: the device is there, but could not be described this time */
    char driver[32];
    char firmware[64];
    char pci_address[PCI_ADDRESS_SIZE];
    char node_guid[24], system_guid[24];
    char board_id[32];
    uint64_t pci_model; /* as pci_read_model gives it, for a card that has no board ID */
    uint64_t guid, subnet_prefix;
    uint32_t capability_mask;
    char netdev[IF_NAMESIZE];
    uint32_t netdev_index, mtu;
    char wire[IF_NAMESIZE];          /* the card's own name for the port, such as "p0" */
    char counted_at[PORT_NAME_SIZE]; /* another function's port on the same wire, which has its counters */
    uint8_t mac[6];
    bool has_mac;
    bool is_host_vf; /* a VF whose physical function is on this host too */
    bool is_vf;
    bool is_software;
    bool is_bond; /* one RDMA device for several wires; the netdev is then the bond */
    /* A wire of a device in switchdev mode. The kernel's number for it moves with the limits on VFs and
     * subfunctions, so `number` counts the wires instead, and no folder of a port belongs to it. */
    bool is_uplink;
    bool is_amd; /* nicctl lists it */
    bool is_excluded;
    bool has_drivers_sign;  /* on an Ethernet port */
    bool has_counter_files; /* an Ethernet port whose traffic is in its driver's files, which an old kernel
                               lacks */
    uint32_t nicctl_index;  /* its index in the nic collector's table, or 0 */
    uint64_t inode;         /* of the RDMA device, which has a new one each time that it is registered */
};

struct descriptions {
    struct port_description *items;
    size_t count, capacity;
};

/* Appends a zeroed description. Earlier pointers into the list are then invalid. */
struct port_description *descriptions_add(struct descriptions *descriptions);

struct port_folders {
    char device[SYSFS_PATH_SIZE], port[SYSFS_PATH_SIZE], netdev[SYSFS_PATH_SIZE];
};

struct port_folders description_folders(const struct port_description *description);

static inline const struct port_rule *description_find_rule(const struct port_description *description,
                                                            const struct port_rules *rules)
{
    return port_rules_find(rules, description->name, description->pci_address);
}

/* Never NULL. */
static inline const struct driver *description_driver(const struct port_description *description)
{
    return driver_find(description->driver, description->technology);
}

/* As its driver's `hides_its_link`. */
static inline bool description_hides_link(const struct port_description *description)
{
    return description->technology == TECHNOLOGY_ETHERNET && !*description->netdev &&
           description_driver(description)->hides_its_link;
}

/* Whether an Ethernet port's RDMA device is here and its netdev is not, as when a container has that. */
static inline bool description_lacks_netdev(const struct port_description *description)
{
    return description->technology == TECHNOLOGY_ETHERNET && *description->device && !*description->netdev &&
           !description_hides_link(description);
}

/* Whether nothing is left that could give the counters of its wire, nicctl aside. */
static inline bool description_lacks_source(const struct port_description *description)
{
    return (description_lacks_netdev(description) && !description->has_counter_files) ||
           *description->counted_at;
}

/* Its number among the ports of its PCI function. An uplink is its function's only wire. */
static inline unsigned description_function_port(const struct port_description *description)
{
    return description->is_uplink ? 1 : description->number;
}
