#include "neighbour_query.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/opa.h"

#include <errno.h>

/* A switch says only on its port 0 which speeds it has. */
enum { STEP_NODE, STEP_DESCRIPTION, STEP_SWITCH, STEP_PORT, STEP_END };

bool neighbour_is_wanted(const struct visit *visit)
{
    const struct port *port = visit->port;
    const struct neighbour *neighbour = &port->neighbour;
    if (neighbour->attempts.is_refused || port->port_info.is_refused)
        return false;
    if (port_is_omni_path(port))
        return neighbour->link_changed_ms != port->link.changed_ms;
    return neighbour->is_due && port->link.setup_is_current && port->link.status.state >= LINK_ARMED &&
           !visit->settings->no_far_end;
}

static void take_failure(struct port *port, const struct reply *reply)
{
    struct neighbour *neighbour = &port->neighbour;
    neighbour->attempts.is_refused =
        reply->error == EINVAL || (port_is_omni_path(port) && reply->kind == REPLY_REFUSED);
    if (!neighbour->attempts.is_refused && !smp_attempts_take_silence(&neighbour->attempts))
        return;
    if (neighbour->attempts.silent_link_ups <= 1)
        log_line("%s: asking for its far end failed, perhaps by an M_Key; that stays unknown",
                 port->description.name);
    neighbour_give_up(neighbour);
    neighbour->link_changed_ms = port->link.changed_ms;
}

static void take_omni_path(struct exchange *exchange, struct reply *reply)
{
    struct port *port = ((struct neighbour_query *)exchange->context)->visit->port;
    if (reply->kind != REPLY_GOOD) {
        take_failure(port, reply);
        return;
    }
    struct opa_neighbour found = opa_decode_neighbour(reply);
    bool has_link = found.guid && port->link.status.state > LINK_DOWN;
    port->neighbour = (struct neighbour){
        has_link ? (struct neighbour_node){found.guid, "", found.kind, found.port} : port->neighbour.node,
        .down_reason = found.down_reason, .far_down_reason = found.far_down_reason,
        .link_changed_ms = port->link.changed_ms};
}

static exchange_callback take_infiniband;

static void submit(struct neighbour_query *query)
{
    const struct route *route = &query->route;
    struct request request =
        query->step == STEP_NODE ? smp_ask_node_info(route)
        : query->step == STEP_DESCRIPTION
            ? smp_ask_description(route)
            : smp_ask_port_info(route, query->step == STEP_SWITCH ? 0 : query->node.port);
    query->exchange = (struct exchange){request, .tries = 1, .callback = take_infiniband, .context = query};
    transport_submit(query->visit->transport, &query->exchange);
}

/* A neighbour that has said who it is may refuse the rest. */
static void take_infiniband(struct exchange *exchange, struct reply *reply)
{
    struct neighbour_query *query = exchange->context;
    struct port *port = query->visit->port;
    struct node_info node;
    struct link_setup setup = {0};
    bool is_good = reply->kind == REPLY_GOOD;
    if (query->step == STEP_NODE ? !is_good || !smp_decode_node_info(reply, &node)
                                 : !is_good && reply->kind != REPLY_REFUSED) {
        take_failure(port, reply);
        return;
    }
    if (query->step == STEP_NODE)
        query->node = (struct neighbour_node){node.guid, "", node.kind, node.port};
    else if (is_good && query->step == STEP_DESCRIPTION)
        smp_decode_description(reply, query->node.description);
    else if (is_good && (query->step == STEP_SWITCH || query->node.kind != NODE_SWITCH))
        query->address = smp_decode_address(reply);
    if (is_good && query->step == STEP_PORT)
        setup = smp_decode_setup(reply, &query->address);

    query->step += query->step == STEP_DESCRIPTION && query->node.kind != NODE_SWITCH ? 2 : 1;
    if (query->step == STEP_END)
        port->neighbour = (struct neighbour){query->node, .setup = setup};
    else
        submit(query);
}

void neighbour_ask(struct neighbour_query *query, struct visit *visit)
{
    if (!neighbour_is_wanted(visit))
        return;
    *query = (struct neighbour_query){visit, .route = {1, {visit->port->description.number}}};
    if (!port_is_omni_path(visit->port)) {
        submit(query);
        return;
    }
    struct destination to;
    pma_address_read(&visit->port->description, &to);
    query->exchange =
        (struct exchange){opa_ask_port_info(to), .tries = 1, .callback = take_omni_path, .context = query};
    transport_submit(visit->transport, &query->exchange);
}
