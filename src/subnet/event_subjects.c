#include "event_subjects.h"

#include "fabric-snmpd/link/changes.h"

static struct event_node nodes[MOST_EVENT_NODES];

static void begin(struct event *event, const struct judge *judge)
{
    event->time = changes_time(judge->moment, judge->moment.now_ms);
    event->nodes = nodes;
    event->node_count = 0;
}

static void add_node(struct event *event, struct event_node node)
{
    if (event->node_count < MOST_EVENT_NODES)
        nodes[event->node_count++] = node;
}

static void add_switch(struct event *event, const struct fabric_switch *sw, uint8_t port)
{
    struct far_end end = {sw->guid, .kind = NODE_SWITCH, .port = port, .port_count = sw->port_count,
                          .device_id = (uint16_t)sw->device_id};
    TEXT_COPY(end.description, sw->description);
    struct event_node node = changes_far_node(&end, sw->name);
    node.port_guid = sw->port_guid == sw->guid ? 0 : sw->port_guid;
    node.lid = sw->address.lid;
    add_node(event, node);
}

static void add_far_end(struct event *event, const struct judge *judge, const struct switch_port *port)
{
    struct far_names names;
    if (port->far_port) {
        add_switch(event, port->far_port->sw, port->far_port->number);
    } else if (names_of_far_end(judge->topology, judge->map, port, &names)) {
        struct event_node node = changes_far_node(&port->far, names.node);
        node.lid = port->host ? port->host->lid : 0;
        add_node(event, node);
    }
}

void event_about_switch(struct event *event, const struct judge *judge, const struct fabric_switch *sw,
                        bool stands_for_links)
{
    begin(event, judge);
    TEXT_COPY(event->subject, sw->name);
    add_switch(event, sw, 0);
    if (stands_for_links)
        FOR_EACH_PORT (port, sw)
            add_far_end(event, judge, port);
}

void event_about_link(struct event *event, const struct judge *judge, const struct switch_port *port)
{
    struct far_names far;
    begin(event, judge);
    TEXT_FORMAT(event->subject, "%s %s", port->sw->name,
                panel_port_name(switch_panel(port->sw), port->number).text);
    if (names_of_far_end(judge->topology, judge->map, port, &far))
        TEXT_APPEND(event->subject, " - %s", port->host && port->far.port == 1 ? far.node : far.both);
    add_switch(event, port->sw, port->number);
    add_far_end(event, judge, port);
}

void event_about_host(struct event *event, const struct judge *judge, struct switch_port *const *ports,
                      size_t count)
{
    struct far_names far;
    begin(event, judge);
    if (names_of_far_end(judge->topology, judge->map, ports[0], &far))
        TEXT_COPY(event->subject, far.system);
    for (size_t i = 0; i < count; i++) {
        add_far_end(event, judge, ports[i]);
        add_switch(event, ports[i]->sw, ports[i]->number);
    }
}

void event_about_subnet(struct event *event, const struct judge *judge, const struct subnet *subnet,
                        bool names_master)
{
    begin(event, judge);
    TEXT_FORMAT(event->subject, "subnet %u", subnet->number);
    for (size_t i = 0; i < judge->topology->count && names_master && subnet->master.guid; i++) {
        const struct fabric_switch *sw = judge->topology->switches[i];
        if (sw->port_guid == subnet->master.guid)
            add_switch(event, sw, 0);
        FOR_EACH_PORT (port, sw)
            if (port->host && port->far.port_guid == subnet->master.guid)
                add_far_end(event, judge, port);
    }
}
