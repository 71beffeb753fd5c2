#include "fabric-snmpd/device/netdev.h"

#include "fabric-snmpd/device/pci.h"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <string.h>

struct netdev_folder {
    char text[sizeof SYSFS_NET + IF_NAMESIZE];
};

static struct netdev_folder folder_of(const char *netdev)
{
    struct netdev_folder folder;
    TEXT_FORMAT(folder.text, SYSFS_NET "/%s", netdev);
    return folder;
}

uint32_t netdev_number(const char *netdev, const char *file)
{
    uint64_t value;
    return sysfs_read_netdev(netdev, file, &value) == 0 && value <= INT32_MAX ? (uint32_t)value : 0;
}

/* A switchdev representor is named for the function that it stands for: pf0vf1, c1pf0sf2, pf0hpf. */
static bool is_representor(const char *netdev)
{
    char name[IF_NAMESIZE * 2];
    sysfs_read(folder_of(netdev).text, "phys_port_name", name, sizeof name);
    return fnmatch("?(c+([0-9]))pf[0-9]*", name, FNM_EXTMATCH) == 0;
}

/* A function also has IPoIB children and representors. */
static void list_own_netdevs(struct function_netdevs *own, const char *folder, const char *subfolder)
{
    struct listing netdevs;
    sysfs_list(folder, subfolder, &netdevs);
    for (size_t i = 0; i < netdevs.count && own->count < COUNT_OF(own->items); i++) {
        const char *netdev = netdevs.entries[i]->d_name;
        if (strlen(netdev) >= IF_NAMESIZE || is_representor(netdev))
            continue;
        uint32_t parent = netdev_number(netdev, "iflink");
        if (parent && parent != netdev_number(netdev, "ifindex"))
            continue;
        memcpy(own->items[own->count].name, netdev, strlen(netdev) + 1);
        own->items[own->count++].port_number = netdev_number(netdev, "dev_port") + 1;
    }
    sysfs_list_free(&netdevs);
    own->is_listed = true;
}

static bool read_mac(const char *netdev, uint8_t mac[6])
{
    char address[32];
    sysfs_read(folder_of(netdev).text, "address", address, sizeof address);
    return text_to_mac(address, mac);
}

enum gid_match { GID_TELLS_NOTHING, GID_IS_OWN, GID_IS_ANOTHERS };

/* A port's first GID is made of its netdev's MAC address: as an EUI-64 for RoCE, and as it is for iWARP. */
static enum gid_match compare_first_gid(const char *netdev, const char *port_folder)
{
    char text[64];
    uint8_t gid[16], mac[6];
    sysfs_read(port_folder, "gids/0", text, sizeof text);
    if (inet_pton(AF_INET6, text, gid) != 1 || !read_mac(netdev, mac))
        return GID_TELLS_NOTHING;
    const uint8_t eui[] = {mac[0] ^ 2, mac[1], mac[2], 0xff, 0xfe, mac[3], mac[4], mac[5]};
    if (!memcmp(gid + 8, eui, sizeof eui) || !memcmp(gid, mac, sizeof mac))
        return GID_IS_OWN;
    return gid[11] == 0xff && gid[12] == 0xfe ? GID_IS_ANOTHERS : GID_TELLS_NOTHING;
}

/* The GID table gives a netdev's name in its own namespace, which here may be another's. */
static void find_by_gid(const struct port_description *description, const char *port_folder,
                        char netdev[IF_NAMESIZE])
{
    char address[PCI_ADDRESS_SIZE] = "";
    sysfs_read(port_folder, "gid_attrs/ndevs/0", netdev, IF_NAMESIZE);
    sysfs_netdev_pci_address(netdev, address);
    /* The card's other function has its own RDMA device, unless this one has taken over its port. */
    bool is_ours = !strcmp(address, description->pci_address) ||
                   (pci_is_same_card(address, description->pci_address) && pci_use(address) == PCI_UNUSED);
    if (!(*address && is_ours) && compare_first_gid(netdev, port_folder) != GID_IS_OWN)
        *netdev = '\0';
}

struct bond_members netdev_bond_members(const char *bond, const char *driver)
{
    struct bond_members members = {0};
    char names[SYSFS_PATH_SIZE], *rest = names, its_driver[32];
    sysfs_read(folder_of(bond).text, "bonding/slaves", names, sizeof names);
    for (const char *name; members.count < MOST_BOND_MEMBERS && (name = strsep(&rest, " ")) && *name;) {
        sysfs_read_link(folder_of(name).text, "device/driver", its_driver, sizeof its_driver);
        if (strcmp(its_driver, driver) != 0)
            continue;
        TEXT_COPY(members.names[members.count], name);
        members.count++;
    }
    return members;
}

/* Where the driver has merged a bond's ports into one RDMA device, the other functions have none. */
static void follow_bond(struct port_description *description)
{
    char bond[IF_NAMESIZE];
    description->is_bond = sysfs_exists(folder_of(description->netdev).text, "bonding");
    if (description->is_bond ||
        sysfs_read_link(folder_of(description->netdev).text, "master", bond, sizeof bond))
        return;
    struct bond_members members = netdev_bond_members(bond, description->driver);
    for (size_t i = 0; i < members.count; i++)
        description->is_bond |= !sysfs_exists(folder_of(members.names[i]).text, "device/infiniband");
    if (description->is_bond)
        TEXT_COPY(description->netdev, bond);
}

bool netdev_describe(struct port_description *description, struct function_netdevs *netdevs)
{
    struct port_folders folders = description_folders(description);
    bool is_ethernet = description->technology == TECHNOLOGY_ETHERNET;
    char by_gid[IF_NAMESIZE] = "";
    if (description->is_software) {
        sysfs_read(folders.device, "parent", description->netdev, sizeof description->netdev);
        if (compare_first_gid(description->netdev, folders.port) == GID_IS_ANOTHERS)
            description->netdev[0] = '\0';
    } else if (description->is_uplink) {
        list_own_netdevs(netdevs, pci_folder(description->pci_address).text, "net");
    } else if (is_ethernet) {
        find_by_gid(description, folders.port, by_gid);
    }
    if (*by_gid && is_representor(by_gid))
        return false;
    if (!description->is_software && !netdevs->is_listed)
        list_own_netdevs(netdevs, folders.device, "device/net");
    for (size_t i = 0; i < netdevs->count && !*description->netdev; i++)
        if (netdevs->items[i].port_number == description_function_port(description))
            TEXT_COPY(description->netdev, netdevs->items[i].name);
    /* The GID table comes second, since it names a bond in place of its member. */
    if (!*description->netdev)
        TEXT_COPY(description->netdev, by_gid);
    if (is_ethernet && !description->is_software && *description->netdev)
        follow_bond(description);

    description->netdev_index = netdev_number(description->netdev, "ifindex");
    if (!description->netdev_index) {
        description->netdev[0] = '\0';
    } else if (is_ethernet) {
        description->has_mac = read_mac(description->netdev, description->mac);
        description->mtu = netdev_number(description->netdev, "mtu");
        sysfs_read(folder_of(description->netdev).text, "phys_port_name", description->wire,
                   sizeof description->wire);
    }
    /* Without a netdev, nothing shows that a further port is a wire. */
    return !is_ethernet || description->number == 1 || *description->netdev;
}

static enum merger find_merger_of(const char *netdev, const char *pci_address,
                                  const struct descriptions *descriptions)
{
    char master[IF_NAMESIZE], switch_id[64];
    bool is_in_bond = sysfs_exists(folder_of(netdev).text, "master/bonding");
    sysfs_read_link(folder_of(netdev).text, "master", master, sizeof master);
    sysfs_read(folder_of(netdev).text, "phys_switch_id", switch_id, sizeof switch_id);
    for (const struct port_description *other = descriptions->items;
         other < descriptions->items + descriptions->count; other++) {
        /* A multiport e-switch has no bond: one device has the vports of all the card's functions. If it
         * shows them as ports, this function's wire has a row of its own. */
        bool has_its_vports = *switch_id && !other->is_uplink &&
                              pci_is_same_card(pci_address, other->pci_address) &&
                              sysfs_exists(description_folders(other).device, "hw_counters");
        if (*other->device && (has_its_vports || !strcmp(other->netdev, netdev) ||
                               (other->is_bond && !strcmp(other->netdev, master))))
            return MERGER_DONE;
    }
    return is_in_bond ? MERGER_POSSIBLE : MERGER_NONE;
}

enum merger netdev_find_merger(const char *pci_address, const struct descriptions *descriptions)
{
    struct listing netdevs;
    enum merger merger = MERGER_NONE;
    sysfs_list(pci_folder(pci_address).text, "net", &netdevs);
    for (size_t i = 0; i < netdevs.count && merger == MERGER_NONE; i++)
        merger = find_merger_of(netdevs.entries[i]->d_name, pci_address, descriptions);
    sysfs_list_free(&netdevs);
    return merger;
}
