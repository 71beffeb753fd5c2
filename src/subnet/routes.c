#include "fabric-snmpd/subnet/routes.h"

static bool is_usable(const struct switch_port *port)
{
    return port->far_port && switch_port_is_trunk(port) && switch_port_is_up(port) && !port->now.is_blocked;
}

static bool can_forward(const struct routes *routes, const struct fabric_switch *sw)
{
    return sw->now.route.state && sw->now.has_answered && sw->subnet == routes->subnet &&
           sw->now.route.hops < MOST_HOPS;
}

static bool wants_route(const struct fabric_switch *sw)
{
    return !sw->now.route.state && sw->now.route.failures < MOST_FAILED_ROUTES;
}

/* `cable` is NULL for the first switch. */
static void attach(struct routes *routes, struct fabric_switch *sw, struct switch_port *cable)
{
    struct switch_route *route = &sw->now.route;
    *route = (struct switch_route){ROUTE_FOUND, .hops = 1, route->failures, ++routes->last_number};
    if (cable) {
        route->parent = cable->sw;
        route->parent_port = cable->number;
        route->hops = cable->sw->now.route.hops + 1;
        cable->now.carries_route = true;
    }
    routes->switches[routes->count++] = sw;
}

static void attach_through(struct routes *routes, struct switch_port *port)
{
    if (is_usable(port) && wants_route(port->far_port->sw))
        attach(routes, port->far_port->sw, port);
}

static void attach_neighbours(struct routes *routes, struct fabric_switch *sw)
{
    if (can_forward(routes, sw))
        FOR_EACH_PORT (port, sw)
            attach_through(routes, port);
}

/* Breadth first, from the switches at this position and after it. Returns the position. */
static size_t spread(struct routes *routes, size_t first)
{
    for (size_t i = first; i < routes->count; i++)
        attach_neighbours(routes, routes->switches[i]);
    return first;
}

void routes_begin(struct routes *routes, const struct topology *topology, struct fabric_switch *first,
                  uint8_t local_port)
{
    routes->subnet = first->subnet;
    routes->local_port = local_port;
    routes->count = routes->last_number = 0;
    for (size_t i = 0; i < topology->count; i++)
        topology->switches[i]->now.route = (struct switch_route){0};
    attach(routes, first, NULL);
    spread(routes, 0);
}

size_t routes_extend(struct routes *routes, struct fabric_switch *sw)
{
    size_t first = routes->count;
    attach_neighbours(routes, sw);
    return spread(routes, first);
}

static void attach_to_nearest(struct routes *routes, struct fabric_switch *sw)
{
    struct switch_port *best = NULL;
    FOR_EACH_PORT (port, sw) {
        struct switch_port *peer = switch_port_peer(port);
        if (peer && is_usable(peer) && can_forward(routes, peer->sw) &&
            (!best || peer->sw->now.route.hops < best->sw->now.route.hops))
            best = peer;
    }
    if (best)
        attach(routes, sw, best);
}

size_t routes_replace(struct routes *routes, struct fabric_switch *sw)
{
    struct fabric_switch *dropped[MAX_SWITCHES];
    size_t kept = 0, dropped_count = 0;
    for (size_t i = 0; i < routes->count; i++) {
        struct fabric_switch *each = routes->switches[i], *parent = each->now.route.parent;
        if (each != sw && (!parent || parent->now.route.state)) {
            routes->switches[kept++] = each;
            continue;
        }
        each->now.route.state = ROUTE_NONE;
        dropped[dropped_count++] = each;
    }
    routes->count = kept;
    /* The first switch has only one way to it. */
    if (dropped_count && !sw->now.route.parent && wants_route(sw))
        attach(routes, sw, NULL);
    for (size_t i = 0; i < dropped_count; i++)
        if (wants_route(dropped[i]))
            attach_to_nearest(routes, dropped[i]);
    return spread(routes, kept);
}

static struct fabric_switch *find_behind(const struct routes *routes, const struct switch_port *port)
{
    for (size_t i = 0; i < routes->count; i++) {
        const struct switch_route *route = &routes->switches[i]->now.route;
        if (route->parent == port->sw && route->parent_port == port->number)
            return routes->switches[i];
    }
    return NULL;
}

size_t routes_follow(struct routes *routes, struct switch_port *port)
{
    struct fabric_switch *behind = port->now.carries_route ? find_behind(routes, port) : NULL;
    size_t first = routes->count;
    if (behind && (!is_usable(port) || port->far_port->sw != behind))
        first = routes_replace(routes, behind);
    size_t further = routes->count;
    if (can_forward(routes, port->sw))
        attach_through(routes, port);
    spread(routes, further);
    return first;
}

struct route routes_path(const struct routes *routes, const struct fabric_switch *sw)
{
    struct route path = {.hops = sw->now.route.hops, .ports = {routes->local_port}};
    for (; sw->now.route.parent; sw = sw->now.route.parent)
        path.ports[sw->now.route.hops - 1] = sw->now.route.parent_port;
    return path;
}
