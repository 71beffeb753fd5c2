#include "fabric-snmpd/subnet/review.h"

#include "fabric-snmpd/subnet/host_end.h"
#include "fabric-snmpd/subnet/hosts.h"
#include "fabric-snmpd/subnet/link_downs.h"
#include "fabric-snmpd/subnet/retire.h"

static uint8_t one_more(uint8_t count)
{
    return (uint8_t)MIN(count + 1, UINT8_MAX);
}

static void take_sighting(struct fabric_switch *sw, enum sighting sighting)
{
    sw->now.is_suspected = sighting == SIGHTING_SILENT_ALONE;
    sw->presence = presence_after(sw->presence, sighting);
    if (presence_reach(sw->presence) != REACH_ANSWERING)
        FOR_EACH_PORT (port, sw)
            link_expire(&port->link);
}

static void review_silence(struct fabric_switch *sw, bool is_tried)
{
    bool has_answering_neighbour = false, has_live_link = false;
    FOR_EACH_PORT (port, sw) {
        if (!port->far_port || !port->far_port->sw->now.has_answered)
            continue;
        has_answering_neighbour = true;
        has_live_link |= switch_port_peer(port) && switch_port_is_up(port->far_port);
    }
    sw->was_cut_off |= has_answering_neighbour && !has_live_link;
    take_sighting(sw, !is_tried                 ? SIGHTING_NOT_TRIED
                      : has_answering_neighbour ? SIGHTING_SILENT_ALONE
                                                : SIGHTING_SILENT_BEHIND);
}

static bool awaits_reading(const struct switch_port *port)
{
    return port->needs[ASK_STATE] == NEED_CHANGE || port->needs[ASK_NEIGHBOUR] >= NEED_DOUBT;
}

static void want_both_answers(struct switch_port *port)
{
    switch_port_want(port, ASK_STATE, NEED_CHANGE);
    switch_port_want(port, ASK_NEIGHBOUR, NEED_CHANGE);
}

/* A cable whose far end leads elsewhere has been moved, or ends at a second switch with that GUID. A second
 * look tells. */
static void review_cable(const struct topology *topology, struct switch_port *port)
{
    struct switch_port *far = port->far_port;
    const struct fabric_switch *far_switch = far ? far->sw
                                             : port->far.kind == NODE_SWITCH
                                                 ? topology_find(topology, port->far.guid)
                                                 : NULL;
    if (!far_switch || !far_switch->now.has_answered || awaits_reading(port) || (far && awaits_reading(far)))
        return;
    bool leads_back = switch_port_peer(port) && switch_port_is_up(far);
    if (!switch_port_is_up(port)) {
        /* The cable is in another port of this switch now. */
        if (port->doubts >= SWEEPS_FOR_PROOF ||
            (far && switch_port_is_up(far) && far->far.guid == port->sw->guid && !leads_back))
            switch_port_uncable(port);
        port->doubts = 0;
    } else if (leads_back) {
        port->doubts = 0;
    } else if (port->doubts < SWEEPS_FOR_PROOF && ++port->doubts < SWEEPS_FOR_PROOF) {
        want_both_answers(port);
        if (far)
            want_both_answers(far);
    }
}

/* Whether each neighbour has its link to this switch down, or has just seen it go down or come up. */
static bool has_lost_all_trunks(const struct fabric_switch *sw, int64_t now_ms)
{
    bool has_any = false;
    FOR_EACH_PORT (port, sw) {
        const struct switch_port *peer = switch_port_peer(port);
        if (peer && peer->link.status.state == LINK_ACTIVE && !link_downs_are_recent(peer, now_ms) &&
            (!peer->link.oper_changed_ms || now_ms - peer->link.oper_changed_ms > MINUTE_MS))
            return false;
        has_any |= peer != NULL;
    }
    return has_any;
}

/* Cleared counters alone may be somebody's perfquery -R, and silence alone our own loss of sight. */
static void review_restart(struct fabric_switch *sw, struct moment moment)
{
    bool is_back = sw->presence != PRESENT, was_cleared = sw->now.was_cleared;
    bool has_lost_links =
        (was_cleared || (is_back && sw->was_cut_off)) && has_lost_all_trunks(sw, moment.now_ms);
    /* One that has not answered since the watcher booted has no earlier counters to show a restart. */
    if (has_lost_links || (is_back && (was_cleared || !sw->answered_ms)))
        sw->restarted_ms = moment.now_ms;
    if (was_cleared && (has_lost_links || sw->was_cut_off))
        switch_start_epoch(sw, moment);
    sw->was_cut_off &= sw->now.poll != POLL_READ;
}

static bool is_unread(const struct switch_port *port, int64_t now_ms)
{
    const struct link *link = &port->link;
    return link->status.state == LINK_ACTIVE
               ? now_ms >= MIN(link->status_expires_ms, totals_sampling(&link->totals).expires_ms)
               : port->far.kind && now_ms >= link->status_expires_ms;
}

/* A link that is down because of its switch has no condition of its own. */
static bool is_to_blame(const struct switch_port *port, int64_t now_ms)
{
    const struct fabric_switch *far = port->far_port ? port->far_port->sw : NULL;
    return switch_port_is_trunk(port) && port->sw->address.lid && port->needs[ASK_STATE] < NEED_CHANGE &&
           !switch_is_restarting(port->sw, now_ms) &&
           (!far ||
            (far->presence == PRESENT && far->now.has_answered && !switch_is_restarting(far, now_ms)));
}

static void review_answer(const struct topology *topology, struct fabric_switch *sw, bool may_blame,
                          struct moment moment)
{
    int64_t now_ms = moment.now_ms;
    review_restart(sw, moment);
    take_sighting(sw, SIGHTING_ANSWERED);
    sw->is_forgotten = false;
    sw->replaced_by = 0;
    sw->answered_ms = now_ms;
    sw->unread = sw->now.poll == POLL_READ || sw->now.poll == POLL_NOT_SENT ? 0 : one_more(sw->unread);
    FOR_EACH_PORT (port, sw) {
        review_cable(topology, port);
        port->unread = is_unread(port, now_ms) ? one_more(port->unread) : 0;
        if (may_blame && is_to_blame(port, now_ms))
            link_review_condition(&port->link, now_ms);
    }
}

void review_sweep(struct planner *planner, const struct fabric_switch *first, bool may_blame,
                  struct moment moment)
{
    struct subnet *subnet = planner->subnet;
    subnet->has_been_swept = true;
    subnet->misses = 0;
    subnet->doubted_sweeps -= subnet->doubted_sweeps > 0;
    subnet->send_failures = subnet->send_error ? one_more(subnet->send_failures) : 0;
    subnet->lacks_manager = first->has_address && !first->address.lid && !first->address.has_high_lid;
    planner_finish(planner);
    for (size_t i = 0; i < planner->topology->count; i++) {
        struct fabric_switch *sw = planner->topology->switches[i];
        if (sw->subnet == subnet->number && sw->now.has_answered)
            review_answer(planner->topology, sw, may_blame, moment);
        else if (sw->subnet == subnet->number)
            review_silence(sw, may_blame && !subnet->send_error && planner_has_tried(planner, sw));
    }
}

void review_miss(struct topology *topology, struct subnet *subnet)
{
    subnet->misses = one_more(subnet->misses);
    subnet->smps = 0;
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->subnet == subnet->number)
            take_sighting(topology->switches[i], SIGHTING_NOT_TRIED);
}

void review_master(struct topology *topology, struct subnet *subnet, uint64_t guid)
{
    struct master *master = &subnet->master;
    master->silences = guid ? 0 : one_more(master->silences);
    if (!guid && !master->guid)
        master->due_sweep = topology->sweep + (1U << MIN(master->silences - 1, MOST_DOUBLINGS / 2));
    if (!guid || guid == master->guid)
        return;
    /* A new master may give out other LIDs. */
    for (size_t i = 0; i < topology->count && master->guid; i++) {
        struct fabric_switch *sw = topology->switches[i];
        if (sw->subnet == subnet->number)
            *switch_need(sw, ASK_ADDRESS) = MAX(*switch_need(sw, ASK_ADDRESS), NEED_DOUBT);
    }
    if (master->guid)
        host_end_doubt_lids(topology, subnet);
    master->guid = guid;
    master->told_guid = master->told_guid ?: guid;
}

void review_all(struct topology *topology, int64_t now_ms)
{
    retire_review(topology, now_ms);
    hosts_review(topology, now_ms);
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->presence == PRESENT)
            FOR_EACH_PORT (port, topology->switches[i])
                link_downs_judge(port, now_ms);
}
