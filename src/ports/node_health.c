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
static bool is_driverless(const char *address, const struct pci_cards *cards, const struct port_list *list,
                          const struct settings *settings)
{
    for (const struct port *port = list->ports; port < list->ports + list->count; port++)
        if (pci_is_same_card(address, port->description.pci_address))
            return false;
    for (size_t i = 0; i < cards->count; i++) {
        const char *function = cards->addresses[i];
        if (pci_is_same_card(address, function) &&
            (port_rules_find(&settings->excluded, "", function) || pci_use(function) != PCI_UNUSED))
            return false;
    }
    /* A card that has an Ethernet function too may have its device there. */
    char first[PCI_ADDRESS_SIZE];
    pci_sibling(address, 0, first);
    return pci_use(first) == PCI_UNUSED && !pci_is_nvswitch_bridge(address);
}

static struct finding find_driverless_cards(const struct port_list *list, const struct pci_cards *cards,
                                            const struct settings *settings)
{
    uint32_t most, count = 0;
    const char *first = NULL;
    if (!thresholds_get(&settings->thresholds, THRESHOLD_DRIVERLESS_CARDS, &most))
        return (struct finding){0};
    for (size_t i = 0; i < cards->count; i++)
        if ((!i || !pci_is_same_card(cards->addresses[i], cards->addresses[i - 1])) &&
            is_driverless(cards->addresses[i], cards, list, settings) && count++ == 0)
            first = cards->addresses[i];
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
    if (verdict->count && settings_is_booting(settings, now_ms)) {
        verdict_clear(verdict);
        verdict_add(verdict, FINDING(PORTS_MAY_COME_UP));
    }
}
