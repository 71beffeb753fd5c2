#include "node_health.h"

#include "port_health.h"

#include <string.h>

static size_t count_matches(const struct port_list *list, const struct port_rule *rule, bool with_missing)
{
    size_t count = 0;
    for (const struct port *port = list->ports; port < list->ports + list->count; port++)
        count += port_rule_matches(rule, port->description.name, port->description.pci_address) &&
                 (with_missing || !port->link.missing_since_ms || port->link.is_lent);
    return count;
}

static struct finding find_expected_ports(const struct port_list *list, const struct settings *settings)
{
    for (size_t i = 0; i < settings->expected_rates.count; i++)
        if (!count_matches(list, &settings->expected_rates.items[i], true))
            return FINDING(EXPECTED_RATE_UNMATCHED, .texts = {settings->expected_rates.items[i].glob});
    for (size_t i = 0; i < settings->expected_counts.count; i++) {
        const struct port_rule *rule = &settings->expected_counts.items[i];
        size_t count = count_matches(list, rule, false);
        if (count < rule->value)
            return FINDING(TOO_FEW_PORTS, .numbers = {count, rule->value}, .texts = {rule->glob});
    }
    return (struct finding){0};
}

/* A card that has a port, even a missing one, is judged by that. */
static bool has_a_port(const char *address, const struct port_list *list)
{
    for (const struct port *port = list->ports; port < list->ports + list->count; port++)
        if (pci_is_same_card(address, port->description.pci_address))
            return true;
    return false;
}

/* An Ethernet card may be there for the LAN. Only another card of its model shows that it can do RDMA. */
static bool should_have_rdma(const struct pci_function *function, const struct pci_cards *cards)
{
    for (const struct pci_function *other = cards->functions; other < cards->functions + cards->count;
         other++) {
        if (pci_is_same_card(function->address, other->address)) {
            if (!other->is_ethernet)
                return true;
        } else if (function->id && function->id == other->id) {
            enum pci_use use = pci_use(other->address);
            if (use == PCI_HERE || use == PCI_IN_CONTAINER)
                return true;
        }
    }
    return false;
}

enum card_lack node_find_lack(const struct pci_cards *cards, size_t position, const struct port_list *list,
                              const struct settings *settings)
{
    const struct pci_function *first = &cards->functions[position];
    if ((position && pci_is_same_card(first->address, first[-1].address)) ||
        has_a_port(first->address, list) ||
        !thresholds_get(&settings->thresholds, THRESHOLD_DRIVERLESS_CARDS, &(uint32_t){0}) ||
        !should_have_rdma(first, cards))
        return CARD_LACKS_NOTHING;
    bool is_ethernet = true, has_driver = false;
    for (const struct pci_function *function = first;
         function < cards->functions + cards->count && pci_is_same_card(first->address, function->address);
         function++) {
        if (port_rules_find(&settings->excluded, "", function->address) ||
            pci_use(function->address) != PCI_UNUSED)
            return CARD_LACKS_NOTHING;
        is_ethernet &= function->is_ethernet;
        has_driver |= pci_has_driver(function->address);
    }
    if (pci_is_nvswitch_bridge(first->address))
        return CARD_LACKS_NOTHING;
    /* RoCE can be turned off on purpose. */
    return is_ethernet && has_driver ? CARD_LACKS_ROCE : CARD_LACKS_DRIVER;
}

static struct finding find_driverless_cards(const struct port_list *list, const struct pci_cards *cards,
                                            const struct settings *settings)
{
    uint32_t most, count = 0;
    const char *first = NULL;
    if (!thresholds_get(&settings->thresholds, THRESHOLD_DRIVERLESS_CARDS, &most))
        return (struct finding){0};
    for (size_t i = 0; i < cards->count; i++)
        if (node_find_lack(cards, i, list, settings) == CARD_LACKS_DRIVER && count++ == 0)
            first = cards->functions[i].address;
    return count > most ? FINDING(DRIVERLESS_CARDS, .numbers = {count}, .texts = {first})
                        : (struct finding){0};
}

/* An Ethernet card may be there for the LAN, and so tells nothing. */
static bool is_for_a_fabric(const struct port *port)
{
    return (port->link.technology != TECHNOLOGY_ETHERNET || port->description.is_amd ||
            description_driver(&port->description)->has_nicctl) &&
           !port->link.memory.is_spare;
}

static bool has_never_had_a_link(const struct port_list *list, const struct settings *settings,
                                 int64_t now_ms)
{
    uint32_t fewest, cards = 0;
    bool has_active_port = false;
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        has_active_port |= port->link.status.state == LINK_ACTIVE || port->link.is_lent;
        if (!is_for_a_fabric(port))
            continue;
        /* Any other port is well, cannot be read, or raises its own alarm. */
        if (link_should_be_up(&port->link) || port->link.missing_since_ms)
            return false;
        struct verdict verdict;
        port_judge(port, list, settings, now_ms, &verdict);
        if (verdict.health != HEALTH_UNUSED)
            return false;
        const struct port *other = list->ports;
        while (other < port && !(is_for_a_fabric(other) && pci_is_same_card(other->description.pci_address,
                                                                            port->description.pci_address)))
            other++;
        cards += other == port;
    }
    return cards && thresholds_get(&settings->thresholds, THRESHOLD_DEAD_CARDS, &fewest) &&
           (cards >= fewest || !has_active_port);
}

void node_judge(const struct port_list *list, const struct pci_cards *cards, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict)
{
    verdict_clear(verdict);
    verdict_add(verdict, find_expected_ports(list, settings));
    verdict_add(verdict, find_driverless_cards(list, cards, settings));
    if (has_never_had_a_link(list, settings, now_ms))
        verdict_add(verdict, FINDING(NO_ACTIVE_PORT));
    if ((verdict->count || list->memory.is_awaiting) && settings_is_booting(settings, now_ms)) {
        verdict_clear(verdict);
        verdict_add(verdict, FINDING(PORTS_MAY_COME_UP));
    }
}
