#include "fabric-snmpd/subnet/retire.h"

#include <stdlib.h>

static void accept_port(struct switch_port *port, int64_t now_ms)
{
    struct host_end *host = port->host;
    link_accept(&port->link, (struct card_faults){0}, now_ms);
    port->downs = (struct unjudged_downs){0};
    if (host)
        link_accept(&host->link, (struct card_faults){0}, now_ms);
    /* A card that is passed to guests comes and goes, so its cable stays known. */
    if (host && (host->may_stay_down |= host->is_rail_down || host->is_left_out))
        host->is_rail_down = host->is_left_out = false;
    else if (!switch_port_is_up(port))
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

/* Its neighbours give the all-clear for its links. */
static void forget_switch(struct fabric_switch *sw)
{
    sw->is_forgotten = sw->was_cut_off = true;
    sw->presence = DEAD;
    FOR_EACH_PORT (port, sw) {
        struct switch_port *far = port->far_port;
        if (!far || far->sw->is_forgotten)
            continue;
        far->notified_health = MAX(far->notified_health, port->notified_health);
        port->notified_health = 0;
        struct link_memory memory = far->link.memory;
        memory.condition = switch_port_peer(port) ? CONDITION_UP : memory.condition;
        link_recall(&far->link, &memory, &(struct lasting_findings){0});
    }
}

/* The switch that a request names, or NULL. The port is 0 for all of it. */
static struct fabric_switch *read_request(const struct topology *topology, const char *text, unsigned *port)
{
    uint64_t guid;
    const char *rest = text_to_guid(text, &guid);
    *port = rest && *rest == '/' ? (unsigned)strtoul(rest + 1, NULL, 10) : 0;
    return rest ? topology_find(topology, guid) : NULL;
}

void retire_forget(struct topology *topology, const struct port_rules *requests, int64_t now_ms)
{
    unsigned number;
    for (size_t i = 0; i < requests->count; i++) {
        struct fabric_switch *sw = read_request(topology, requests->items[i].glob, &number);
        if (sw && !number && sw->presence != PRESENT)
            forget_switch(sw);
    }
    for (size_t i = 0; i < requests->count; i++) {
        struct fabric_switch *sw = read_request(topology, requests->items[i].glob, &number);
        if (!sw || sw->is_forgotten)
            continue;
        if (!number) {
            sw->faults.accepted_fans = sw->faults.failed_fans;
            sw->accepted_cabling = sw->cabling;
        }
        FOR_EACH_PORT (port, sw)
            if (number ? port->number == number : !switch_port_leads_away(port))
                accept_link(port, now_ms);
    }
}

/* The switch that is now at the other end of a cable that led to `old`, if it is a newer one. */
static struct fabric_switch *newcomer_at(const struct switch_port *port)
{
    const struct fabric_switch *old = port->sw;
    struct fabric_switch *sw =
        port->far_port && port->far_port->far_port ? port->far_port->far_port->sw : NULL;
    return sw && sw != old && sw->presence == PRESENT && sw->now.has_answered &&
                   sw->epoch_ms > (old->answered_ms ?: old->epoch_ms)
               ? sw
               : NULL;
}

static struct fabric_switch *find_successor(const struct fabric_switch *old)
{
    unsigned trunks = 0;
    FOR_EACH_PORT (port, old)
        trunks += port->far_port != NULL;
    FOR_EACH_PORT (port, old) {
        struct fabric_switch *sw = newcomer_at(port);
        unsigned votes = 0;
        for (const struct switch_port *other = port; sw && other < old->ports + old->port_count; other++)
            votes += newcomer_at(other) == sw;
        if (2 * votes > trunks)
            return sw;
    }
    return NULL;
}

static bool has_cable_to(const struct fabric_switch *sw, const struct far_end *far)
{
    FOR_EACH_PORT (port, sw)
        if (port->far.guid == far->guid && port->far.port == far->port)
            return true;
    return false;
}

/* A cable that has not come up yet is expected at the same port of the new switch. */
static void hand_over(struct topology *topology, struct switch_port *from, struct fabric_switch *sw,
                      int64_t now_ms)
{
    struct switch_port *peer = switch_port_peer(from);
    struct switch_port *to = from->number <= sw->port_count ? &sw->ports[from->number - 1] : NULL;
    if (peer && switch_port_is_up(peer))
        return;
    if (!to || to->far.kind || switch_port_is_up(to) || (!peer && !from->host) ||
        has_cable_to(sw, &from->far)) {
        if (peer)
            switch_port_uncable(peer);
        return;
    }
    switch_port_set_far(topology, to, &from->far, now_ms);
    link_recall(&to->link, &(struct link_memory){.was_active = from->link.memory.was_active},
                &(struct lasting_findings){0});
    if (peer)
        switch_port_set_far(topology, peer,
                            &(struct far_end){sw->guid, sw->port_guid, NODE_SWITCH, .port = to->number},
                            now_ms);
    if (to->host)
        to->host->may_stay_down = from->host->may_stay_down;
}

static void replace(struct topology *topology, struct fabric_switch *old, struct fabric_switch *sw,
                    int64_t now_ms)
{
    forget_switch(old);
    old->replaced_by = sw->guid;
    FOR_EACH_PORT (port, old) {
        hand_over(topology, port, sw, now_ms);
        switch_port_uncable(port);
    }
}

bool retire_is_subnet_forgotten(const struct topology *topology, const struct subnet *subnet)
{
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->subnet == subnet->number && !topology->switches[i]->is_forgotten)
            return false;
    return true;
}

static bool is_expected(const struct fabric_switch *sw)
{
    FOR_EACH_PORT (port, sw)
        if (switch_port_peer(port))
            return true;
    return false;
}

static void remove_switch(struct topology *topology, struct fabric_switch *sw)
{
    FOR_EACH_PORT (port, sw)
        if (switch_port_peer(port) && !switch_port_is_up(port->far_port))
            switch_port_uncable(port->far_port);
    topology_remove(topology, sw);
}

/* The limits are for the switches that are served. */
static void drop_forgotten(struct topology *topology, struct subnet *subnet, bool needs_room)
{
    bool is_forgotten = retire_is_subnet_forgotten(topology, subnet), has_any = false;
    for (size_t i = topology->count; i-- > 0;) {
        struct fabric_switch *sw = topology->switches[i];
        if (sw->subnet != subnet->number)
            continue;
        if (sw->is_forgotten && sw->notified_health <= HEALTH_UNUSED &&
            (is_forgotten || needs_room || !is_expected(sw)))
            remove_switch(topology, sw);
        else
            has_any = true;
    }
    if (!has_any && subnet->notified_health <= HEALTH_UNUSED)
        *subnet = (struct subnet){0};
}

void retire_review(struct topology *topology, int64_t now_ms)
{
    size_t count_before = topology->count;
    bool needs_room = false;
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *old = topology->switches[i];
        struct fabric_switch *successor = old->presence == PRESENT ? NULL : find_successor(old);
        if (successor)
            replace(topology, old, successor, now_ms);
        needs_room |= topology->subnets[old->subnet - 1].is_past_limit;
    }
    for (struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS; subnet++)
        if (subnet->number)
            drop_forgotten(topology, subnet, needs_room);
    /* There may be room now. If not, the next switch that is turned away says so again. */
    for (size_t i = 0; i < MAX_SUBNETS; i++)
        topology->subnets[i].is_past_limit &= topology->count == count_before;
}
