#include "lldp_source.h"

#include "fabric-snmpd/device/lldp_socket.h"

#include <errno.h>
#include <string.h>

struct round {
    struct port_list *list;
    int64_t now_ms;
};

/* A bond has several far ends, and what a VF hears is its host. */
static bool may_have_far_end(const struct port *port, const struct settings *settings)
{
    const struct port_description *description = &port->description;
    return description->technology == TECHNOLOGY_ETHERNET && !description->is_bond && !description->is_vf &&
           !settings->no_far_end;
}

/* The card's own switch may hand back what lldpd has sent on another function, or the firmware on this one.
 */
static bool is_from_this_node(const struct port_list *list, const struct lldp_frame *frame)
{
    for (const struct port *port = list->ports; port < list->ports + list->count; port++)
        if (port->description.has_mac && (!memcmp(port->description.mac, frame->source, ETH_ALEN) ||
                                          !memcmp(port->description.mac, frame->chassis_mac, ETH_ALEN)))
            return true;
    return false;
}

/* The new cable has been up for a while by now, and errors that it has had must not be forgotten. */
static void end_old_findings(struct link *link)
{
    if (!link->tally.errors)
        link_end_cable_findings(link);
}

static void take(uint32_t netdev_index, const struct lldp_frame *frame, void *context)
{
    const struct round *round = context;
    for (struct port *port = round->list->ports; port < round->list->ports + round->list->count; port++)
        if (port->description.netdev_index == netdev_index && port->access.lldp.takes_frames &&
            !is_from_this_node(round->list, frame) && lldp_neighbour_take(&port->lldp, frame, round->now_ms))
            end_old_findings(&port->link);
}

/* A bounce between two sweeps may show only in the netdev's count. */
static int64_t link_id(const struct port *port)
{
    return port->link.changed_ms + (int64_t)(uint32_t)port->carrier_downs;
}

/* The kernel forgets that we listen when a netdev leaves, which takes its link down. */
static void listen_to(struct port *port, struct fault *fault)
{
    struct lldp_access *access = &port->access.lldp;
    const struct port_description *description = &port->description;
    if (access->link_id == link_id(port) && access->netdev_index == description->netdev_index)
        return;
    int error = lldp_socket_listen(description->netdev_index);
    *access = (struct lldp_access){link_id(port), description->netdev_index,
                                   .has_failed = error && error != -ENODEV};
    if (access->has_failed)
        fault_raise(fault, "cannot listen for LLDP: %s; Ethernet ports get no far end%s", strerror(-error),
                    error == -EPERM || error == -EAFNOSUPPORT ? " without CAP_NET_RAW and AF_PACKET" : "");
    else
        fault_clear(fault, "listening for LLDP again");
}

static void prepare(struct port *port, struct fault *fault, int64_t now_ms)
{
    struct lldp_access *access = &port->access.lldp;
    bool is_up = port->link.status.state == LINK_ACTIVE && !port->link.missing_since_ms &&
                 port->description.netdev_index;
    /* If it went down and came up since the last sweep, the frames that wait may be another cable's. */
    bool has_bounced = access->was_up && port->lldp.link_id != link_id(port);
    bool is_listening = is_up && lldp_socket_is_wanted();
    if (is_listening)
        listen_to(port, fault);
    access->was_up = is_up;
    access->takes_frames = is_listening && !has_bounced;
    lldp_neighbour_follow_link(&port->lldp, link_id(port), is_up, now_ms);
}

void lldp_source_read(struct port_list *list, const struct settings *settings, struct fault *fault,
                      int64_t now_ms)
{
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        if (may_have_far_end(port, settings)) {
            prepare(port, fault, now_ms);
        } else {
            port->lldp = (struct lldp_neighbour){0};
            port->access.lldp = (struct lldp_access){0};
        }
    }
    lldp_socket_read(take, &(struct round){list, now_ms});
}
