#include "port_health.h"

#include "source.h"

#include "fabric-snmpd/device/pci.h"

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

/* The link of its card that has trained badly, if any. A card may lower its speed while no port is active. */
static const struct pcie_link *find_bad_pcie_link(const struct port *port, int64_t now_ms)
{
    const struct adapter *adapter = &port->adapter;
    const struct pcie_link *link = pcie_worst(&adapter->pcie);
    return link && pcie_is_below_best(link) && !adapter->pcie.is_in_guest && now_ms < adapter->expires_ms
               ? link
               : NULL;
}

static struct finding find_pcie_fault(const struct port *port, const struct port_list *list,
                                      const struct settings *settings, int64_t now_ms)
{
    const struct pcie_link *link = find_bad_pcie_link(port, now_ms);
    uint32_t percent;
    if (!link || !thresholds_get(&settings->thresholds, THRESHOLD_PCIE_PERCENT, &percent) ||
        pcie_mbps(link->now) >= (port->link.memory.accepted_pcie_mbps ?: UINT32_MAX))
        return (struct finding){0};
    uint64_t needed_mbps = 0;
    for (const struct port *other = list->ports; other < list->ports + list->count; other++)
        if (other->link.status.state == LINK_ACTIVE && !other->description.is_vf &&
            pci_is_same_card(port->description.pci_address, other->description.pci_address))
            needed_mbps += other->link.status.rate_mbps;
    if (pcie_mbps(link->now) >= needed_mbps * percent / 100)
        return (struct finding){0};
    return FINDING(SLOW_PCIE, .numbers = {link->now.mts, link->now.lanes, link->best.mts, link->best.lanes},
                   .texts = {link->address});
}

/* A new link may be to somewhere else, until its far end has been asked. */
static bool far_end_is_sure(const struct port *port)
{
    return port_has_far_end(port) &&
           (port->link.status.state <= LINK_DOWN || technology_of(port)->far_end_is_confirmed(port));
}

void port_judge(const struct port *port, const struct port_list *list, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict)
{
    const struct port_description *description = &port->description;
    bool has_source = !description_lacks_netdev(description) && !*description->counted_at;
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
        .pcie_fault = find_pcie_fault(port, list, settings, now_ms),
        .far_setup = far_end_is_sure(port) && port->neighbour.setup.widths ? &port->neighbour.setup : NULL,
    };
    expected.dead_members = bond_dead_members(port->bond, &expected.dead_member);
    health_judge(&port->link, &expected, now_ms, verdict);
}

struct reason port_reason(const struct port *port, const struct verdict *verdict,
                          const struct settings *settings)
{
    return reason_of(verdict,
                     &(struct subject){.name = port->description.name,
                                       .far_end = far_end_is_sure(port) ? port->far_names.both : NULL,
                                       .has_expected_rate = port_expected_mbps(port, settings),
                                       .totals = &port->link.totals,
                                       .advise_clearing = advise_clearing,
                                       .owner = port});
}

void ports_review(struct port_list *list, const struct settings *settings, int64_t now_ms)
{
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        if (!reason_to_wait(port, settings, now_ms) && !excuse(port, now_ms))
            link_review_condition(&port->link, now_ms);
        link_review_accepted(&port->link, port_card_faults(port));
    }
}
