/* An InfiniBand port's PortInfo, and then its neighbour's, by one hop of directed route. They are asked once
 * for each link-up, each with its M_Key if there is a file of them. */
#include "setup_query.h"

#include <errno.h>

/* What the neighbour is asked, in order. A switch says only on its port 0 which speeds it has. */
enum { STEP_NODE, STEP_DESCRIPTION, STEP_SWITCH, STEP_PORT, STEP_END };

struct setup {
    struct setup_query query;

    /* Of the neighbour, while it is being asked. */
    struct route route;
    unsigned step, tries;
    uint64_t key;
    struct far_end node;
    struct port_address address;
};

static bool wants_far_end(const struct visit *visit)
{
    const struct port *port = visit->port;
    return setup_query_may_ask_far_end(port) && port->neighbour.is_due && port->link.setup_is_current &&
           port->link.status.state >= LINK_ARMED && !visit->settings->no_far_end;
}

static bool has_question(const struct visit *visit)
{
    return setup_query_is_due(visit->port) || wants_far_end(visit);
}

static bool applies(const struct visit *visit)
{
    return has_question(visit) || setup_query_awaits_keys(visit);
}

static exchange_callback take_far_reply;

static void submit_step(struct setup *setup)
{
    const struct route *route = &setup->route;
    struct request request =
        setup->step == STEP_NODE ? smp_ask_node_info(route)
        : setup->step == STEP_DESCRIPTION
            ? smp_ask_description(route)
            : smp_ask_port_info(route, setup->step == STEP_SWITCH ? 0 : setup->node.port);
    request.m_key = setup->key;
    setup_query_submit(&setup->query, request, take_far_reply, setup);
}

/* A neighbour that has said who it is may refuse the rest. */
static void take_far_reply(struct exchange *exchange, struct reply *reply)
{
    struct setup *setup = exchange->context;
    struct port *port = setup->query.visit->port;
    struct node_info node;
    struct link_setup far_setup = {0};
    bool is_good = reply->kind == REPLY_GOOD;
    if (setup->step == STEP_NODE ? !is_good || !smp_decode_node_info(reply, &node)
                                 : !is_good && reply->kind != REPLY_REFUSED) {
        setup_query_fail_far_end(port, reply->error == EINVAL, setup->tries);
        return;
    }
    if (setup->step == STEP_NODE)
        setup->node = (struct far_end){node.guid,       node.port_guid,          node.kind, node.port, "",
                                       node.port_count, (uint16_t)node.device_id};
    else if (is_good && setup->step == STEP_DESCRIPTION)
        smp_decode_description(reply, setup->node.description);
    else if (is_good && (setup->step == STEP_SWITCH || setup->node.kind != NODE_SWITCH))
        setup->address = smp_decode_address(reply);
    if (is_good && setup->step == STEP_PORT)
        far_setup = smp_decode_setup(reply, &setup->address);

    setup->step += setup->step == STEP_DESCRIPTION && setup->node.kind != NODE_SWITCH ? 2 : 1;
    if (setup->step == STEP_END)
        port_take_neighbour(port, (struct neighbour){setup->node, .setup = far_setup});
    else
        submit_step(setup);
}

/* A neighbour tells who it is only to its own key. Each sweep tries one of those that it may have. */
static void ask_far_end(struct setup *setup)
{
    const struct visit *visit = setup->query.visit;
    if (!wants_far_end(visit))
        return;
    const struct port *port = visit->port;
    uint64_t guesses[MOST_GUESSES];
    size_t count = keys_guess(visit->keys, port->description.guid, port->description.number,
                              port->neighbour.node.port_guid, guesses);
    setup->key = guesses[port->neighbour.attempts.silences % count];
    setup->tries = MAX((unsigned)count, TRIES_FOR_A_LINK_UP);
    setup->route = (struct route){1, {port->description.number}};
    setup->step = STEP_NODE;
    setup->address = (struct port_address){0};
    submit_step(setup);
}

static void take_port_info(struct exchange *exchange, struct reply *reply)
{
    struct setup *setup = exchange->context;
    struct port *port = setup->query.visit->port;
    if (!setup_query_take_own(&setup->query, reply, "PortInfo", "its admin speed and far end stay unknown"))
        return;
    struct port_address address = smp_decode_address(reply);
    struct link_setup own = smp_decode_setup(reply, &address);
    /* A plane's widths, and so its speed, are not the whole port's. */
    bool is_of_a_plane = transport_is_multi_plane(setup->query.visit->transport);
    link_take_setup(&port->link, is_of_a_plane ? (struct link_setup){.mtu = own.mtu} : own);
    /* Only once the subnet manager has been here does the port's own M_Key tell of its neighbour's. */
    if (port->link.status.state < LINK_ARMED)
        return;
    port->neighbour.is_due = true;
    port->neighbour.attempts.silences = 0;
    bool lacks_key = smp_decode_is_protected(reply) && !setup->query.visit->keys->count;
    if (lacks_key || port->neighbour.attempts.is_refused)
        setup_query_drop_far_end(port);
    ask_far_end(setup);
}

static void ask(struct visit *visit, void *state)
{
    struct setup *setup = state;
    const struct port_description *description = &visit->port->description;
    setup_query_review_keys(&setup->query, visit);
    if (!has_question(visit) || !setup_query_begin(&setup->query, visit, false))
        return;
    if (!setup_query_is_due(visit->port)) {
        ask_far_end(setup);
        return;
    }
    struct request request = smp_ask_port_info(NULL, description->number);
    request.m_key = keys_for(visit->keys, description->guid);
    setup_query_submit(&setup->query, request, take_port_info, setup);
}

const struct source infiniband_setup_source = {applies, sizeof(struct setup), .ask = ask};
