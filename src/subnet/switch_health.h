/* The verdicts on a switch's ports and on a subnet. No I/O. */
#pragma once

#include "names.h"

#include "fabric-snmpd/link/reason.h"

struct judge {
    const struct topology *topology;
    const struct guid_file *map;
    const struct settings *settings;
    int64_t now_ms;
};

/* Whether its host has come up in the last 3 minutes, during which its rate and its errors do not count. */
static inline bool switch_port_is_settling(const struct switch_port *port, int64_t now_ms)
{
    return !switch_port_is_trunk(port) && port->link.oper_changed_ms &&
           now_ms - port->link.oper_changed_ms < 3 * MINUTE_MS;
}

/* `far` is NULL if the far end is not known. */
void switch_port_judge(const struct judge *judge, const struct ib_switch *sw, const struct switch_port *port,
                       struct verdict *verdict);
struct reason switch_port_reason(const struct ib_switch *sw, const struct switch_port *port,
                                 const struct verdict *verdict, const struct far_names *far);

/* A link has the worse verdict of its ends. Returns whether this end is the one that speaks for it. */
bool switch_port_leads(const struct topology *topology, const struct ib_switch *sw,
                       const struct switch_port *port);

enum reach switch_reach(const struct ib_switch *sw);

/* Of a verdict that has only this finding. `sw` is NULL for a subnet's. */
struct reason finding_reason(struct finding finding, const struct ib_switch *sw);

struct subnet_census {
    uint32_t switches, dead, out_of_reach, unread, ports;
    const struct ib_switch *duplicate_seen_from;
    const struct switch_port *duplicate;
};

struct subnet_census subnet_count(const struct topology *topology, const struct subnet *subnet);

/* On whether it can be watched. Its switches and links have their own verdicts. */
struct finding subnet_judge(const struct judge *judge, const struct subnet *subnet,
                            const struct subnet_census *census);
