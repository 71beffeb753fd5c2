#include "fabric-snmpd/subnet/answers.h"

#include "fabric-snmpd/subnet/verdicts.h"

/* Counters. */

struct activity {
    uint64_t downs, recoveries, packets;
};

static struct activity activity_of(const struct totals *totals)
{
    return (struct activity){totals_value(totals, PORT_LINK_DOWNED),
                             totals_value(totals, PORT_LINK_RECOVERIES),
                             totals_value(totals, PORT_RCV_PACKETS)};
}

static void want_neighbour(struct switch_port *port)
{
    switch_port_want(port, ASK_NEIGHBOUR, switch_port_is_trunk(port) ? NEED_CHANGE : NEED_DOUBT);
    port->probe_sweep = port->probe_silences = port->key_attempt = 0;
}

/* A clear moves no total, and so is no reason to read a port again. */
static void note_activity(struct switch_port *port, struct activity before)
{
    struct activity now = activity_of(&port->link.totals);
    bool has_received = now.packets != before.packets, is_up = switch_port_is_up(port);
    if (now.downs != before.downs) {
        if (switch_port_is_trunk(port))
            for (enum watch watch = WATCH_FLAPS; watch <= WATCH_DAILY_FLAPS; watch++)
                link_add_events(&port->link, watch, now.downs - before.downs,
                                port->link.totals.events.read_ms);
        link_note_bounce(&port->link);
        want_neighbour(port);
    }
    if (now.downs != before.downs || now.recoveries != before.recoveries || (!is_up && has_received))
        switch_port_want(port, ASK_STATE, NEED_CHANGE);
    /* It may have gone down while LinkDowned is stuck. One that receives again has not. */
    if (is_up && port->is_receiving && !has_received)
        switch_port_want(port, ASK_STATE, NEED_DOUBT);
    if (has_received && port->needs[ASK_STATE] == NEED_DOUBT)
        port->needs[ASK_STATE] = NEED_TURN;
    port->is_receiving = has_received;
}

/* Returns whether someone has cleared any. */
static bool take_samples(struct switch_port *port, const struct sample_list *list)
{
    struct link *link = &port->link;
    const struct totals *totals = &link->totals;
    const struct sampling last = totals->events;
    const struct activity before = activity_of(totals);
    uint64_t wait = totals_value(totals, PORT_XMIT_WAIT);
    bool had_wait = totals_serves(totals, PORT_XMIT_WAIT) &&
                    totals_has_mark(totals, list->samples[list->count - 1].source, PORT_XMIT_WAIT);
    if (switch_port_is_settling(port, list->samples[0].read_ms))
        link_excuse_errors(link);
    bool was_cleared = link_take_samples(link, list, NEVER_MS);

    int64_t elapsed_ms = totals->events.read_ms - last.read_ms;
    if (elapsed_ms) {
        port->has_wait =
            had_wait && totals_serves(totals, PORT_XMIT_WAIT) && totals->events.read_ms < last.expires_ms;
        port->wait_per_second = (uint32_t)MIN((double)(totals_value(totals, PORT_XMIT_WAIT) - wait) *
                                                  SECOND_MS / (double)elapsed_ms,
                                              UINT32_MAX);
    }
    if (last.read_ms)
        note_activity(port, before);
    else
        port->is_receiving = totals_value(totals, PORT_RCV_PACKETS);
    /* A port keeps its state while its counters are fresh, unless that state is one that passes. */
    if (!link->waiting_since_ms)
        link_renew_status(link, list->expires_ms);
    return was_cleared;
}

void answers_take_counters(struct fabric_switch *sw, const struct sample_list *lists, struct moment moment)
{
    bool was_cleared = false;
    FOR_EACH_PORT (port, sw) {
        if (lists[port->number - 1].count)
            was_cleared |= take_samples(port, &lists[port->number - 1]);
        /* It may have restarted, and then its counters tell nothing of what changed. */
        if (sw->was_cut_off) {
            switch_port_want(port, ASK_STATE, NEED_CHANGE);
            want_neighbour(port);
        }
    }
    /* Either alone may be a pulled cable, or somebody's perfquery -R. */
    if (was_cleared && sw->was_cut_off)
        switch_start_epoch(sw, moment);
    sw->was_cut_off = false;
    sw->now.has_answered = true;
}

/* Answers. */

struct fabric_switch *answers_meet(struct topology *topology, struct subnet *subnet,
                                   const struct node_info *node, struct moment moment)
{
    struct fabric_switch *sw =
        topology_find(topology, node->guid)
            ?: topology_add(topology, node->guid, node->port_count, subnet->number, moment);
    subnet->is_past_limit |= !sw;
    if (sw && !sw->answered_ms)
        sw->port_guid = node->port_guid;
    return sw;
}

static bool resize(struct planner *planner, struct fabric_switch *sw, uint8_t port_count, int64_t now_ms)
{
    if (!topology_resize(planner->topology, sw, port_count, now_ms)) {
        planner->subnet->is_past_limit = true;
        return false;
    }
    planner_reroute(planner, sw);
    return true;
}

static bool take_identity(struct planner *planner, struct fabric_switch *sw, const struct node_info *node,
                          int64_t now_ms)
{
    if (node->guid != sw->guid || node->kind != NODE_SWITCH ||
        (node->port_count != sw->port_count && !resize(planner, sw, node->port_count, now_ms)))
        return false;
    sw->port_guid = node->port_guid;
    sw->vendor_id = node->vendor_id;
    sw->device_id = node->device_id;
    sw->now.has_answered = true;
    /* One that has fallen silent in another subnet has been moved here. Else the two are joined. */
    if (sw->subnet != planner->subnet->number && sw->presence != PRESENT)
        sw->subnet = planner->subnet->number;
    else if (sw->subnet != planner->subnet->number)
        planner->subnet =
            topology_merge(planner->topology, planner->subnet, &planner->topology->subnets[sw->subnet - 1]);
    return true;
}

static void take_address(struct fabric_switch *sw, const struct port_address *address)
{
    if (address->lid != sw->address.lid && sw->now.poll != POLL_READ)
        sw->now.poll = sw->last_poll = POLL_NOT_TRIED;
    sw->address = *address;
    sw->has_address = true;
    FOR_EACH_PORT (port, sw)
        link_take_lids(&port->link, address->lid, address->sm_lid);
}

static void want_far_port(struct planner *planner, const struct switch_port *port)
{
    if (!port->far_port)
        return;
    port->far_port->probe_sweep = 0;
    planner_want(planner, port->far_port, ASK_NEIGHBOUR, NEED_CHANGE);
    planner_want(planner, port->far_port, ASK_STATE, NEED_CHANGE);
}

static void take_state(struct planner *planner, struct switch_port *port, const union answer *answer,
                       struct sampling when)
{
    const struct link_status old = port->link.status, *status = &answer->state.status;
    struct switch_port *peer = switch_port_peer(port);
    link_take_status(&port->link, status, 0, when);
    link_take_setup(&port->link, answer->state.setup);
    if (old.state != LINK_UNKNOWN && (status->state != old.state || status->rate_mbps != old.rate_mbps)) {
        /* An end that has already shown the same change needs no second reading. */
        if (!peer || peer->link.status.state != status->state ||
            peer->link.status.rate_mbps != status->rate_mbps)
            want_far_port(planner, port);
    } else if (peer && peer->needs[ASK_STATE] == NEED_DOUBT && peer->link.status.state == LINK_ACTIVE &&
               status->state == LINK_ACTIVE) {
        /* The link is up, so its other end is only idle. */
        peer->needs[ASK_STATE] = NEED_TURN;
    }
    /* A subnet manager that activates a link has had an answer from its far end. */
    if (switch_port_is_up(port) &&
        (old.state <= LINK_DOWN || (port->probe_silences && status->state != old.state)))
        want_neighbour(port);
    if (!switch_port_is_up(port))
        port->needs[ASK_NEIGHBOUR] = port->needs[ASK_NEIGHBOUR_NAME] = NEED_NONE;
}

static void take_neighbour(struct planner *planner, struct switch_port *port, const struct question *question,
                           const struct node_info *node, struct moment moment)
{
    struct far_end *far = &port->far;
    if (far->kind && (far->guid != node->guid || far->port != node->port)) {
        want_far_port(planner, port);
        switch_port_uncable(port);
        link_recable(&port->link);
    }
    far->guid = node->guid;
    far->port_guid = node->port_guid;
    far->kind = (uint8_t)node->kind;
    far->port = node->port;
    if (node->kind == NODE_SWITCH)
        answers_meet(planner->topology, planner->subnet, node, moment);
    else
        switch_port_want(port, ASK_NEIGHBOUR_NAME, MIN(question->need, NEED_DOUBT));
    topology_connect(planner->topology, port);
    if (port->far_port && (!switch_port_peer(port) || !switch_port_is_up(port->far_port)))
        want_far_port(planner, port);
}

bool answers_take(struct planner *planner, const struct question *question, const union answer *answer,
                  struct moment moment, int64_t expires_ms)
{
    struct fabric_switch *sw = question->sw;
    if (question->port > sw->port_count)
        return false;
    struct switch_port *port = question->port ? &sw->ports[question->port - 1] : NULL;
    switch (question->kind) {
    case ASK_IDENTITY:
        return take_identity(planner, sw, &answer->node, moment.now_ms);
    case ASK_ADDRESS:
        take_address(sw, &answer->address);
        return true;
    case ASK_NAME:
        TEXT_COPY(sw->description, answer->name);
        return true;
    default:
        break;
    }
    if (!port || (question->kind == ASK_STATE && answer->state.status.state == LINK_UNKNOWN) ||
        (question->kind == ASK_NEIGHBOUR && !answer->node.port))
        return false;
    if (question->kind == ASK_STATE)
        take_state(planner, port, answer, (struct sampling){moment.now_ms, expires_ms});
    else if (question->kind == ASK_NEIGHBOUR)
        take_neighbour(planner, port, question, &answer->node, moment);
    else
        TEXT_COPY(port->far.description, answer->name);
    return true;
}
