#include "port_health.h"

#include "card_health.h"
#include "peers.h"
#include "port_far_end.h"
#include "settings_health.h"
#include "source.h"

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

/* A link that was out during the boot, or when it was first seen, was not out by itself. */
static int64_t siblings_changed_ms(const struct port *port, const struct port_list *list,
                                   const struct settings *settings)
{
    int64_t changed_ms = MAX(settings_booted_ms(settings), port->link.discontinuity_ms) - MINUTE_MS;
    for (const struct port *other = list->ports; other < list->ports + list->count; other++)
        if (other != port && !other->description.is_vf)
            changed_ms = MAX(changed_ms, other->link.oper_changed_ms);
    return changed_ms;
}

static void compare_with_peers(struct port *port, const struct port_list *list,
                               const struct settings *settings, int64_t now_ms, struct expectation *expected,
                               struct verdict *findings)
{
    struct peer_list peers;
    port->settings.notice_is_unread = false;
    if (!peers_list(&peers, port, list, settings, now_ms))
        return;
    struct peer_rate rate = peers_compare_rate(port, &peers);
    expected->peer_rate_mbps = rate.rate_mbps;
    if (rate.is_unsure && !expected->rate_mbps)
        expected->unread |= CAUSE_BIT(CAUSE_SLOWER_THAN_PEERS);
    expected->unread |= settings_health_judge(port, &peers, settings, now_ms, findings);
}

/* For a port that was never active. During a boot, its peers may be still to come up. */
static void expect_link_of_peers(const struct port *port, const struct port_list *list,
                                 const struct settings *settings, struct expectation *expected,
                                 struct verdict *notices)
{
    const struct link *link = &port->link;
    if (link->status.state != LINK_DOWN || link->memory.was_active || link->memory.is_spare ||
        link->had_unseen_link || expected->rate_mbps || expected->excuse)
        return;
    struct peer_links peers = peers_compare_links(port, list, settings);
    if (card_holds_cable(port))
        expected->is_cabled_as_peers = expected->wait ? peers.are_enough : peers.most_are_used;
    else if (peers.most_are_used && !expected->wait && link->status.physical_state == PHYSICAL_POLLING)
        verdict_add(notices, FINDING(NEVER_LINKED));
}

void port_judge(struct port *port, const struct port_list *list, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict)
{
    const struct port_description *description = &port->description;
    bool needs_counters = !description_lacks_source(description) && !description_hides_link(description);
    struct verdict others;
    verdict_clear(&others);
    struct expectation expected = {
        .thresholds = &settings->thresholds,
        .rate_mbps = port_expected_mbps(port, settings),
        .has_counters = port->link.technology != TECHNOLOGY_ETHERNET || description->is_amd ||
                        (needs_counters && (totals_sampling(&port->link.totals).read_ms ||
                                            fault_active(&port->access.counters_fault))),
        .wait = reason_to_wait(port, settings, now_ms),
        .excuse = excuse(port, now_ms),
        .remark = find_remark(port),
        .module_alarm = port->module_alarm,
        .others = &others,
        .unread = card_judge(port, list, settings, now_ms, &others),
        .siblings_changed_ms = siblings_changed_ms(port, list, settings),
        .far_setup =
            port_far_end_is_sure(port) && port->neighbour.setup.widths ? &port->neighbour.setup : NULL,
    };
    expected.dead_members = bond_dead_members(port->bond, &expected.dead_member);
    compare_with_peers(port, list, settings, now_ms, &expected, &others);
    expect_link_of_peers(port, list, settings, &expected, &others);
    health_judge(&port->link, &expected, now_ms, verdict);
}

struct subject port_subject(const struct port *port, const struct settings *settings)
{
    return (struct subject){.name = port->description.name,
                            .far_end = port_far_end_is_sure(port) ? port->far.names.both : NULL,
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
