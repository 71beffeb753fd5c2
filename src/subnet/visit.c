#include "visit.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* A silent neighbour is asked half as often each time, down to once in this many doublings of a sweep. */
enum { MOST_DOUBLINGS = 11 };

struct ib_switch *visit_meet(struct sweep *sweep, const struct node_info *node)
{
    struct ib_switch *sw = topology_find(sweep->topology, node->guid)
                               ?: topology_add(sweep->topology, node->guid, node->port_count,
                                               sweep->subnet->number, clock_now_ms());
    sweep->subnet->is_past_limit |= !sw;
    if (sw && !sw->answered_ms)
        sw->port_guid = node->port_guid;
    return sw;
}

enum arrival visit_arrive(struct sweep *sweep, struct ib_switch *sw, struct query *queries)
{
    if (sw->now.route_is_proven)
        return ARRIVED;
    struct node_info node;
    query_init(queries, &sw->now.route, 0);
    query_set(queries, smp_ask_node_info(NULL), keys_for(sweep->keys, sw->port_guid));
    sweep_ask(sweep, queries, 1, true);
    if (queries->reply.kind == REPLY_NOT_SENT)
        return NOT_TRIED;
    if (queries->reply.kind != REPLY_GOOD || !smp_decode_node_info(&queries->reply, &node) ||
        node.guid != sw->guid || node.kind != NODE_SWITCH)
        return ROUTE_FAILED;
    if (node.port_count != sw->port_count &&
        !topology_resize(sweep->topology, sw, node.port_count, clock_now_ms())) {
        sweep->subnet->is_past_limit = true;
        return ROUTE_FAILED;
    }
    sw->port_guid = node.port_guid;
    sw->vendor_id = node.vendor_id;
    sw->device_id = node.device_id;
    sw->now.answers_by_route = sw->now.route_is_proven = true;
    return ARRIVED;
}

static void read_address(struct sweep *sweep, struct ib_switch *sw, struct query *queries)
{
    const struct request requests[] = {smp_ask_port_info(NULL, 0), smp_ask_description(NULL)};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        query_init(&queries[i], &sw->now.route, 0);
        query_set(&queries[i], requests[i], keys_for(sweep->keys, sw->port_guid));
    }
    sweep_ask(sweep, queries, COUNT_OF(requests), true);
    if (queries[1].reply.kind == REPLY_GOOD)
        smp_decode_description(&queries[1].reply, sw->description);
    if (queries[0].reply.kind != REPLY_GOOD)
        return;
    struct port_address address = smp_decode_address(&queries[0].reply);
    sw->now.is_polled &= address.lid == sw->address.lid;
    sw->address = address;
    sw->has_address = true;
    sw->needs_address = queries[1].reply.kind != REPLY_GOOD;
    for (size_t i = 0; i < sw->port_count; i++) {
        sw->ports[i].link.status.lid = address.lid;
        sw->ports[i].link.status.sm_lid = address.sm_lid;
    }
}

static void doubt_far_port(const struct sweep *sweep, const struct switch_port *port)
{
    struct ib_switch *far_switch;
    struct switch_port *far = topology_far_port(sweep->topology, port, &far_switch);
    if (far)
        far->needs_state = far->needs_probe = far_switch->now.has_work = true;
}

static void take_state(struct sweep *sweep, struct ib_switch *sw, struct query *query)
{
    struct switch_port *port = query->port;
    struct link_status status = smp_decode_status(&query->reply, &sw->address), old = port->link.status;
    if (status.state == LINK_UNKNOWN)
        return;
    port->link.setup = smp_decode_setup(&query->reply, &sw->address);
    link_take_status(&port->link, &status, 0, sweep_sampling(sweep));
    port->needs_state = false;
    if (old.state != LINK_UNKNOWN && (status.state != old.state || status.rate_mbps != old.rate_mbps))
        doubt_far_port(sweep, port);
    if (old.state <= LINK_DOWN && switch_port_is_up(port)) {
        port->needs_probe = true;
        port->probe_silences = 0;
        port->probe_sweep = 0;
    }
    port->needs_probe &= switch_port_is_up(port);
}

static void read_states(struct sweep *sweep, struct ib_switch *sw, struct query *queries)
{
    size_t count = 0;
    uint64_t key = keys_for(sweep->keys, sw->port_guid);
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
        if (!port->needs_state)
            continue;
        query_init(&queries[count], &sw->now.route, 0);
        query_set(&queries[count], smp_ask_port_info(NULL, (uint8_t)switch_port_number(sw, port)), key);
        queries[count++].port = port;
    }
    sweep_ask(sweep, queries, count, true);
    for (size_t i = 0; i < count; i++)
        if (queries[i].reply.kind == REPLY_GOOD)
            take_state(sweep, sw, &queries[i]);
}

static void take_neighbour(struct sweep *sweep, struct ib_switch *sw, struct switch_port *port,
                           const struct node_info *node)
{
    struct link *link = &port->link;
    if (port->far.kind && (port->far.guid != node->guid || port->far.port != node->port)) {
        /* Another cable, or another thing at its end, need not be as fast. */
        doubt_far_port(sweep, port);
        switch_port_uncable(port);
        history_free(&link->history);
        struct link_status status = link->status;
        link_take_status(link, &status, 0, sweep_sampling(sweep));
    }
    port->far =
        (struct far_end){node->guid, node->port_guid, port->far.description, (uint8_t)node->kind, node->port};
    port->needs_probe = false;
    port->probe_silences = 0;
    keys_claim(sweep->keys, node->port_guid);
    struct ib_switch *far_switch = node->kind == NODE_SWITCH ? visit_meet(sweep, node) : NULL;
    struct switch_port *far = far_switch ? topology_far_port(sweep->topology, port, &far_switch) : NULL;
    if (far && (!switch_port_is_up(far) || !switch_port_leads_to(far, sw, port)))
        doubt_far_port(sweep, port);
}

static void leave_alone(const struct sweep *sweep, struct switch_port *port)
{
    port->probe_sweep = sweep->topology->sweep + (1U << port->probe_silences);
    port->probe_silences = MIN(port->probe_silences + 1, MOST_DOUBLINGS);
}

/* Tries each neighbour's nth key. Sets the bits of the ports that it asked at, and of those where a host or a
 * router answered. Returns whether any stayed silent. */
static bool probe_with(struct sweep *sweep, struct ib_switch *sw, struct query *queries, size_t nth,
                       uint64_t *asked, uint64_t *named)
{
    size_t count = 0;
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
        uint64_t keys[MOST_GUESSES];
        if (!port->needs_probe || port->needs_state || !switch_port_is_up(port) ||
            port->probe_sweep > sweep->topology->sweep ||
            nth >= keys_guess(sweep->keys, sw->port_guid, (uint8_t)switch_port_number(sw, port),
                              port->far.port_guid, keys))
            continue;
        query_init(&queries[count], &sw->now.route, switch_port_number(sw, port));
        query_set(&queries[count], smp_ask_node_info(NULL), keys[nth]);
        queries[count++].port = port;
    }
    sweep_ask(sweep, queries, count, false);
    size_t answered = 0;
    struct node_info node;
    for (struct query *query = queries; query < queries + count; query++) {
        if (query->reply.kind != REPLY_NOT_SENT)
            bit_set(asked, switch_port_number(sw, query->port));
        if (query->reply.kind != REPLY_GOOD || !smp_decode_node_info(&query->reply, &node) || !node.port)
            continue;
        take_neighbour(sweep, sw, query->port, &node);
        answered++;
        if (node.kind != NODE_SWITCH)
            bit_set(named, switch_port_number(sw, query->port));
    }
    return answered < count;
}

static void read_descriptions(struct sweep *sweep, struct ib_switch *sw, struct query *queries,
                              const uint64_t *named)
{
    size_t count = 0;
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
        if (!bit_test(named, switch_port_number(sw, port)))
            continue;
        query_init(&queries[count], &sw->now.route, switch_port_number(sw, port));
        query_set(&queries[count], smp_ask_description(NULL), keys_for(sweep->keys, port->far.port_guid));
        queries[count++].port = port;
    }
    sweep_ask(sweep, queries, count, false);
    for (struct query *query = queries; query < queries + count; query++) {
        char text[NODE_DESCRIPTION_SIZE];
        struct far_end *far = &query->port->far;
        query->port->needs_probe = query->reply.kind != REPLY_GOOD && !far->description;
        if (query->reply.kind != REPLY_GOOD)
            continue;
        smp_decode_description(&query->reply, text);
        if (!far->description || strcmp(far->description, text) != 0) {
            free(far->description);
            far->description = allocated(strdup(text));
        }
    }
}

static void probe_neighbours(struct sweep *sweep, struct ib_switch *sw, struct query *queries)
{
    uint64_t asked[howmany(UINT8_MAX, 64)] = {0}, named[COUNT_OF(asked)] = {0};
    for (size_t nth = 0; probe_with(sweep, sw, queries, nth, asked, named);)
        nth++;
    read_descriptions(sweep, sw, queries, named);
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++)
        if (port->needs_probe && bit_test(asked, switch_port_number(sw, port)))
            leave_alone(sweep, port);
}

void visit_read(struct sweep *sweep, struct ib_switch *sw, struct query *queries)
{
    sw->now.has_work = false;
    if (sw->needs_address)
        read_address(sweep, sw, queries);
    /* Port 0 says which speeds the other ports' fields can hold. */
    if (sw->has_address)
        read_states(sweep, sw, queries);
    if (sw->now.route.hops < MOST_HOPS)
        probe_neighbours(sweep, sw, queries);
}
