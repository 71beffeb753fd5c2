#include "fabric-snmpd/subnet/answers.h"

#include "fabric-snmpd/subnet/link_downs.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* Counters. */

struct activity {
    uint64_t downs, recoveries, packets, discards;
};

static struct activity activity_of(const struct totals *totals)
{
    return (struct activity){
        totals_value(totals, PORT_LINK_DOWNED), totals_value(totals, PORT_LINK_RECOVERIES),
        totals_value(totals, PORT_RCV_PACKETS), totals_value(totals, PORT_XMIT_DISCARDS)};
}

static bool is_on_omni_path(const struct switch_port *port)
{
    return port->link.technology == TECHNOLOGY_OMNI_PATH;
}

static void want_neighbour(struct switch_port *port)
{
    switch_port_want(port, ASK_NEIGHBOUR, switch_port_is_trunk(port) ? NEED_CHANGE : NEED_DOUBT);
    port->probe_sweep = port->probe_silences = port->key_attempt = 0;
    if (!port->host)
        return;
    port->host->lid = port->host->silences = port->host->due_sweep = 0;
    link_excuse_errors(&port->host->link);
}

/* A clear moves no total, and so is no reason to read a port again. */
static void note_activity(struct switch_port *port, struct activity before, struct sampling last)
{
    struct activity now = activity_of(&port->link.totals);
    bool has_received = now.packets != before.packets, is_up = switch_port_is_up(port);
    int64_t read_ms = port->link.totals.events.read_ms;
    bool was_watched = read_ms < last.expires_ms && port->sw->presence == PRESENT;
    if (now.downs != before.downs) {
        link_downs_note(port, was_watched ? now.downs - before.downs : 0, read_ms);
        link_note_bounce(&port->link);
        /* Its host may have begun to boot meanwhile. */
        port->returned_ms = was_watched ? port->returned_ms : read_ms;
        want_neighbour(port);
    } else if (port->link.status.state == LINK_ACTIVE && port->link.changed_ms <= last.read_ms &&
               was_watched && totals_serves(&port->link.totals, PORT_LINK_DOWNED)) {
        link_note_events(&port->link, CAUSE_DISCARDS, now.discards - before.discards, read_ms);
        port->sw->now.has_discarded |= port->has_discarded |= now.discards != before.discards;
    }
    if (now.downs != before.downs || now.recoveries != before.recoveries || (!is_up && has_received))
        switch_port_want(port, ASK_STATE, NEED_CHANGE);
    /* It may have gone down while InfiniBand's LinkDowned is stuck. One that receives again has not. */
    if (is_up && port->is_receiving && !has_received && !is_on_omni_path(port))
        switch_port_want(port, ASK_STATE, NEED_DOUBT);
    if (has_received && port->needs[ASK_STATE] == NEED_DOUBT)
        port->needs[ASK_STATE] = NEED_TURN;
    port->is_receiving = has_received;
}

static bool has_missed_a_sweep(const struct switch_port *port, const struct sample_list *list)
{
    return port->sw->presence != PRESENT || port->sw->unread ||
           list->samples[0].read_ms >= port->link.totals.events.expires_ms;
}

/* Omni-Path's fabric manager clears single error counters as a matter of course, and so does each link-up. So
 * there it matters which have fallen. */
static bool has_fallen(const struct switch_port *port, const struct sample *sample, enum port_counter counter)
{
    const struct reading *reading = sample_find(sample, counter);
    uint64_t last;
    return reading && totals_last_reading(&port->link.totals, sample->source, counter, &last) &&
           reading->value < last;
}

/* A clear can hide a link-down, or be the switch's restart. The errors since may then be those of training. A
 * link-down that follows a clear before its zero is believed moves no total. */
static bool may_have_trained_unseen(struct switch_port *port, const struct sample_list *list)
{
    const struct reading *downs = sample_list_find(list, PORT_LINK_DOWNED);
    bool has_downs = downs && downs->value, has_left_zero = has_downs && port->read_no_downs;
    port->read_no_downs = downs ? !has_downs : port->read_no_downs;
    return port->sw->was_cut_off || has_left_zero ||
           ((has_missed_a_sweep(port, list) || has_downs) &&
            (is_on_omni_path(port) ? has_fallen(port, list->samples, PORT_RCV_PACKETS) ||
                                         has_fallen(port, list->samples, PORT_LINK_DOWNED)
                                   : totals_any_has_fallen(&port->link.totals, list->samples)));
}

/* Returns whether they have been cleared as a restart would clear them. */
static bool take_samples(struct switch_port *port, const struct sample_list *list)
{
    struct link *link = &port->link;
    const struct totals *totals = &link->totals;
    const struct sampling last = totals->events;
    const struct activity before = activity_of(totals);
    uint64_t wait = totals_value(totals, PORT_XMIT_WAIT);
    link_take_tick(link, port->sw->tick == TICK_32_BYTES_A_LANE ? 32U * link->status.lanes
                         : port->sw->tick == TICK_8_BYTES       ? 8
                                                                : 0);
    bool had_wait = totals_serves(totals, PORT_XMIT_WAIT) &&
                    totals_has_mark(totals, list->samples[list->count - 1].source, PORT_XMIT_WAIT);
    bool may_be_restart = !is_on_omni_path(port) || has_fallen(port, list->samples, PORT_RCV_PACKETS);
    bool may_have_trained = may_have_trained_unseen(port, list);
    /* A PortStateInfo does not show another speed, and the turn that would is hours away. */
    if (is_on_omni_path(port) && (may_have_trained || may_be_restart || has_missed_a_sweep(port, list)))
        switch_port_want(port, ASK_STATE, may_have_trained ? NEED_CHANGE : NEED_TURN);
    if (may_have_trained) {
        link_excuse_errors(link);
        if (port->host)
            link_excuse_errors(&port->host->link);
    }
    /* Errors from a time out of sight wait a sweep, in which its state may show that it has trained again. */
    bool errors_wait = last.read_ms && has_missed_a_sweep(port, list);
    bool was_cleared = link_take_samples(link, list, errors_wait ? last.read_ms : NEVER_MS);
    if (errors_wait && link->history.pending_ms == totals->events.read_ms)
        switch_port_want(port, ASK_STATE, NEED_CHANGE);

    int64_t elapsed_ms = totals->events.read_ms - last.read_ms;
    if (elapsed_ms) {
        port->has_wait =
            had_wait && totals_serves(totals, PORT_XMIT_WAIT) && totals->events.read_ms < last.expires_ms;
        port->wait_per_second = (uint32_t)MIN((double)(totals_value(totals, PORT_XMIT_WAIT) - wait) *
                                                  SECOND_MS / (double)elapsed_ms,
                                              UINT32_MAX);
    }
    if (last.read_ms)
        note_activity(port, before, last);
    else
        port->is_receiving = totals_value(totals, PORT_RCV_PACKETS);
    /* A port keeps its state while its counters are fresh, unless that state is one that passes. */
    if (!link->waiting_since_ms)
        link_renew_status(link, list->expires_ms);
    return was_cleared && may_be_restart;
}

void answers_take_counters(struct fabric_switch *sw, const struct sample_list *lists)
{
    FOR_EACH_PORT (port, sw) {
        if (lists[port->number - 1].count)
            sw->now.was_cleared |= take_samples(port, &lists[port->number - 1]);
        /* It may have restarted, and then its counters tell nothing of what changed. */
        if (sw->was_cut_off) {
            switch_port_want(port, ASK_STATE, NEED_CHANGE);
            want_neighbour(port);
        }
    }
    sw->now.has_answered = true;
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

/* A host's end has the state that the switch's has. */
static void mirror_state(struct switch_port *port, struct sampling when)
{
    link_take_status(&port->host->link, &(struct link_status){.state = port->link.status.state}, 0, when);
}

void answers_take_host_counters(struct switch_port *port, const struct sample_list *list, uint8_t quality)
{
    link_take_quality(&port->host->link, quality);
    port->host->silences = 0;
    mirror_state(port, (struct sampling){list->samples[0].read_ms, list->expires_ms});
    link_take_samples(&port->host->link, list, NEVER_MS);
}

/* A ConnectX card's tick is 8 bytes or 1. Taking it for 8 hides no congestion. */
void answers_take_host_wait(struct switch_port *port, uint64_t wait, int64_t read_ms)
{
    enum { TICK_BYTES = 8 };
    struct host_end *host = port->host;
    uint32_t rate_mbps = port->link.status.rate_mbps;
    bool is_comparable = host->wait_ms && host->wait_ms < read_ms && wait != READING_UNKNOWN &&
                         wait >= host->wait && rate_mbps && port->link.changed_ms <= host->wait_ms;
    double share =
        is_comparable ? wait_share_of(wait - host->wait, TICK_BYTES, rate_mbps, read_ms - host->wait_ms) : 0;
    host->wait_share = is_comparable && share <= 1.1 * TICK_BYTES * WHOLE_SHARE
                           ? (uint16_t)MIN(share, WHOLE_SHARE)
                           : NO_SHARE;
    host->wait = wait;
    host->wait_ms = wait == READING_UNKNOWN ? 0 : read_ms;
}

/* At a first reading, a reason is known only if no other has ever counted. A full counter may have risen. */
void answers_take_discards(struct switch_port *port, const uint16_t counts[DISCARD_REASONS])
{
    struct fabric_switch *sw = port->sw;
    sw->discards = sw->discards ?: array_new(sw->port_count, sizeof *sw->discards);
    struct discards *discards = &sw->discards[port->number - 1];
    unsigned risen = 0, full = 0;
    for (enum discard_reason reason = 0; reason < DISCARD_REASONS; reason++) {
        risen |= (unsigned)(counts[reason] && counts[reason] != discards->counts[reason]) << reason;
        full |= (unsigned)(counts[reason] == UINT16_MAX) << reason;
        discards->counts[reason] = counts[reason];
    }
    unsigned reasons = risen ?: full;
    bool is_sure = (discards->has_counts && risen) || __builtin_popcount(reasons) == 1;
    discards->reasons = is_sure ? (uint8_t)reasons : 0;
    discards->has_counts = true;
}

/* While a link is down, the cable that was last seen stays. */
void answers_take_module(struct switch_port *port, struct module *module)
{
    bool is_up = port->link.status.state == LINK_ACTIVE;
    if (!module) {
        if (port->module)
            port->module->when.expires_ms = 0;
        if (is_up) {
            free(port->module);
            port->module = NULL;
            link_take_alarms(&port->link, 0, 0);
        }
        return;
    }
    struct module *last = port->module = port->module ?: array_new(1, sizeof *port->module);
    if (*last->serial && *module->serial && strcmp(last->serial, module->serial) != 0)
        link_end_cable_findings(&port->link);
    if (strcmp(last->serial, module->serial) != 0 || module->when.read_ms >= last->when.expires_ms)
        memset(last->excesses, 0, sizeof last->excesses);
    module_judge(module, last->excesses, is_up);
    *last = *module;
    /* An alarm takes two readings, so a first one that is past a limit ends none. */
    if (is_up && (module_kinds(module->alarms) || !module_kinds(module->excesses)))
        link_take_alarms(&port->link, module_kinds(module->excesses), module_kinds(module->alarms));
}

/* One lost reply is no reason to ask for its LID again. */
void answers_miss_host(const struct topology *topology, struct switch_port *port, bool is_another_node)
{
    struct host_end *host = port->host;
    host->capabilities.known = false;
    host->silences = MIN(host->silences + 1, MOST_DOUBLINGS + 1);
    host->due_sweep = topology->sweep + (1U << (host->silences - 1));
    if (is_another_node)
        switch_port_want(port, ASK_NEIGHBOUR, NEED_DOUBT);
    if (is_another_node || host->silences > 1)
        host->lid = 0;
}

void answers_doubt_host_lids(const struct topology *topology, const struct subnet *subnet)
{
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            if (port->sw->subnet == subnet->number && port->host && port->host->lid)
                switch_port_want(port, ASK_HOST_END, NEED_DOUBT);
}

/* Answers. */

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
        mirror_state(port, when);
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
        want_neighbour(port);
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
