#include "card_health.h"

#include "fabric-snmpd/device/pci.h"

bool card_holds_cable(const struct port *port)
{
    return port->link.status.state > LINK_DOWN || port->adapter.has_module;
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

static cause_set find_unread(const struct port *port, const struct settings *settings)
{
    bool judges_modules = thresholds_get(&settings->thresholds, THRESHOLD_MODULE_ALARMS, &(uint32_t){0});
    return port->link.has_alarm_reading || !judges_modules
               ? 0
               : CAUSE_BIT(CAUSE_MODULE_ALARM) | CAUSE_BIT(CAUSE_MODULE_WARNING);
}

cause_set card_judge(const struct port *port, const struct port_list *list, const struct settings *settings,
                     int64_t now_ms, struct verdict *findings)
{
    verdict_add(findings, find_pcie_fault(port, list, settings, now_ms));
    return find_unread(port, settings);
}
