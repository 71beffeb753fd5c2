#include "port_health.h"

#include "card_health.h"
#include "source.h"

#include <string.h>

/* A driver removes its RDMA devices, and adds one again, in far less than the first. A container starts in
 * the second. */
#define MERGING_MS (30 * SECOND_MS)
#define HANDOVER_MS MINUTE_MS

uint32_t port_expected_mbps(const struct port *port, const struct settings *settings)
{
    const struct port_rule *rule = description_find_rule(&port->description, &settings->expected_rates);
    return rule ? rule->value : 0;
}

static void advise_clearing(const void *owner, enum port_counter counter, char *text, size_t size)
{
    technology_of(owner)->advise_clearing(owner, counter, text, size);
}

static bool can_be_compared(const struct port *port, int64_t now_ms)
{
    const struct port_description *description = &port->description;
    return *description->board_id && *description->pci_address && !description->is_bond &&
           !description->is_vf && port->link.status.state == LINK_ACTIVE && port->link.status.rate_mbps &&
           now_ms < port->link.status_expires_ms;
}

static bool are_peers(const struct port *port, const struct port *other)
{
    const struct port_description *a = &port->description, *b = &other->description;
    return a->technology == b->technology && a->number == b->number &&
           port->link.status.sm_lid == other->link.status.sm_lid && !strcmp(a->board_id, b->board_id) &&
           !strcmp(strchrnul(a->pci_address, '.'), strchrnul(b->pci_address, '.'));
}

/* The least rate of those that are faster, if they are most of its peers; else 0. */
static uint32_t peer_rate_mbps(const struct port *port, const struct port_list *list,
                               const struct settings *settings, int64_t now_ms)
{
    uint32_t fewest, peers = 0, faster = 0, rate_mbps = UINT32_MAX;
    if (!can_be_compared(port, now_ms) ||
        !thresholds_get(&settings->thresholds, THRESHOLD_LIKE_PORTS, &fewest))
        return 0;
    for (const struct port *other = list->ports; other < list->ports + list->count; other++) {
        if (!can_be_compared(other, now_ms) || !are_peers(port, other))
            continue;
        peers++;
        if (other->link.status.rate_mbps > port->link.status.rate_mbps) {
            faster++;
            rate_mbps = MIN(rate_mbps, other->link.status.rate_mbps);
        }
    }
    return peers >= fewest && 2 * faster > peers ? rate_mbps : 0;
}

static enum finding_kind reason_to_wait(const struct port *port, const struct settings *settings,
                                        int64_t now_ms)
{
    if (settings_is_booting(settings, now_ms))
        return FINDING_NODE_BOOTING;
    bool may_be_merging = port->link.missing_since_ms && port->absence == ABSENCE_MAY_BE_MERGING &&
                          now_ms - port->link.missing_since_ms < MERGING_MS;
    return may_be_merging ? FINDING_MAY_BE_MERGING : NO_FINDING;
}

/* The kernel turns a netdev off each time that it moves, and nobody need turn it on again on the host. */
static enum finding_kind excuse(const struct port *port, int64_t now_ms)
{
    const struct link *link = &port->link;
    if (link->missing_since_ms && link->is_lent)
        return port->absence == ABSENCE_IN_GUEST ? FINDING_IN_GUEST : FINDING_IN_CONTAINER;
    if (link->missing_since_ms || !port->netdev_was_lent || link->status.state != LINK_DOWN)
        return NO_FINDING;
    if (description_lacks_netdev(&port->description))
        return now_ms - link->changed_ms < HANDOVER_MS ? FINDING_NETDEV_LEAVING : NO_FINDING;
    return link->status.physical_state == PHYSICAL_DISABLED ? FINDING_NETDEV_RETURNED_OFF : NO_FINDING;
}

static struct finding find_remark(const struct port *port)
{
    if (description_lacks_netdev(&port->description))
        return FINDING(NETDEV_ELSEWHERE);
    if (*port->description.counted_at)
        return FINDING(COUNTED_ELSEWHERE, .texts = {port->description.counted_at});
    return port->reads_vport ? FINDING(WIRE_NOT_READABLE) : (struct finding){0};
}

/* A new link may be to somewhere else, until its far end has been asked. */
static bool far_end_is_sure(const struct port *port)
{
    return port_has_far_end(port) &&
           (port->link.status.state <= LINK_DOWN || technology_of(port)->far_end_is_confirmed(port));
}

static int64_t siblings_changed_ms(const struct port *port, const struct port_list *list)
{
    int64_t changed_ms = 0;
    for (const struct port *other = list->ports; other < list->ports + list->count; other++)
        if (other != port && !other->description.is_vf)
            changed_ms = MAX(changed_ms, other->link.oper_changed_ms);
    return changed_ms;
}

void port_judge(struct port *port, const struct port_list *list, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict)
{
    const struct port_description *description = &port->description;
    bool has_source = !description_lacks_netdev(description) && !*description->counted_at;
    struct verdict others;
    verdict_clear(&others);
    struct expectation expected = {
        .thresholds = &settings->thresholds,
        .rate_mbps = port_expected_mbps(port, settings),
        .peer_rate_mbps = peer_rate_mbps(port, list, settings, now_ms),
        .has_counters = port->link.technology != TECHNOLOGY_ETHERNET || description->is_amd ||
                        (has_source && (totals_sampling(&port->link.totals).read_ms ||
                                        fault_active(&port->access.counters_fault))),
        .wait = reason_to_wait(port, settings, now_ms),
        .excuse = excuse(port, now_ms),
        .remark = find_remark(port),
        .module_alarm = port->module_alarm,
        .others = &others,
        .unread = card_judge(port, list, settings, now_ms, &others),
        .siblings_changed_ms = siblings_changed_ms(port, list),
        .far_setup = far_end_is_sure(port) && port->neighbour.setup.widths ? &port->neighbour.setup : NULL,
    };
    expected.dead_members = bond_dead_members(port->bond, &expected.dead_member);
    health_judge(&port->link, &expected, now_ms, verdict);
}

struct subject port_subject(const struct port *port, const struct settings *settings)
{
    return (struct subject){.name = port->description.name,
                            .far_end = far_end_is_sure(port) ? port->far_names.both : NULL,
                            .has_expected_rate = port_expected_mbps(port, settings),
                            .totals = &port->link.totals,
                            .advise_clearing = advise_clearing,
                            .owner = port};
}

void ports_review(struct port_list *list, const struct settings *settings, int64_t now_ms)
{
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        if (!reason_to_wait(port, settings, now_ms) && !excuse(port, now_ms))
            link_review_condition(&port->link, now_ms);
        link_review_accepted(&port->link, port_card_faults(port));
    }
}
