/* The events of this node: what has changed of its ports, their far ends, and the node itself. */
#pragma once

#include "port_list.h"

#include "fabric-snmpd/store/event_log.h"

struct port_events {
    struct event_log log;
    const struct settings *settings;

    /* The ports as they were last seen. */
    struct seen_port {
        uint64_t key;
        struct event_node node;
        uint64_t cabling; /* 0 if its far end is not known */
        char far_name[END_NAME_SIZE];
        bool is_listed;
    } * ports;
    size_t count, capacity;
};

void port_events_start(struct port_events *events, const struct settings *settings);

/* Call it before a sweep asks for far ends. A new port's is the one that was remembered, and is no news. */
void port_events_meet(struct port_events *events, struct port_list *list, const struct guid_file *map);

void port_events_review_port(struct port_events *events, const struct port *port,
                             const struct verdict *verdict, const struct subject *subject);

/* Call it after all ports. The verdict has the node's notices too. */
void port_events_review_node(struct port_events *events, const struct verdict *verdict);
