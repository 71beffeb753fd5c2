#include "walk.h"

#include "visit.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* A host sets its description after its link is up, and a cable can be moved between two sweeps. */
enum { SWEEPS_BETWEEN_PROBES = 10 };

enum { MOST_FAILED_ROUTES = 3, MOST_ROUNDS = 8 * MAX_SWITCHES };

struct walk {
    struct sweep *sweep;
    struct query queries[MOST_QUERIES];
    struct ib_switch *queue[MAX_SWITCHES];
    size_t queued, rounds;
};

static bool is_ours(const struct sweep *sweep, const struct ib_switch *sw)
{
    return sw->subnet == sweep->subnet->number;
}

/* Marks what is due for a cause. Returns about how many SMPs that takes. */
static size_t plan_causes(const struct sweep *sweep, struct ib_switch *sw)
{
    size_t cost = 0;
    sw->needs_address |= !sw->now.answers_by_lid;
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
        enum link_state state = port->link.status.state;
        bool is_waiting = (state == LINK_INITIALIZE || state == LINK_ARMED) && sw->address.lid;
        port->needs_state |= is_waiting || state == LINK_UNKNOWN || sw->misses;
        port->is_blocked = false;
        cost += port->needs_state + 2U * (port->needs_probe && port->probe_sweep <= sweep->topology->sweep);
    }
    sw->now.has_work = cost || sw->needs_address;
    return sw->now.has_work && !sw->is_dead ? cost + 3 : 0;
}

static size_t plan_turn(const struct sweep *sweep, struct ib_switch *sw)
{
    bool probes = sweep->topology->sweep - sw->probed_sweep >= SWEEPS_BETWEEN_PROBES;
    size_t cost = 3;
    sw->now.has_work = true;
    sw->needs_address |= probes;
    sw->probed_sweep = probes ? sweep->topology->sweep : sw->probed_sweep;
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
        port->needs_state = true;
        port->needs_probe |= probes && switch_port_is_up(port);
        cost += 1 + (port->needs_probe ? 1 + (port->far.kind != NODE_SWITCH) : 0);
    }
    return cost;
}

/* Counters can hide a change, so every port is also read in turn, with the SMPs that are left over. */
static void plan(struct sweep *sweep)
{
    const struct topology *topology = sweep->topology;
    size_t cost = 0, first = 0, most = MIN(sweep_smps_left(sweep), MOST_SMPS_IN_A_SWEEP) / 8 * 7;
    for (size_t i = 0; i < topology->count; i++) {
        cost += is_ours(sweep, topology->switches[i]) ? plan_causes(sweep, topology->switches[i]) : 0;
        first += topology->switches[i]->guid < sweep->subnet->next_guid;
    }
    /* However much else is due, some get their turn. */
    cost = MIN(cost, most / 8 * 7);
    for (size_t i = 0; i < topology->count; i++) {
        struct ib_switch *sw = topology->switches[(first + i) % topology->count];
        if (!is_ours(sweep, sw) || sw->is_dead)
            continue;
        if (i && cost + sw->port_count > most)
            break;
        cost += plan_turn(sweep, sw);
        sweep->subnet->next_guid = sw->guid + 1;
    }
}

/* The fault may lie anywhere along the route, so the switches on it are asked first. Only then is its last
 * cable to blame. */
static void suspect_route(struct sweep *sweep, struct ib_switch *sw)
{
    struct ib_switch *parent = sw->now.parent;
    if (!parent || parent->now.route_is_proven)
        sw->now.failures += parent ? 1 : MOST_FAILED_ROUTES;
    if (parent) {
        struct switch_port *port = &parent->ports[sw->now.parent_port - 1];
        port->is_blocked = parent->now.route_is_proven;
        port->needs_state = port->needs_probe = true;
    }
    for (; parent; parent = parent->now.parent)
        parent->now.has_work = true;
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count && sw->now.failures == 1;
         port++) {
        struct ib_switch *neighbour;
        struct switch_port *far = topology_far_port(sweep->topology, port, &neighbour);
        if (far && neighbour != sw && switch_port_is_up(far))
            far->needs_state = neighbour->now.has_work = true;
    }
}

static void queue_neighbours(struct walk *walk, struct ib_switch *sw)
{
    struct sweep *sweep = walk->sweep;
    for (struct switch_port *port = sw->ports;
         port < sw->ports + sw->port_count && sw->now.route.hops < MOST_HOPS; port++) {
        struct ib_switch *next = switch_port_is_trunk(port) && switch_port_is_up(port) && !port->is_blocked
                                     ? topology_find(sweep->topology, port->far.guid)
                                     : NULL;
        if (!next || next->now.round == sw->now.round || next->now.failures >= MOST_FAILED_ROUTES)
            continue;
        next->now.is_met = true;
        if (switch_is_suspect(next) && !next->now.is_admitted)
            continue;
        if (!is_ours(sweep, next) && !switch_is_suspect(next)) {
            sweep->subnet =
                topology_merge(sweep->topology, sweep->subnet, &sweep->topology->subnets[next->subnet - 1]);
            plan(sweep);
        }
        next->now.round = sw->now.round;
        walk->queue[walk->queued++] = next;
        next->now.parent = sw;
        next->now.parent_port = (uint8_t)switch_port_number(sw, port);
        struct route route = sw->now.route;
        route.ports[route.hops++] = next->now.parent_port;
        next->now.route_is_proven &=
            route.hops == next->now.route.hops && !memcmp(route.ports, next->now.route.ports, route.hops);
        next->now.route = route;
    }
}

/* Goes outwards from the first switch. Returns whether that changed anything, so that another round is
 * needed. */
static bool walk_round(struct walk *walk, uint32_t round)
{
    struct sweep *sweep = walk->sweep;
    bool has_visited = false;
    walk->queue[0] = sweep->first_switch;
    walk->queued = sweep->first_switch->now.failures < MOST_FAILED_ROUTES;
    sweep->first_switch->now.round = round;
    for (size_t i = 0; i < walk->queued && !sweep->is_cut_short; i++) {
        struct ib_switch *sw = walk->queue[i];
        enum arrival arrival = sw->now.has_work ? visit_arrive(sweep, sw, walk->queries) : ARRIVED;
        sweep->is_cut_short |= arrival == NOT_TRIED;
        /* It fell silent in another subnet, and has been moved here. */
        if (arrival == ARRIVED && !is_ours(sweep, sw) && sw->now.route_is_proven) {
            sw->subnet = sweep->subnet->number;
            plan_causes(sweep, sw);
        }
        /* Every route that shares the faulty part would cost a timeout too. */
        if (arrival == ROUTE_FAILED) {
            suspect_route(sweep, sw);
            return true;
        }
        if (arrival == ARRIVED && sw->now.has_work) {
            visit_read(sweep, sw, walk->queries);
            has_visited = true;
        }
        queue_neighbours(walk, sw);
    }
    return has_visited && !sweep->is_cut_short;
}

/* Returns whether it got to the end. */
static bool walk_on(struct walk *walk)
{
    /* Two subnets that merge in one sweep must not share a round's number. */
    static uint32_t round;
    while (walk->rounds++ < MOST_ROUNDS && walk_round(walk, round = round % UINT32_MAX + 1))
        continue;
    walk->sweep->is_cut_short |= walk->rounds > MOST_ROUNDS;
    return !walk->sweep->is_cut_short;
}

/* They come last and in rotation, so that waiting for them starves neither the others nor each other. */
static void try_suspects(struct walk *walk)
{
    struct sweep *sweep = walk->sweep;
    const struct topology *topology = sweep->topology;
    struct ib_switch **suspects = array_new(topology->count, sizeof(struct ib_switch *));
    size_t count = 0, first = 0;
    for (size_t i = 0; i < topology->count; i++) {
        struct ib_switch *sw = topology->switches[i];
        sw->now.is_tried |= is_ours(sweep, sw) && !switch_is_suspect(sw);
        if (switch_is_suspect(sw)) {
            suspects[count++] = sw;
            first += sw->guid < sweep->subnet->next_suspect;
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct ib_switch *sw = suspects[(first + i) % count];
        sw->now.is_admitted = sw->now.has_work = true;
        if (sw->now.is_met && !walk_on(walk)) {
            /* One that has had a whole sweep's time must not hold the rest up. */
            sweep->subnet->next_suspect = sw->guid + !i;
            break;
        }
        sw->now.is_tried |= is_ours(sweep, sw);
    }
    free(suspects);
}

void walk_subnet(struct sweep *sweep)
{
    struct walk *walk = array_resize(NULL, 1, sizeof *walk);
    walk->sweep = sweep;
    walk->rounds = 0;
    for (size_t i = 0; i < sweep->topology->count; i++) {
        struct ib_switch *sw = sweep->topology->switches[i];
        sw->now.is_met = sw->now.is_admitted = sw->now.route_is_proven = false;
        sw->now.failures = 0;
    }
    sweep->first_switch->now.route = sweep->first_hop;
    sweep->first_switch->now.parent = NULL;
    plan(sweep);
    if (walk_on(walk))
        try_suspects(walk);
    free(walk);
}
