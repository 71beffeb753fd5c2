#include "fabric-snmpd/host/discovery.h"

#include "quarantine.h"

#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdio.h>
#include <string.h>

enum { SWEEPS_BETWEEN_SEARCHES = 10 };

static void add_undescribed(struct descriptions *descriptions, const char *device)
{
    struct port_description *description = descriptions_add(descriptions);
    memcpy(description->device, device, strnlen(device, sizeof description->device - 1));
}

void discovery_add_device(struct discovery *discovery, const char *device, const struct settings *settings)
{
    struct descriptions *descriptions = &discovery->descriptions;
    char folder[SYSFS_PATH_SIZE], parent[DEVICE_NAME_SIZE];
    snprintf(folder, sizeof folder, SYSFS_RDMA "/%.63s", device);
    if (!settings->include_vfs && sysfs_exists(folder, "device/physfn")) {
        discovery->skipped_vfs++;
        return;
    }
    sysfs_read_link(folder, "device", parent, sizeof parent);
    if (strstr(parent, ".sf.") || sysfs_exists(folder, "device/sfnum"))
        return;

    struct listing ports;
    sysfs_list(folder, "ports", &ports);
    if (!ports.count)
        add_undescribed(descriptions, device);
    for (size_t i = 0; i < ports.count; i++) {
        uint64_t number;
        struct port_description description;
        if (text_to_u64(ports.entries[i]->d_name, &number) && number >= 1 && number <= UINT8_MAX &&
            description_read(&description, device, (uint8_t)number, settings))
            *descriptions_add(descriptions) = description;
    }
    sysfs_list_free(&ports);
}

/* An XDR card shows a second device for subnet management, which has neither capability. */
static unsigned standing(const struct port_description *description)
{
    enum { SM_DISABLED = 0x400, CONNECTION_MANAGER = 0x10000 };
    return (description->capability_mask & CONNECTION_MANAGER ? 4U : 0U) |
           (description->capability_mask & SM_DISABLED ? 2U : 0U) | description->is_excluded;
}

static bool is_shadow_of(const struct port_description *description, const struct port_description *other)
{
    if (!*description->key || !strcmp(description->device, other->device))
        return false;
    if ((description->guid && description->guid == other->guid) || !strcmp(description->key, other->key))
        return standing(other) > standing(description) ||
               (standing(other) == standing(description) && other < description);
    return description->technology == TECHNOLOGY_INFINIBAND && *description->pci_address &&
           !standing(description) && standing(other) && !strcmp(description->pci_address, other->pci_address);
}

static void drop_shadows(struct descriptions *descriptions)
{
    for (size_t i = descriptions->count; i-- > 0;) {
        struct port_description *description = &descriptions->items[i];
        for (size_t other = 0; other < descriptions->count; other++) {
            if (is_shadow_of(description, &descriptions->items[other])) {
                memmove(description, description + 1, (--descriptions->count - i) * sizeof *description);
                break;
            }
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
        discovery->descriptions.count = discovery->skipped_vfs = 0;
        for (size_t i = 0; i < devices.count; i++) {
            const char *device = devices.entries[i]->d_name;
            heartbeat_working_on(device);
            if (quarantine_holds(device))
                add_undescribed(&discovery->descriptions, device);
            else
                discovery_add_device(discovery, device, settings);
        }
        heartbeat_working_on("");
        drop_shadows(&discovery->descriptions);
        discovery->signature = signature;
        /* A new device gets its ports and its netdev a moment after its name. */
        discovery->sweeps_left = has_changed ? 0 : SWEEPS_BETWEEN_SEARCHES;
    }
    sysfs_list_free(&devices);
    return is_due;
}
