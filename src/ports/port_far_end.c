#include "port_far_end.h"

#include "source.h"

#include "fabric-snmpd/util/hash.h"

static void name_by_lldp(struct port *port)
{
    const struct lldp_sender *sender = &port->lldp.far;
    struct served_far_end *far = &port->far;
    far->cabling = UINT64_C(1) + port->lldp.recablings;
    far->node = (struct far_end){.kind = sender->kind};
    far_end_name_by_texts(&far->names, sender->name, sender->port);
}

static void name_by_mad(struct port *port, const struct guid_file *map)
{
    const struct far_end *node = &port->neighbour.node;
    struct served_far_end *far = &port->far;
    /* An Omni-Path neighbour's description is never read, and no context serves it. */
    bool is_omni_path = port->link.technology == TECHNOLOGY_OMNI_PATH;
    struct node_name name =
        far_end_node_name(map, node->guid, is_omni_path ? NODE_HOST : node->kind, node->description);
    far->cabling = hash_bytes(node->guid, &node->port, sizeof node->port) ?: 1;
    far->node = *node;
    far_end_name(&far->names, node, name.text,
                 panel_of(node->device_id, node->port_count, node->description));
}

void port_far_end_review(struct port *port, const struct guid_file *map, const struct settings *settings)
{
    port->far.cabling = 0;
    if (!port_has_far_end(port) || (settings->no_far_end && technology_of(port)->asks_far_end))
        port->neighbour.node = (struct far_end){0};
    if (port->neighbour.node.kind)
        name_by_mad(port, map);
    else if (port->lldp.far.chassis)
        name_by_lldp(port);
    port->far.is_known = port->neighbour.node.kind || port->lldp.is_named;
}

bool port_far_end_is_sure(const struct port *port)
{
    if (!port->far.is_known || port->link.status.state <= LINK_DOWN)
        return port->far.is_known;
    return port->lldp.is_named ? lldp_neighbour_is_sure(&port->lldp)
                               : technology_of(port)->far_end_is_confirmed(port);
}
