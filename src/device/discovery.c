#include "fabric-snmpd/device/discovery.h"

#include "fabric-snmpd/device/describe.h"
#include "fabric-snmpd/device/quarantine.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/heartbeat.h"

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

/* Two vports may lead to one netdev. */
static bool repeats_netdev(const struct descriptions *descriptions, size_t first,
                           const struct port_description *description)
{
    for (size_t i = first; i < descriptions->count && *description->netdev; i++)
        if (!strcmp(descriptions->items[i].netdev, description->netdev))
            return true;
    return false;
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
    if (!ports.count)
        add_undescribed(descriptions, device->device);
    for (size_t i = 0; i < ports.count; i++) {
        uint64_t number;
        struct port_description description = *device;
        if (!text_to_u64(ports.entries[i]->d_name, &number) || number < 1 || number > UINT8_MAX)
            continue;
        enum description_result result =
            description_read_port(&description, (uint8_t)number, &netdevs, settings);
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
    description_read_device(&device, name);
    struct port_folders folders = description_folders(&device);
    sysfs_read_link(folders.device, "device", parent, sizeof parent);
    bool may_be_bridge = text_starts_with(device.driver, "mlx5") && !device.is_host_vf &&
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

/* An XDR card shows a second device for subnet management, which has neither capability. */
static unsigned standing(const struct port_description *description)
{
    enum { SM_DISABLED = 0x400, CONNECTION_MANAGER = 0x10000 };
    return (description->capability_mask & CONNECTION_MANAGER ? 4U : 0U) |
           (description->capability_mask & SM_DISABLED ? 2U : 0U) | description->is_excluded;
}

/* Equal GUIDs alone prove nothing: unset ones and those of guests are often the same. */
static bool is_shadow_of(const struct port_description *description, const struct port_description *other)
{
    if (!*description->pci_address || strcmp(description->pci_address, other->pci_address) != 0 ||
        !strcmp(description->device, other->device))
        return false;
    if ((description->guid && description->guid == other->guid) || description->number == other->number)
        return standing(other) > standing(description) ||
               (standing(other) == standing(description) && other < description);
    return description->technology == TECHNOLOGY_INFINIBAND && !standing(description) && standing(other);
}

static void drop_shadows(struct discovery *discovery)
{
    struct descriptions *descriptions = &discovery->descriptions;
    for (size_t i = descriptions->count; i-- > 0;) {
        struct port_description *description = &descriptions->items[i];
        size_t other = 0;
        while (other < descriptions->count && !is_shadow_of(description, &descriptions->items[other]))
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

static void tell_twins_apart(struct descriptions *descriptions)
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
        drop_shadows(discovery);
        tell_twins_apart(&discovery->descriptions);
        pci_cards_refresh(&discovery->cards);
        discovery->signature = signature;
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
    free(discovery->cards.addresses);
}
