#include "discovery.h"

#include "quarantine.h"

#include "fabric-snmpd/util/heartbeat.h"

#include <stdio.h>
#include <string.h>

enum { SWEEPS_BETWEEN_SEARCHES = 10 };

static void add_undescribed(struct sites *sites, const char *device)
{
    struct site *site = sites_add(sites);
    memcpy(site->device, device, strnlen(device, sizeof site->device - 1));
}

void discovery_add_device(struct sites *sites, const char *device, const struct settings *settings)
{
    char folder[SYSFS_PATH_SIZE], parent[DEVICE_NAME_SIZE];
    snprintf(folder, sizeof folder, SYSFS_RDMA "/%.63s", device);
    if (!settings->include_vfs && sysfs_exists(folder, "device/physfn"))
        return;
    sysfs_read_link(folder, "device", parent, sizeof parent);
    if (strstr(parent, ".sf.") || sysfs_exists(folder, "device/sfnum"))
        return;

    struct listing ports;
    sysfs_list(folder, "ports", &ports);
    if (!ports.count)
        add_undescribed(sites, device);
    for (size_t i = 0; i < ports.count; i++) {
        uint64_t number;
        struct site site;
        if (text_to_u64(ports.entries[i]->d_name, &number) && number >= 1 && number <= UINT8_MAX &&
            site_describe(&site, device, (uint8_t)number, settings))
            *sites_add(sites) = site;
    }
    sysfs_list_free(&ports);
}

/* An XDR card shows a second device for subnet management, which has neither capability. */
static unsigned standing(const struct site *site)
{
    enum { SM_DISABLED = 0x400, CONNECTION_MANAGER = 0x10000 };
    return (site->capability_mask & CONNECTION_MANAGER ? 4U : 0U) |
           (site->capability_mask & SM_DISABLED ? 2U : 0U) | site->is_excluded;
}

static bool is_shadow_of(const struct site *site, const struct site *other)
{
    if (!*site->key || !strcmp(site->device, other->device))
        return false;
    if ((site->guid && site->guid == other->guid) || !strcmp(site->key, other->key))
        return standing(other) > standing(site) || (standing(other) == standing(site) && other < site);
    return site->technology == TECHNOLOGY_INFINIBAND && *site->pci_address && !standing(site) &&
           standing(other) && !strcmp(site->pci_address, other->pci_address);
}

static void drop_shadows(struct sites *sites)
{
    for (size_t i = sites->count; i-- > 0;) {
        struct site *site = &sites->items[i];
        for (size_t other = 0; other < sites->count; other++) {
            if (is_shadow_of(site, &sites->items[other])) {
                memmove(site, site + 1, (--sites->count - i) * sizeof *site);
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
        discovery->sites.count = 0;
        for (size_t i = 0; i < devices.count; i++) {
            const char *device = devices.entries[i]->d_name;
            heartbeat_working_on(device);
            if (quarantine_holds(device))
                add_undescribed(&discovery->sites, device);
            else
                discovery_add_device(&discovery->sites, device, settings);
        }
        heartbeat_working_on("");
        drop_shadows(&discovery->sites);
        discovery->signature = signature;
        /* A new device gets its ports and its netdev a moment after its name. */
        discovery->sweeps_left = has_changed ? 0 : SWEEPS_BETWEEN_SEARCHES;
    }
    sysfs_list_free(&devices);
    return is_due;
}
