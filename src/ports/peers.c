#include "peers.h"

#include "setup_query.h"

#include <string.h>

static bool has_a_model(const struct port *port)
{
    const struct port_description *description = &port->description;
    return (*description->board_id || description->pci_model) && *description->pci_address &&
           !description->is_bond && !description->is_vf;
}

static bool is_same_model(const struct port *port, const struct port *other)
{
    const struct port_description *a = &port->description, *b = &other->description;
    return has_a_model(other) && a->technology == b->technology && a->number == b->number &&
           !strcmp(a->board_id, b->board_id) && a->pci_model == b->pci_model &&
           !strcmp(strchrnul(a->pci_address, '.'), strchrnul(b->pci_address, '.'));
}

/* A port with no umad device is never asked, so this ends after a while. */
static bool awaits_setup(const struct port *port, const struct settings *settings, int64_t now_ms)
{
    bool awaits_far_end =
        port->neighbour.is_due && setup_query_may_ask_far_end(port) && !settings->no_far_end;
    return port->link.technology == TECHNOLOGY_INFINIBAND && now_ms - port->link.changed_ms < MINUTE_MS &&
           (setup_query_is_due(port) || awaits_far_end);
}

static bool can_be_compared(const struct port *port, const struct settings *settings, int64_t now_ms)
{
    return port->link.status.state == LINK_ACTIVE && port->link.status.rate_mbps &&
           now_ms < port->link.status_expires_ms && !awaits_setup(port, settings, now_ms);
}

/* The greatest of several holds. */
enum likeness { ALIKE, MAYBE_ALIKE, UNLIKE };

/* 0 is unknown. What is known of neither port cannot tell them apart. */
static enum likeness compare_facts(uint64_t a, uint64_t b)
{
    if (a == b)
        return ALIKE;
    return a && b ? UNLIKE : MAYBE_ALIKE;
}

static uint32_t far_speed_mbps(const struct port *port)
{
    return port_has_far_end(port) ? port->neighbour.setup.admin_speed_mbps : 0;
}

/* A switch that is faster than the port is, to the port, like one that is just as fast. */
static uint32_t partner_speed_mbps(const struct port *port)
{
    return MIN(port->neighbour.setup.admin_speed_mbps, port->link.setup.admin_speed_mbps);
}

/*
 * A link cannot be faster than its partner, so a lower speed is the driver's mistake. bnxt has no bit for a
 * partner's 400 Gb/s, and mlx5 decodes the partner's legacy modes as extended ones on cards that have those.
 */
static bool knows_partner(const struct port *port)
{
    return partner_speed_mbps(port) >= port->link.status.rate_mbps;
}

/*
 * Many Ethernet links never tell of their partner, so only evidence sets `other` apart from `port`. Two ports
 * that report the same speed are alike even if it is wrong, since the driver errs the same way for both.
 */
static enum likeness compare_partners(const struct port *port, const struct port *other)
{
    uint32_t own_mbps = partner_speed_mbps(port);
    if (!knows_partner(port) || own_mbps == partner_speed_mbps(other))
        return ALIKE;
    return knows_partner(other) || other->link.status.rate_mbps > own_mbps ? UNLIKE : ALIKE;
}

/* Whether `b` is a peer of `a`. The reverse may differ. */
static enum likeness compare_setups(const struct port *a, const struct port *b)
{
    const enum likeness facts[] = {
        compare_facts(a->description.subnet_prefix, b->description.subnet_prefix),
        compare_facts(a->link.setup.admin_speed_mbps, b->link.setup.admin_speed_mbps),
        a->link.technology == TECHNOLOGY_ETHERNET ? compare_partners(a, b)
                                                  : compare_facts(far_speed_mbps(a), far_speed_mbps(b)),
        /* In a failover, the ports of one subnet learn of the new manager at different times. */
        a->link.status.sm_lid == b->link.status.sm_lid ? ALIKE : MAYBE_ALIKE,
    };
    enum likeness likeness = ALIKE;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        likeness = MAX(likeness, facts[i]);
    return likeness;
}

bool peers_list(struct peer_list *peers, const struct port *port, const struct port_list *list,
                const struct settings *settings, int64_t now_ms)
{
    if (!has_a_model(port) || !thresholds_get(&settings->thresholds, THRESHOLD_LIKE_PORTS, &peers->fewest))
        return false;
    bool is_ready = can_be_compared(port, settings, now_ms);
    peers->count = peers->absent = 0;
    peers->best_absent_mbps = 0;
    for (const struct port *other = list->ports; other < list->ports + list->count; other++) {
        if (!is_same_model(port, other))
            continue;
        enum likeness likeness =
            is_ready && can_be_compared(other, settings, now_ms) ? compare_setups(port, other) : MAYBE_ALIKE;
        if (likeness == ALIKE)
            peers->ports[peers->count++] = other;
        if (likeness == MAYBE_ALIKE) {
            peers->absent += link_should_be_up(&other->link);
            peers->best_absent_mbps = MAX(peers->best_absent_mbps, other->link.memory.best_rate_mbps);
        }
    }
    return true;
}

struct peer_rate peers_compare_rate(const struct port *port, const struct peer_list *peers)
{
    size_t faster = 0;
    uint32_t least_mbps = UINT32_MAX, own_mbps = port->link.status.rate_mbps;
    for (size_t i = 0; i < peers->count; i++) {
        if (peers->ports[i]->link.status.rate_mbps > own_mbps) {
            faster++;
            least_mbps = MIN(least_mbps, peers->ports[i]->link.status.rate_mbps);
        }
    }
    return (struct peer_rate){peers->count >= peers->fewest && 2 * faster > peers->count ? least_mbps : 0,
                              peers->best_absent_mbps > own_mbps};
}

struct peer_links peers_compare_links(const struct port *port, const struct port_list *list,
                                      const struct settings *settings)
{
    uint32_t fewest, count = 0, used = 0;
    if (!has_a_model(port) || !thresholds_get(&settings->thresholds, THRESHOLD_LIKE_PORTS, &fewest))
        return (struct peer_links){0};
    for (const struct port *other = list->ports; other < list->ports + list->count; other++) {
        if (is_same_model(port, other)) {
            count++;
            used += link_should_be_up(&other->link);
        }
    }
    return (struct peer_links){count >= fewest, count >= fewest && 2 * used > count};
}
