/* Finds the netdev of a port, among representors, bonds, and netdevs of the same name in other namespaces. */
#pragma once

#include "fabric-snmpd/device/port_description.h"

/* The netdevs of one PCI function that can be a port's own. They are listed once, for all of its ports. */
struct function_netdevs {
    bool is_listed;
    size_t count;
    struct {
        char name[IF_NAMESIZE];
        uint32_t port_number;
    } items[16];
};

/* Sets the description's netdev and what follows from it. False if the port is a vport, and no wire. */
bool netdev_describe(struct port_description *description, struct function_netdevs *netdevs);

/* 0 if it cannot be read. */
uint32_t netdev_number(const char *netdev, const char *file);

enum { MOST_BOND_MEMBERS = 8 };

struct bond_members {
    char names[MOST_BOND_MEMBERS][IF_NAMESIZE];
    size_t count;
};

/* The members of a bond that have this driver. */
struct bond_members netdev_bond_members(const char *bond, const char *driver);

enum merger { MERGER_NONE, MERGER_POSSIBLE, MERGER_DONE };

/* Whether a function has no RDMA device because its driver has merged that into one of these. */
enum merger netdev_find_merger(const char *pci_address, const struct descriptions *descriptions);
