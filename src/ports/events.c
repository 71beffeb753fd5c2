#include "events.h"

#include "port_far_end.h"

#include "fabric-snmpd/link/changes.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

/* The keys are stored. */
enum { NODE_KEY = 1 };

struct about {
    const struct seen_port *seen; /* NULL for the node */
    const struct port *port;      /* NULL if it has gone */
    struct event_node nodes[2];
};

void port_events_start(struct port_events *events, const struct settings *settings)
{
    events->settings = settings;
    event_log_open(&events->log, "ports", settings->run_dir, settings->state_dir);
}

static struct event_node node_of(const struct port *port)
{
    const struct port_description *description = &port->description;
    struct event_node node = {"port", .port_guid = description->guid, .port = description->number};
    TEXT_COPY(node.name, description->name);
    TEXT_COPY(node.netdev, description->netdev);
    TEXT_COPY(node.pci_address, description->pci_address);
    node.lid = port->link.status.lid < FIRST_MULTICAST_LID ? (uint16_t)port->link.status.lid : 0;
    return node;
}

static struct seen_port *find(struct port_events *events, const struct port *port)
{
    uint64_t key = hash_text(0, port->identity.key);
    for (size_t i = 0; i < events->count; i++)
        if (events->ports[i].key == key)
            return &events->ports[i];
    events->ports = array_grow(events->ports, events->count, &events->capacity, sizeof *events->ports);
    struct seen_port *seen = &events->ports[events->count++];
    *seen = (struct seen_port){key, .node = node_of(port)};
    return seen;
}

static void note_far_end(struct seen_port *seen, const struct port *port)
{
    seen->cabling = port->far.cabling;
    TEXT_COPY(seen->far_name, port->far.names.both);
}

void port_events_meet(struct port_events *events, struct port_list *list, const struct guid_file *map)
{
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        size_t count = events->count;
        struct seen_port *seen = find(events, port);
        if (events->count > count) {
            port_far_end_review(port, map, events->settings);
            note_far_end(seen, port);
        }
    }
}

static void describe(struct event *event, void *context)
{
    struct about *about = context;
    const struct port *port = about->port;
    struct moment moment = moment_now();
    event->time = changes_time(moment, moment.now_ms);
    event->nodes = about->nodes;
    event->node_count = 1;
    about->nodes[0] = port          ? node_of(port)
                      : about->seen ? about->seen->node
                                    : (struct event_node){.type = "node"};
    TEXT_COPY(event->subject, about->seen ? about->nodes[0].name : "this node");
    if (port && port->far.is_known)
        about->nodes[event->node_count++] = changes_far_node(&port->far.node, port->far.names.node);
}

static void review_far_end(struct port_events *events, struct seen_port *seen, const struct port *port)
{
    if (seen->cabling && seen->cabling != port->far.cabling) {
        struct event event = {.kind = "farEnd"};
        struct about about = {seen, .port = port};
        describe(&event, &about);
        TEXT_FORMAT(event.text, "recabled: leads to %s, was %s", port->far.names.both, seen->far_name);
        event_log_add(&events->log, &event);
    }
    note_far_end(seen, port);
}

/* The notices that a port could not show now, as after a reboot. */
static cause_set find_unread(const struct port *port, const struct verdict *verdict, bool is_booting)
{
    if (is_booting || verdict_find(verdict, CAUSE_NO_FRESH_DATA))
        return ALL_NOTICES;
    if (port->link.status.state != LINK_ACTIVE || port->link.missing_since_ms)
        return port->link.memory.is_spare ? 0 : ~CAUSE_BIT(CAUSE_NEVER_LINKED);
    return (port->link.has_alarm_reading ? 0 : CAUSE_BIT(CAUSE_MODULE_WARNING)) |
           (port->neighbour.setup.widths ? 0 : CAUSE_BIT(CAUSE_SPEED_LIMITED)) |
           (port->settings.notice_is_unread ? CAUSE_BIT(CAUSE_UNLIKE_SETTINGS) : 0);
}

void port_events_review_port(struct port_events *events, const struct port *port,
                             const struct verdict *verdict, const struct subject *subject)
{
    struct seen_port *seen = find(events, port);
    struct about about = {seen, .port = port};
    bool is_booting = settings_is_booting(events->settings, clock_now_ms());
    seen->is_listed = true;
    if (subject->far_end)
        review_far_end(events, seen, port);
    else if (!seen->cabling)
        note_far_end(seen, port);
    if (is_booting && verdict->health == HEALTH_UNUSED)
        return;
    const struct change_review review = {
        &events->log,          verdict,  subject, find_unread(port, verdict, is_booting), .logs_unused = true,
        .names_far_end = true, describe, &about};
    logged_put(&events->log.logged, changes_log(&review, logged_get(&events->log.logged, seen->key)));
}

/* A port leaves the list by `forget`, or because it is of a kind that comes and goes. */
static void drop_unlisted(struct port_events *events)
{
    struct logged_set *logged = &events->log.logged;
    for (size_t i = events->count; i-- > 0;) {
        struct seen_port *seen = &events->ports[i];
        if (seen->is_listed)
            continue;
        if (logged_get(logged, seen->key).health > HEALTH_UNUSED) {
            struct event event = {.kind = "health", .health = "unused", .text = "no longer expected"};
            struct about about = {.seen = seen};
            describe(&event, &about);
            event_log_add(&events->log, &event);
        }
        logged_put(logged, (struct logged){.key = seen->key});
        *seen = events->ports[--events->count];
    }
    for (size_t i = 0; i < events->count; i++)
        events->ports[i].is_listed = false;
}

/* Those of ports that went while no daemon ran. */
static void drop_strays(struct port_events *events)
{
    struct logged_set *logged = &events->log.logged;
    for (size_t i = logged->count; i-- > 0;) {
        bool is_known = logged->items[i].key == NODE_KEY;
        for (size_t port = 0; port < events->count; port++)
            is_known |= events->ports[port].key == logged->items[i].key;
        if (!is_known)
            logged_put(logged, (struct logged){.key = logged->items[i].key});
    }
}

void port_events_review_node(struct port_events *events, const struct verdict *verdict)
{
    struct logged_set *logged = &events->log.logged;
    struct about about = {0};
    drop_unlisted(events);
    if (settings_is_booting(events->settings, clock_now_ms()) || verdict_find(verdict, CAUSE_STARTING))
        return;
    if (logged->count > events->count + 1)
        drop_strays(events);
    const struct change_review review = {&events->log, verdict, &(struct subject){.name = ""},
                                         .describe = describe, .context = &about};
    logged_put(logged, changes_log(&review, logged_get(logged, NODE_KEY)));
}
