#include "link.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_MULTICAST_LID = 0xc000, STATE_ACTIVE_DEFER = 5 };
enum { FULL_PKEY = 0xffff, LIMITED_PKEY = 0x7fff, MOST_PKEYS = 512 };

/* Reads a file such as "4: ACTIVE". */
static int read_state(const char *folder, const char *file, unsigned highest, unsigned *state)
{
    char text[64];
    uint64_t number;
    int error = sysfs_read(folder, file, text, sizeof text);
    text[strcspn(text, ":")] = '\0';
    if (error || !text_to_u64(text, &number) || number < 1 || number > highest)
        return error ?: -EBADMSG;
    *state = (unsigned)number;
    return 0;
}

/* Reads "100 Gb/sec (4X EDR)". */
static void read_rate(const char *folder, struct link *link)
{
    char text[64];
    double rate;
    sysfs_read(folder, "rate", text, sizeof text);
    char *width = strchr(text, '(');
    if (width) {
        *width = '\0';
        unsigned long lanes = strtoul(width + 1, NULL, 10);
        link->lanes = lanes <= 12 ? (uint8_t)lanes : 0;
    }
    if (text_to_rate(text, 1e9, &rate) && rate < 1e15)
        link->rate_mbps = (uint32_t)(rate / 1e6 + 0.5);
}

static uint32_t read_lid(const char *folder, const char *file)
{
    uint64_t lid;
    return sysfs_read_u64(folder, file, &lid) == 0 && lid != PERMISSIVE_LID && lid < 1 << 24 ? (uint32_t)lid
                                                                                             : 0;
}

/* The RDMA device rounds an Ethernet speed to one of InfiniBand's, and its width means nothing. */
static void read_ethernet(const struct site *site, const char *folder, struct link *link)
{
    uint64_t number;
    if (sysfs_read_netdev(site->netdev, "carrier_down_count", &number) == 0)
        link->carrier_downs = number + 1;
    link->has_been_up = sysfs_read_netdev(site->netdev, "carrier_up_count", &number) == 0 && number;
    if (link->state != LINK_ACTIVE) {
        /* RoCE drivers say Disabled for any loss of carrier. Only the netdev tells what the operator meant.
         */
        bool is_disabled = sysfs_read_netdev(site->netdev, "flags", &number) == 0 && !(number & IFF_UP);
        link->physical_state = is_disabled ? PHYSICAL_DISABLED : PHYSICAL_POLLING;
        return;
    }
    int error = sysfs_read_netdev(site->netdev, "speed", &number);
    if (error == -ENOENT)
        read_rate(folder, link);
    else if (!error && number < INT32_MAX)
        link->rate_mbps = (uint32_t)number;
    link->lanes = 0;
}

struct link link_read(struct port *port, struct tick tick)
{
    struct port_session *session = &port->session;
    struct link link = {0};
    if (!backoff_due(&session->state_backoff, tick.scheduled_ms))
        return link;
    struct site_folders folders = site_folders(&port->site);
    unsigned state;
    int error = read_state(folders.port, "state", STATE_ACTIVE_DEFER, &state);
    if (error) {
        fault_raise(&session->state_fault, "%s: cannot read its state in sysfs: %s", port->site.name,
                    sysfs_error(error));
        tick_back_off(tick, &session->state_backoff);
        return link;
    }
    fault_clear(&session->state_fault, "%s: its state is readable again", port->site.name);
    backoff_reset(&session->state_backoff);

    link.state = MIN(state, LINK_ACTIVE);
    if (read_state(folders.port, "phys_state", 15, &state) == 0)
        link.physical_state = (uint8_t)state;
    if (port->site.technology == TECHNOLOGY_ETHERNET) {
        read_ethernet(&port->site, folders.port, &link);
        return link;
    }
    /* Without a link the file holds a default. */
    if (link.state > LINK_DOWN)
        read_rate(folders.port, &link);
    link.lid = read_lid(folders.port, "lid");
    link.sm_lid = read_lid(folders.port, "sm_lid");
    return link;
}

/* Two limited members cannot talk, and hfi1 silently drops the limited key when it has the full one. */
static uint16_t find_pkey_index(const char *folder)
{
    int limited = -1;
    for (int index = 0; index < MOST_PKEYS; index++) {
        char file[32];
        uint64_t pkey;
        snprintf(file, sizeof file, "pkeys/%d", index);
        int error = sysfs_read_u64(folder, file, &pkey);
        if (error == -ENOENT)
            break;
        if (!error && pkey == FULL_PKEY)
            return (uint16_t)index;
        if (!error && pkey == LIMITED_PKEY && limited < 0)
            limited = index;
    }
    return (uint16_t)MAX(limited, 0);
}

bool link_find_pma(struct port *port, struct pma_target *target)
{
    struct port_session *session = &port->session;
    bool is_omni_path = port->site.technology == TECHNOLOGY_OMNI_PATH;
    bool has_lid = port->link.state == LINK_ACTIVE && port->link.lid && port->link.lid < FIRST_MULTICAST_LID;
    if (!has_lid && !is_omni_path)
        return false;
    /* An HFI's full key comes and goes, and its table is in memory. An HCA's is a firmware query a key. */
    if (is_omni_path || !session->knows_pkey) {
        struct site_folders folders = site_folders(&port->site);
        uint64_t level;
        session->pkey_index = find_pkey_index(folders.port);
        session->service_level = sysfs_read_u64(folders.port, "sm_sl", &level) ? 0 : (uint8_t)level;
        session->knows_pkey = true;
    }
    target->lid = has_lid ? (uint16_t)port->link.lid : PERMISSIVE_LID;
    target->pkey_index = session->pkey_index;
    target->service_level = is_omni_path ? session->service_level : 0;
    return true;
}
