#include "fabric-snmpd/subnet/review.h"

static uint8_t one_more(uint8_t count)
{
    return (uint8_t)MIN(count + 1, UINT8_MAX);
}

static void take_sighting(struct fabric_switch *sw, enum sighting sighting)
{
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

static void review_answer(const struct topology *topology, struct fabric_switch *sw, bool may_blame,
                          int64_t now_ms)
{
    take_sighting(sw, SIGHTING_ANSWERED);
    sw->answered_ms = now_ms;
    sw->unread = sw->now.poll == POLL_READ || sw->now.poll == POLL_NOT_SENT ? 0 : one_more(sw->unread);
    FOR_EACH_PORT (port, sw) {
        review_cable(topology, port);
        if (may_blame && switch_port_is_trunk(port) && sw->address.lid &&
            port->needs[ASK_STATE] < NEED_CHANGE)
            link_review_condition(&port->link, now_ms);
    }
}

void review_sweep(struct planner *planner, const struct fabric_switch *first, bool may_blame, int64_t now_ms)
{
    struct subnet *subnet = planner->subnet;
    subnet->has_been_swept = true;
    subnet->misses = 0;
    subnet->send_failures = subnet->send_error ? one_more(subnet->send_failures) : 0;
    subnet->lacks_manager = first->has_address && !first->address.lid;
    planner_finish(planner);
    for (size_t i = 0; i < planner->topology->count; i++) {
        struct fabric_switch *sw = planner->topology->switches[i];
        if (sw->subnet == subnet->number && sw->now.has_answered)
            review_answer(planner->topology, sw, may_blame, now_ms);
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

static bool matches(const struct port_rules *globs, const struct fabric_switch *sw, unsigned port)
{
    return switch_rules_match(globs, sw->name, context_name_of(sw->guid).text, port);
}

static void accept_port(struct switch_port *port, int64_t now_ms)
{
    link_accept(&port->link, (struct card_faults){0}, now_ms);
    if (!switch_port_is_up(port))
        switch_port_uncable(port);
}

/* A link is accepted at both its ends. */
static void accept_link(struct switch_port *port, int64_t now_ms)
{
    struct switch_port *peer = switch_port_peer(port);
    if (peer)
        accept_port(peer, now_ms);
    accept_port(port, now_ms);
}

void review_forget(struct topology *topology, const struct port_rules *globs, int64_t now_ms)
{
    size_t count_before = topology->count;
    for (size_t i = topology->count; i-- > 0;) {
        struct fabric_switch *sw = topology->switches[i];
        FOR_EACH_PORT (port, sw)
            if (matches(globs, sw, port->number))
                accept_link(port, now_ms);
        if (matches(globs, sw, 0) && presence_reach(sw->presence) != REACH_ANSWERING)
            topology_remove(topology, sw);
    }
    for (struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS; subnet++) {
        size_t i = 0;
        while (i < topology->count && topology->switches[i]->subnet != subnet->number)
            i++;
        if (i == topology->count)
            *subnet = (struct subnet){0};
        /* There may be room now. If not, the next switch that is turned away says so again. */
        subnet->is_past_limit &= topology->count == count_before;
    }
}
