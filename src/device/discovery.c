#include "fabric-snmpd/device/discovery.h"

#include "fabric-snmpd/device/describe.h"
#include "fabric-snmpd/device/quarantine.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/kept_files.h"

#include <stdlib.h>
#include <string.h>

/* An Ethernet port's netdev can change unannounced. Any other port mostly changes with its link, which starts
 * a search. */
static unsigned sweeps_between_searches(const struct discovery *discovery, const struct settings *settings)
{
    enum { FEWEST = 10, MOST = 40, LONGEST_MS = 120000 };
    const struct descriptions *descriptions = &discovery->descriptions;
    bool is_simple = descriptions->count && !discovery->omitted_count;
    for (size_t i = 0; i < descriptions->count; i++) {
        const struct port_description *port = &descriptions->items[i];
        is_simple &= port->is_excluded || (port->technology && port->technology != TECHNOLOGY_ETHERNET);
    }
    return is_simple ? (unsigned)MAX(FEWEST, MIN(MOST, LONGEST_MS / settings->ports_interval_ms)) : FEWEST;
}

static void add_undescribed(struct descriptions *descriptions, const char *device)
{
    struct port_description *description = descriptions_add(descriptions);
    memcpy(description->device, device, strnlen(device, sizeof description->device - 1));
}

static void omit(struct discovery *discovery, const char *device, enum omission why)
{
    discovery->omitted = array_grow(discovery->omitted, discovery->omitted_count,
                                    &discovery->omitted_capacity, sizeof *discovery->omitted);
    struct omitted_device *omitted = &discovery->omitted[discovery->omitted_count++];
    TEXT_COPY(omitted->name, device);
    omitted->why = why;
}

/* Two ports of a device may lead to one netdev, as those of a bond do. */
static bool repeats_netdev(const struct descriptions *descriptions, size_t first,
                           const struct port_description *description)
{
    for (size_t i = first; i < descriptions->count && *description->netdev; i++)
        if (!strcmp(descriptions->items[i].netdev, description->netdev))
            return true;
    return false;
}

/* In that mode the function's counters are the device's, and no port has a table of GIDs. */
static bool is_in_switchdev_mode(const struct port_description *device, size_t port_count)
{
    if (port_count < 2 || !*device->pci_address || !description_driver(device)->has_switchdev_ports)
        return false;
    struct port_folders folders = description_folders(device);
    char layer[32];
    sysfs_read(folders.device, "ports/1/link_layer", layer, sizeof layer);
    return !strcasecmp(layer, "Ethernet") &&
           (sysfs_exists(folders.device, "hw_counters") || !sysfs_exists(folders.device, "ports/1/gids/0"));
}

static bool is_physical_function_of(const char *address, const char *driver)
{
    char its_driver[32];
    sysfs_read_link(pci_folder(address).text, "driver", its_driver, sizeof its_driver);
    return !strcmp(its_driver, driver) && !sysfs_exists(pci_folder(address).text, "physfn");
}

/*
 * Nothing in sysfs says which of a switchdev device's ports is an uplink, so the wires are found by their PCI
 * functions. A multiport e-switch has those of the card's next functions too, which then have no RDMA device.
 * Each function takes a port for itself, one for each possible VF, and one for its uplink. If too few ports
 * are left for that, the function has merely lost its device.
 */
static void add_uplinks(struct descriptions *descriptions, const struct port_description *device,
                        size_t port_count, const struct settings *settings)
{
    unsigned first = pci_function_number(device->pci_address);
    size_t ports_taken = 0;
    for (unsigned function = first; function < PCI_FUNCTIONS; function++) {
        struct port_description wire = *device;
        wire.is_uplink = true;
        pci_sibling(device->pci_address, function, wire.pci_address);
        if (function > first && !is_physical_function_of(wire.pci_address, device->driver))
            continue;
        ports_taken += pci_vf_limit(wire.pci_address) + 2;
        if (function > first && (ports_taken > port_count || pci_use(wire.pci_address) != PCI_UNUSED))
            return;
        enum description_result result =
            describe_port(&wire, (uint8_t)(function - first + 1), &(struct function_netdevs){0}, settings);
        /* The first row stands for every member of a bond. */
        if (result == PORT_DESCRIBED && (function == first || !wire.is_bond))
            *descriptions_add(descriptions) = wire;
    }
}

static void add_ports(struct discovery *discovery, const struct port_description *device,
                      const struct settings *settings)
{
    struct descriptions *descriptions = &discovery->descriptions;
    struct function_netdevs netdevs = {0};
    struct listing ports;
    size_t first = descriptions->count;
    bool has_row = false;
    enum omission why = OMITTED_NO_WIRE;
    sysfs_list(description_folders(device).device, "ports", &ports);
    if (is_in_switchdev_mode(device, ports.count)) {
        add_uplinks(descriptions, device, ports.count, settings);
        sysfs_list_free(&ports);
        return;
    }
    if (!ports.count)
        add_undescribed(descriptions, device->device);
    for (size_t i = 0; i < ports.count; i++) {
        uint64_t number;
        struct port_description description = *device;
        if (!text_to_u64(ports.entries[i]->d_name, &number) || number < 1 || number > UINT8_MAX)
            continue;
        enum description_result result = describe_port(&description, (uint8_t)number, &netdevs, settings);
        if (result == PORT_DESCRIBED && !repeats_netdev(descriptions, first, &description))
            *descriptions_add(descriptions) = description;
        has_row |= result == PORT_DESCRIBED && (description.technology || description.is_excluded);
        why = result == PORT_HAS_OTHER_LINK_LAYER ? OMITTED_LINK_LAYER : why;
    }
    sysfs_list_free(&ports);
    if (!has_row)
        omit(discovery, device->device, descriptions->count > first ? OMITTED_UNREADABLE : why);
}

void discovery_add_device(struct discovery *discovery, const char *name, const struct settings *settings)
{
    struct port_description device;
    char parent[DEVICE_NAME_SIZE];
    describe_device(&device, name);
    struct port_folders folders = description_folders(&device);
    sysfs_read_link(folders.device, "device", parent, sizeof parent);
    bool may_be_bridge = description_driver(&device)->may_manage_nvswitch && !device.is_host_vf &&
                         !port_rules_find(&settings->excluded, name, device.pci_address);
    if (device.is_host_vf && !settings->include_vfs)
        omit(discovery, name, OMITTED_VF);
    else if (strstr(parent, ".sf.") || sysfs_exists(folders.device, "device/sfnum"))
        omit(discovery, name, OMITTED_SUBFUNCTION);
    else if (may_be_bridge && pci_is_nvswitch_bridge(device.pci_address))
        omit(discovery, name, OMITTED_BRIDGE);
    else
        add_ports(discovery, &device, settings);
}

/* Of two devices for one port, the one with the higher rank is served. An XDR card shows a second device for
 * subnet management, which has neither capability. A second device for raw Ethernet lacks its driver's sign.
 */
static unsigned rank(const struct port_description *description)
{
    enum { SM_DISABLED = 0x400, CONNECTION_MANAGER = 0x10000 };
    return (description->has_drivers_sign ? 8U : 0U) |
           (description->capability_mask & CONNECTION_MANAGER ? 4U : 0U) |
           (description->capability_mask & SM_DISABLED ? 2U : 0U) | description->is_excluded;
}

/* Equal GUIDs alone prove nothing: unset ones and those of guests are often the same. */
static bool is_duplicate_of(const struct port_description *description, const struct port_description *other)
{
    if (!*description->pci_address || strcmp(description->pci_address, other->pci_address) != 0 ||
        !strcmp(description->device, other->device))
        return false;
    if ((description->guid && description->guid == other->guid) || description->number == other->number)
        return rank(other) > rank(description) || (rank(other) == rank(description) && other < description);
    return description->technology == TECHNOLOGY_INFINIBAND && !rank(description) && rank(other);
}

static void drop_duplicates(struct discovery *discovery)
{
    struct descriptions *descriptions = &discovery->descriptions;
    for (size_t i = descriptions->count; i-- > 0;) {
        struct port_description *description = &descriptions->items[i];
        size_t other = 0;
        while (other < descriptions->count && !is_duplicate_of(description, &descriptions->items[other]))
            other++;
        if (other == descriptions->count)
            continue;
        if (description->number == 1)
            omit(discovery, description->device, OMITTED_DUPLICATE);
        memmove(description, description + 1, (--descriptions->count - i) * sizeof *description);
    }
}

/* A Socket Direct card has a function on each socket for one Ethernet port, and each shows that port's
 * counters. */
static bool is_on_the_wire_of(const struct port_description *description,
                              const struct port_description *other)
{
    return *description->wire && *description->system_guid && !description->is_vf && !other->is_vf &&
           !strcmp(description->wire, other->wire) && !strcmp(description->system_guid, other->system_guid) &&
           !pci_is_same_card(description->pci_address, other->pci_address);
}

static void settle_shared_keys_and_wires(struct descriptions *descriptions)
{
    for (struct port_description *description = descriptions->items;
         description < descriptions->items + descriptions->count; description++) {
        for (const struct port_description *other = descriptions->items; other < description; other++) {
            if (*description->key && !strcmp(description->key, other->key))
                TEXT_COPY(description->key, description->name);
            if (!*description->counted_at && is_on_the_wire_of(description, other))
                TEXT_COPY(description->counted_at, other->name);
        }
    }
}

/* A Slingshot card registers no RDMA device. It is named as its own driver names it, or else by its address.
 */
static void omit_slingshot(struct discovery *discovery, const struct settings *settings)
{
    enum { CASSINI_1 = 0x17db0501, CASSINI_2 = 0x15900371 };
    const struct pci_cards *cards = &discovery->cards;
    struct listing devices;
    sysfs_list("/sys/class/cxi", ".", &devices);
    for (size_t i = 0; i < devices.count; i++)
        if (!port_rules_find(&settings->excluded, devices.entries[i]->d_name, ""))
            omit(discovery, devices.entries[i]->d_name, OMITTED_SLINGSHOT);
    for (size_t i = 0; i < cards->count && !devices.count; i++) {
        const struct pci_function *function = &cards->functions[i];
        if ((function->id == CASSINI_1 || function->id == CASSINI_2) &&
            !port_rules_find(&settings->excluded, "", function->address))
            omit(discovery, function->address, OMITTED_SLINGSHOT);
    }
    sysfs_list_free(&devices);
}

/* It changes when a path in sysfs that a sweep reads may have come to mean another device or netdev. */
static uint64_t hash_paths(const struct discovery *discovery)
{
    uint64_t hash = discovery->signature;
    for (size_t i = 0; i < discovery->descriptions.count; i++) {
        const struct port_description *description = &discovery->descriptions.items[i];
        hash = hash_text(hash_text(hash + description->netdev_index, description->netdev),
                         description->node_guid);
    }
    return hash;
}

bool discovery_refresh(struct discovery *discovery, const struct settings *settings)
{
    struct listing devices;
    int error = sysfs_list(SYSFS_RDMA, ".", &devices);
    if (error) {
        fault_raise(&discovery->fault, "cannot list " SYSFS_RDMA ": %s", sysfs_error(error));
        return false;
    }
    fault_clear(&discovery->fault, SYSFS_RDMA " is readable again");

    /* A device that is registered anew has a new inode. */
    uint64_t signature = 0;
    for (size_t i = 0; i < devices.count; i++)
        signature = hash_text(signature + devices.entries[i]->d_ino, devices.entries[i]->d_name);
    bool has_changed = signature != discovery->signature;
    bool is_due = has_changed || discovery->sweeps_left-- == 0;
    if (is_due) {
        uint64_t paths = hash_paths(discovery);
        discovery->descriptions.count = discovery->omitted_count = 0;
        for (size_t i = 0; i < devices.count; i++) {
            const char *device = devices.entries[i]->d_name;
            heartbeat_working_on(device);
            if (quarantine_holds(device))
                add_undescribed(&discovery->descriptions, device);
            else
                discovery_add_device(discovery, device, settings);
        }
        heartbeat_working_on("");
        drop_duplicates(discovery);
        settle_shared_keys_and_wires(&discovery->descriptions);
        pci_cards_refresh(&discovery->cards);
        omit_slingshot(discovery, settings);
        discovery->signature = signature;
        if (hash_paths(discovery) != paths)
            kept_files_close();
        /* A new device gets its ports and its netdev a moment after its name. */
        discovery->sweeps_left = has_changed ? 0 : sweeps_between_searches(discovery, settings);
    }
    sysfs_list_free(&devices);
    return is_due;
}

void discovery_free(struct discovery *discovery)
{
    free(discovery->descriptions.items);
    free(discovery->omitted);
    free(discovery->cards.functions);
}

static void append_count(char *text, size_t size, size_t count, const char *one, const char *remark)
{
    if (count)
        text_append(text, size, "%s%zu %s%s%s", *text ? ", " : "", count, one, count == 1 ? "" : "s", remark);
}

void discovery_describe_omitted(const struct discovery *discovery, bool with_virtual, char *text, size_t size)
{
    static const char *const reasons[] = {
        [OMITTED_BRIDGE] = "manages an NVSwitch",
        [OMITTED_LINK_LAYER] = "neither InfiniBand nor Ethernet",
        [OMITTED_NO_WIRE] = "has no port with a wire",
        [OMITTED_UNREADABLE] = "its ports cannot be read",
        [OMITTED_DUPLICATE] = "repeats another device's port",
        [OMITTED_SLINGSHOT] = "Slingshot",
    };
    size_t vfs = 0, subfunctions = 0;
    *text = '\0';
    for (const struct omitted_device *device = discovery->omitted;
         device < discovery->omitted + discovery->omitted_count; device++) {
        vfs += device->why == OMITTED_VF;
        subfunctions += device->why == OMITTED_SUBFUNCTION;
        bool shares_reason =
            device + 1 < discovery->omitted + discovery->omitted_count && device[1].why == device->why;
        if (reasons[device->why])
            text_append(text, size, "%s%s", *text ? ", " : "", device->name);
        if (reasons[device->why] && !shares_reason)
            text_append(text, size, " (%s)", reasons[device->why]);
    }
    append_count(text, size, with_virtual ? vfs : 0, "VF", " (see --include-vfs)");
    append_count(text, size, with_virtual ? subfunctions : 0, "subfunction", "");
}

static bool matches_a_function(const struct port_rule *rule)
{
    struct listing functions;
    bool is_found = false;
    sysfs_list(SYSFS_PCI, ".", &functions);
    for (size_t i = 0; i < functions.count && !is_found; i++) {
        /* An AMD port that has no RDMA device is named for its function. */
        char name[PORT_NAME_SIZE];
        TEXT_FORMAT(name, "%s/1", functions.entries[i]->d_name);
        is_found = port_rule_matches(rule, name, functions.entries[i]->d_name);
    }
    sysfs_list_free(&functions);
    return is_found;
}

bool discovery_has_match(const struct discovery *discovery, const struct port_rule *rule)
{
    for (size_t i = 0; i < discovery->descriptions.count; i++)
        if (port_rule_matches(rule, discovery->descriptions.items[i].name,
                              discovery->descriptions.items[i].pci_address))
            return true;
    for (size_t i = 0; i < discovery->omitted_count; i++)
        if (port_rule_matches(rule, discovery->omitted[i].name, ""))
            return true;
    return strchr(rule->glob, ':') && matches_a_function(rule);
}
