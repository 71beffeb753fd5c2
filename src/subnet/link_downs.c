#include "fabric-snmpd/subnet/link_downs.h"

/* A host's boot drops its link for the firmware, for PXE and for the driver. Link-downs that are less than
 * the first apart, and within the second of an absence, are one outage. */
#define GAP_MS (2 * MINUTE_MS)
#define BOOT_MS (10 * MINUTE_MS)
enum { MOST_ABSENCES_IN_A_BOOT = 3 };

void link_downs_note(struct switch_port *port, uint64_t count, int64_t now_ms)
{
    struct unjudged_downs *downs = &port->downs;
    downs->first_ms = downs->first_ms ?: now_ms;
    downs->last_ms = now_ms;
    downs->newest = (uint16_t)MIN(count, (uint64_t)UINT16_MAX - downs->count);
    downs->count += downs->newest;
}

void link_downs_note_return(struct switch_port *port, int64_t now_ms)
{
    struct unjudged_downs *downs = &port->downs;
    port->returned_ms = now_ms;
    downs->first_ms = downs->first_ms ?: now_ms;
    if (!downs->absences || downs->absences >= MOST_ABSENCES_IN_A_BOOT)
        link_add_events(&port->link, WATCH_OUTAGES, !switch_is_restarting(port->sw, now_ms), now_ms);
    downs->absences = MIN(downs->absences + 1, MOST_ABSENCES_IN_A_BOOT);
}

void link_downs_excuse_newest(struct switch_port *port)
{
    port->downs.count -= MIN(port->downs.newest, port->downs.count);
    port->downs.newest = 0;
}

static void settle(struct switch_port *port, bool are_flaps, int64_t now_ms)
{
    link_add_events(&port->link, WATCH_FLAPS, are_flaps ? port->downs.count : 0, now_ms);
    link_add_events(&port->link, WATCH_DAILY_FLAPS,
                    are_flaps && switch_port_is_trunk(port) ? port->downs.count : 0, now_ms);
    port->downs = (struct unjudged_downs){.last_ms = port->downs.last_ms};
}

/* While the link is down, it cannot be told whether that is an absence. But one may keep going
 * down and never be seen active. */
static void judge_host(struct switch_port *port, int64_t now_ms)
{
    const struct unjudged_downs *downs = &port->downs;
    int64_t returned_ms = downs->absences ? port->returned_ms : 0;
    if (downs->last_ms - MAX(downs->first_ms, returned_ms) >= BOOT_MS &&
        port->link.status.state != LINK_ACTIVE)
        settle(port, true, now_ms);
    else if (port->link.status.state == LINK_ACTIVE &&
             (now_ms - MAX(downs->last_ms, returned_ms) >= GAP_MS ||
              now_ms - MAX(downs->first_ms, returned_ms) >= BOOT_MS))
        settle(port, !downs->absences, now_ms);
}

/* The far switch may have died since it was read in this sweep, so a link that is down waits for the next. */
static void judge_trunk(struct switch_port *port, int64_t now_ms)
{
    const struct fabric_switch *far = port->far_port->sw;
    if (far->was_cut_off || switch_is_restarting(far, now_ms))
        settle(port, false, now_ms);
    else if (far->presence == PRESENT && !port->now.has_gone_down)
        settle(port, true, now_ms);
}

void link_downs_judge(struct switch_port *port, int64_t now_ms)
{
    if (!port->downs.first_ms)
        return;
    if (switch_is_restarting(port->sw, now_ms))
        settle(port, false, now_ms);
    else if (!port->far_port)
        judge_host(port, now_ms);
    else
        judge_trunk(port, now_ms);
}
