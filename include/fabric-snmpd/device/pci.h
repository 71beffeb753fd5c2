/* What the PCI bus tells of an adapter, with or without its RDMA driver. A function is named by its address.
 */
#pragma once

#include "fabric-snmpd/device/vpd.h"
#include "fabric-snmpd/util/sysfs.h"

struct pci_folder {
    char text[sizeof SYSFS_PCI + PCI_ADDRESS_SIZE];
};

struct pci_folder pci_folder(const char *address);

/* False if either is "". */
bool pci_is_same_card(const char *address, const char *other);

enum { PCI_FUNCTIONS = 8 };

/* The last digit of an address. */
unsigned pci_function_number(const char *address);

/* Writes the address of another function of the same card. */
void pci_sibling(const char *address, unsigned function, char sibling[PCI_ADDRESS_SIZE]);

/* How many VFs the function can have; 0 if it does not say. */
uint32_t pci_vf_limit(const char *address);

/* A guest cannot see a VF's physical function, but the device ID tells. `driver_name` may be "". */
bool pci_is_vf(const char *folder, const char *driver_name);

/* Its vendor's and its device's IDs and those of its subsystem, in one number. 0 if they cannot be read. */
uint64_t pci_read_model(const char *folder);

/* A card's VPD is read once, since a stuck read logs a warning. */
struct vpd pci_vpd(const char *address);

/* Whether that says that the card is there to manage an NVSwitch. */
bool pci_is_nvswitch_bridge(const char *address);

/* Notes that another card has been put there. */
void pci_forget_vpd(const char *address);

/* Whether its RDMA device is in another network namespace, or it is bound to vfio for a guest. */
enum pci_use { PCI_UNUSED, PCI_HERE, PCI_IN_CONTAINER, PCI_IN_GUEST };
enum pci_use pci_use(const char *address);

bool pci_has_driver(const char *address);

struct pci_function {
    char address[PCI_ADDRESS_SIZE];
    bool is_ethernet;
    uint32_t id; /* of an Ethernet function: its vendor's, then its device's; 0 if unknown */
};

/* The functions of the InfiniBand, Omni-Path and Ethernet cards, VFs aside, in the order of their addresses.
 */
struct pci_cards {
    struct pci_function *functions;
    size_t count;
    uint64_t signature; /* of the list of all functions */
};

void pci_cards_refresh(struct pci_cards *cards);
