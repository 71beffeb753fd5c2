#include "review.h"

#include "fabric-snmpd/util/text.h"

static uint8_t one_more(uint8_t count)
{
    return (uint8_t)MIN(count + 1, UINT8_MAX);
}

static void expire(struct ib_switch *sw)
{
    for (size_t i = 0; i < sw->port_count; i++) {
        struct link *link = &sw->ports[i].link;
        link->status_expires_ms = link->totals.events.expires_ms = link->totals.traffic.expires_ms = 0;
    }
}

static void review_silence(const struct topology *topology, struct ib_switch *sw, bool may_blame)
{
    bool has_answering_neighbour = false, has_live_link = false;
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
        struct ib_switch *neighbour;
        const struct switch_port *far = topology_far_port(topology, port, &neighbour);
        bool is_seen = far && switch_answers(neighbour) && switch_port_leads_to(far, sw, port);
        has_answering_neighbour |= far && switch_answers(neighbour);
        has_live_link |= is_seen && switch_port_is_up(far);
    }
    sw->misses = one_more(sw->misses);
    if (may_blame && sw->now.is_tried)
        sw->lone_misses = has_answering_neighbour ? one_more(sw->lone_misses) : 0;
    sw->was_cut_off |= has_answering_neighbour && !has_live_link;
    sw->is_dead |= sw->lone_misses >= SWEEPS_FOR_PROOF;
    if (sw->misses >= SWEEPS_FOR_PROOF)
        expire(sw);
}

/* A cable whose far end leads elsewhere has been moved, or ends at a second switch with that GUID. A second
 * look tells. */
static void review_cable(const struct topology *topology, struct ib_switch *sw, struct switch_port *port)
{
    struct ib_switch *far_switch;
    struct switch_port *far = topology_far_port(topology, port, &far_switch);
    if (!far_switch || !switch_answers(far_switch) || port->needs_state || port->needs_probe ||
        (far && (far->needs_state || far->needs_probe)))
        return;
    bool leads_back = far && switch_port_is_up(far) && switch_port_leads_to(far, sw, port);
    if (!switch_port_is_up(port)) {
        /* The cable is in another port of this switch now. */
        if (port->doubts >= SWEEPS_FOR_PROOF ||
            (far && switch_port_is_up(far) && far->far.guid == sw->guid && !leads_back))
            switch_port_uncable(port);
        port->doubts = 0;
    } else if (leads_back) {
        port->doubts = 0;
    } else if (port->doubts < SWEEPS_FOR_PROOF && ++port->doubts < SWEEPS_FOR_PROOF) {
        port->needs_state = port->needs_probe = true;
        if (far)
            far->needs_state = far->needs_probe = true;
    }
}

void review_subnet(struct topology *topology, struct subnet *subnet, bool may_blame, int64_t now_ms)
{
    for (size_t i = 0; i < topology->count; i++) {
        struct ib_switch *sw = topology->switches[i];
        if (sw->subnet != subnet->number)
            continue;
        if (!switch_answers(sw)) {
            review_silence(topology, sw, may_blame);
            continue;
        }
        sw->answered_ms = now_ms;
        sw->misses = sw->lone_misses = 0;
        sw->is_dead = false;
        sw->unread = sw->now.has_counters ? 0 : one_more(sw->unread);
        for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
            review_cable(topology, sw, port);
            if (may_blame && sw->now.is_tried && switch_port_is_trunk(port) && sw->address.lid)
                link_review_condition(&port->link, now_ms);
        }
    }
}

static bool matches(const struct port_rules *globs, const struct ib_switch *sw, unsigned port)
{
    return switch_rules_match(globs, sw->name, context_name_of(sw->guid).text, port);
}

static void accept_port(struct switch_port *port, int64_t now_ms)
{
    link_accept(&port->link, now_ms);
    if (!switch_port_is_up(port))
        switch_port_uncable(port);
}

/* A link is accepted at both its ends. */
static void accept_link(struct topology *topology, struct ib_switch *sw, struct switch_port *port,
                        int64_t now_ms)
{
    struct ib_switch *far_switch;
    struct switch_port *far = topology_far_port(topology, port, &far_switch);
    if (far && switch_port_leads_to(far, sw, port))
        accept_port(far, now_ms);
    accept_port(port, now_ms);
}

void review_forget(struct topology *topology, const struct port_rules *globs, int64_t now_ms)
{
    size_t count_before = topology->count;
    for (size_t i = topology->count; i-- > 0;) {
        struct ib_switch *sw = topology->switches[i];
        for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++)
            if (matches(globs, sw, switch_port_number(sw, port)))
                accept_link(topology, sw, port, now_ms);
        if (matches(globs, sw, 0) && (sw->is_dead || sw->misses >= SWEEPS_FOR_PROOF))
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
