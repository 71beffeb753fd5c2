#include "link_status.h"

#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/util/kept_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { STATE_ACTIVE_DEFER = 5 };

/* Of a text such as "4: ACTIVE". 0 if it is none. */
static unsigned parse_state(char *text, unsigned highest)
{
    uint64_t number;
    text[strcspn(text, ":")] = '\0';
    return text_to_u64(text, &number) && number <= highest ? (unsigned)number : 0;
}

static int read_state(const char *folder, const char *file, unsigned highest, unsigned *state)
{
    char text[64];
    int error = kept_files_read(folder, file, text, sizeof text);
    *state = parse_state(text, highest);
    return error ?: *state ? 0 : -EBADMSG;
}

/* An uplink is active while its netdev has a carrier. That cannot be read while the netdev is turned off. */
static int read_uplink_state(const char *netdev, unsigned *state)
{
    uint64_t carrier;
    int error = sysfs_read_netdev(netdev, "carrier", &carrier);
    *state = !error && carrier ? LINK_ACTIVE : LINK_DOWN;
    return error == -EINVAL ? 0 : error;
}

/* Of "100 Gb/sec (4X EDR)". */
static void parse_rate(char *text, struct link_status *status)
{
    double rate;
    char *width = strchr(text, '(');
    if (width) {
        *width = '\0';
        unsigned long lanes = strtoul(width + 1, NULL, 10);
        status->lanes = lanes <= 12 ? (uint8_t)lanes : 0;
    }
    if (text_to_rate(text, 1e9, &rate) && rate < 1e15)
        status->rate_mbps = (uint32_t)(rate / 1e6 + 0.5);
}

void link_status_read_rate(const struct port *port, struct link_status *status)
{
    char text[64];
    kept_files_read(description_folders(&port->description).port, "rate", text, sizeof text);
    parse_rate(text, status);
}

static uint32_t parse_lid(const char *text)
{
    uint64_t lid;
    return text_to_u64(text, &lid) && lid != PERMISSIVE_LID && lid < 1 << 24 ? (uint32_t)lid : 0;
}

static uint32_t read_lid(const char *folder, const char *file)
{
    char text[64];
    sysfs_read(folder, file, text, sizeof text);
    return parse_lid(text);
}

void link_status_narrow(struct link_status *status, uint8_t lanes)
{
    if (!lanes || !status->lanes)
        return;
    status->rate_mbps = status->rate_mbps / status->lanes * lanes;
    status->lanes = lanes;
}

bool link_status_read_state(struct port *port, struct tick tick, struct link_status *status)
{
    struct port_access *access = &port->access;
    if (!backoff_due(&access->state_backoff, tick.scheduled_ms))
        return false;
    struct port_folders folders = description_folders(&port->description);
    unsigned state;
    int error = port->description.is_uplink ? read_uplink_state(port->description.netdev, &state)
                                            : read_state(folders.port, "state", STATE_ACTIVE_DEFER, &state);
    if (error) {
        fault_raise(&access->state_fault, "%s: cannot read its state in sysfs: %s", port->description.name,
                    sysfs_error(error));
        tick_back_off(tick, &access->state_backoff);
        return false;
    }
    fault_clear(&access->state_fault, "%s: its state is readable again", port->description.name);
    backoff_reset(&access->state_backoff);

    status->state = MIN(state, LINK_ACTIVE);
    if (port->description.is_uplink)
        status->physical_state = state == LINK_ACTIVE ? PHYSICAL_LINK_UP : PHYSICAL_POLLING;
    else if (read_state(folders.port, "phys_state", 15, &state) == 0)
        status->physical_state = (uint8_t)state;
    return true;
}

struct link_reading link_status_read_with_lid(struct port *port, struct tick tick,
                                              UNUSED struct snapshot *nic)
{
    struct link_status status = {0};
    if (!link_status_read_state(port, tick, &status))
        return (struct link_reading){0};
    struct port_folders folders = description_folders(&port->description);
    /* Without a link the file holds a default. */
    if (status.state > LINK_DOWN)
        link_status_read_rate(port, &status);
    if (status.state != LINK_ACTIVE)
        port->working_lanes = 0;
    link_status_narrow(&status, port->working_lanes);
    status.lid = read_lid(folders.port, "lid");
    status.sm_lid = read_lid(folders.port, "sm_lid");
    return (struct link_reading){status, .when = tick_sampling(tick)};
}

bool link_status_is_unchanged(const struct port *port)
{
    const struct link_status *last = &port->link.status;
    if (port->link.technology == TECHNOLOGY_ETHERNET || last->state != LINK_ACTIVE ||
        fault_active(&port->access.state_fault))
        return false;
    struct port_folders folders = description_folders(&port->description);
    struct link_status status = {0};
    char state[64], lid[64], rate[64];
    if (kept_files_read(folders.port, "state", state, sizeof state) ||
        kept_files_read(folders.port, "lid", lid, sizeof lid) ||
        kept_files_read(folders.port, "rate", rate, sizeof rate))
        return false;
    parse_rate(rate, &status);
    link_status_narrow(&status, port->working_lanes);
    return parse_state(state, LINK_ACTIVE) == last->state && parse_lid(lid) == last->lid &&
           status.rate_mbps == last->rate_mbps && status.lanes == last->lanes;
}
