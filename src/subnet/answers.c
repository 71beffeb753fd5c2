#include "fabric-snmpd/subnet/answers.h"

#include "fabric-snmpd/subnet/host_end.h"
#include "fabric-snmpd/subnet/link_downs.h"

struct fabric_switch *answers_meet(struct topology *topology, struct subnet *subnet,
                                   const struct node_info *node, struct moment moment)
{
    struct fabric_switch *sw =
        topology_find(topology, node->guid)
            ?: topology_add(topology, node->guid, node->port_count, subnet->number, moment);
    subnet->is_past_limit |= !sw;
    /* One that joins a known subnet has just been turned on. */
    if (sw && sw->epoch_ms == moment.now_ms && subnet->stage == DISCOVERED)
        sw->restarted_ms = moment.now_ms;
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
        switch_technology(sw) != subnet_technology(planner->subnet) ||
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

static void take_address(struct fabric_switch *sw, const struct port_address *address, int64_t now_ms)
{
    if (sw->address.lid && !address->lid && !address->has_high_lid)
        sw->restarted_ms = now_ms;
    FOR_EACH_PORT (port, sw)
        if (port->host && sw->address.lid && address->lid != sw->address.lid)
            port->host->lid = 0;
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

static void note_outage(struct switch_port *port, enum link_state old, int64_t now_ms)
{
    const struct link *link = &port->link;
    port->now.has_gone_down = !switch_port_is_up(port) && old != LINK_DOWN;
    if (old > LINK_DOWN && !switch_port_is_up(port) && !totals_serves(&link->totals, PORT_LINK_DOWNED))
        link_downs_note(port, 1, now_ms);
    /* Its counters may have shown the discards of its going down before anything showed that. */
    if (port->now.has_gone_down)
        link_retract(&port->link, CAUSE_DISCARDS, now_ms - MINUTE_MS);
    /* An absence that began before the link was first read is of unknown length. */
    if (!port->far_port && link->status.state == LINK_ACTIVE && old != LINK_ACTIVE && old != LINK_UNKNOWN &&
        (!link->absence_ms || link->absence_ms >= ABSENCE_MS))
        link_downs_note_return(port, now_ms);
}

static void take_state(struct planner *planner, struct switch_port *port, const union answer *answer,
                       struct sampling when)
{
    const struct link_status old = port->link.status, *status = &answer->state.status;
    struct switch_port *peer = switch_port_peer(port);
    /* Its host may have begun to boot while the watcher did. */
    if (old.state == LINK_UNKNOWN && port->link.memory.was_active)
        port->returned_ms = when.read_ms;
    link_take_status(&port->link, status, 0, when);
    link_take_setup(&port->link, answer->state.setup);
    port->reasons = answer->state.reasons;
    note_outage(port, old.state, when.read_ms);
    if (port->host)
        host_end_mirror_state(port, when);
    if (old.state != LINK_UNKNOWN && (status->state != old.state || status->rate_mbps != old.rate_mbps)) {
        /* An end that has already shown the same change needs no second reading. */
        if (!peer || peer->link.status.state != status->state ||
            peer->link.status.rate_mbps != status->rate_mbps)
            want_far_port(planner, port);
    } else if (peer && peer->needs[ASK_STATE] == NEED_DOUBT && peer->link.status.state == LINK_ACTIVE &&
               status->state == LINK_ACTIVE) {
        /* The link is up, so its other end is only idle. */
        peer->needs[ASK_STATE] = NEED_NONE;
    }
    /* A subnet manager that activates a link has had an answer from its far end. */
    if (switch_port_is_up(port) &&
        (old.state <= LINK_DOWN || (port->probe_silences && status->state != old.state)))
        switch_port_want_neighbour(port);
    if (!switch_port_is_up(port))
        port->needs[ASK_NEIGHBOUR] = port->needs[ASK_NEIGHBOUR_NAME] = port->needs[ASK_HOST_END] = NEED_NONE;
}

/* Whether its far switch has been watched through another local port, and has never been cabled to it. */
static bool leads_to_another_subnet(const struct planner *planner, const struct switch_port *port)
{
    const struct fabric_switch *far = port->far_port ? port->far_port->sw : NULL;
    return far && far->subnet != planner->subnet->number && far->presence == PRESENT && far->answered_ms &&
           port->sw->answered_ms && !switch_port_peer(port);
}

static void take_neighbour(struct planner *planner, struct switch_port *port, const struct question *question,
                           const struct node_info *node, struct moment moment)
{
    if (port->far.kind &&
        (port->far.guid != node->guid || port->far.port != node->port || port->far.kind != node->kind)) {
        want_far_port(planner, port);
        switch_port_uncable(port);
        link_recable(&port->link);
    }
    struct far_end far = {node->guid, node->port_guid, (uint8_t)node->kind, .port = node->port};
    bool is_new = !port->far.kind;
    TEXT_COPY(far.description, port->far.description);
    if (node->kind == NODE_SWITCH)
        answers_meet(planner->topology, planner->subnet, node, moment);
    else
        switch_port_want(port, ASK_NEIGHBOUR_NAME, MIN(question->need, NEED_DOUBT));
    switch_port_set_far(planner->topology, port, &far, moment.now_ms);
    port->joins_subnets |= is_new && leads_to_another_subnet(planner, port);
    if (port->host) {
        port->host->device_id = (uint16_t)node->device_id;
        if (is_new && planner->subnet->stage == DISCOVERED && port->link.oper_changed_ms)
            port->returned_ms = moment.now_ms;
        planner_want_host_end(planner, port);
    }
    if (port->far_port && (!switch_port_peer(port) || !switch_port_is_up(port->far_port)))
        want_far_port(planner, port);
}

static bool take_host_end(const struct topology *topology, struct switch_port *port,
                          const union answer *answer)
{
    struct host_end *host = port->host;
    if (host)
        host->has_high_lid = answer->state.has_high_lid;
    if (!host || !answer->state.status.lid)
        return false;
    host->lid = (uint16_t)answer->state.status.lid;
    host->lid_sweep = topology->sweep;
    link_take_setup(&host->link, answer->state.setup);
    return true;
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
        take_address(sw, &answer->address, moment.now_ms);
        return true;
    case ASK_NAME:
        far_end_take_description(sw->description, NODE_SWITCH, answer->name);
        return true;
    default:
        break;
    }
    if (!port || (question->kind == ASK_STATE && answer->state.status.state == LINK_UNKNOWN) ||
        (question->kind == ASK_NEIGHBOUR && !answer->node.port))
        return false;
    if (question->kind == ASK_HOST_END)
        return take_host_end(planner->topology, port, answer);
    if (question->kind == ASK_STATE)
        take_state(planner, port, answer, (struct sampling){moment.now_ms, expires_ms});
    else if (question->kind == ASK_NEIGHBOUR)
        take_neighbour(planner, port, question, &answer->node, moment);
    else
        far_end_take_description(port->far.description, port->far.kind, answer->name);
    return true;
}

/* A port that is down goes back and forth between its physical states. */
void answers_take_glance(struct switch_port *port, struct opa_state seen)
{
    const struct link_status *status = &port->link.status;
    link_take_sending_lanes(&port->link, seen.sending_lanes);
    bool has_new_reason =
        seen.offline_reason != port->reasons.offline && seen.offline_reason != OPA_OFFLINE_TRANSIENT;
    if (seen.state != status->state || (seen.state > LINK_DOWN && seen.lanes && seen.lanes != status->lanes))
        switch_port_want(port, ASK_STATE, NEED_CHANGE);
    else if (has_new_reason)
        switch_port_want(port, ASK_STATE, NEED_DOUBT);
}
