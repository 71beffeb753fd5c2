#include "card_health.h"

#include "fabric-snmpd/device/pci.h"

#include <string.h>

struct inquiry {
    const struct port *port;
    const struct port_list *list;
    const struct settings *settings;
    int64_t now_ms;
    struct verdict *findings;
};

bool card_holds_cable(const struct port *port)
{
    return port->link.status.state > LINK_DOWN || port->adapter.module.is_present;
}

static bool is_behind(const struct port *port, const struct pcie_link *link)
{
    return !port->description.is_vf && (pci_is_same_card(port->description.pci_address, link->address) ||
                                        pcie_crosses(&port->adapter.pcie, link));
}

/* The two functions of a Socket Direct card have one wire. */
static bool is_counted_behind(const struct port *port, const struct port_list *list,
                              const struct pcie_link *link)
{
    for (size_t i = 0; i < list->count && *port->description.counted_at; i++)
        if (!strcmp(list->ports[i].description.name, port->description.counted_at))
            return is_behind(&list->ports[i], link);
    return false;
}

/* Whether it is too early to say what a port needs. One that is missing may be anywhere. */
static bool may_yet_need(const struct inquiry *inquiry, const struct port *port, const struct pcie_link *link)
{
    const struct link *wire = &port->link;
    if (wire->status.state == LINK_ACTIVE)
        return !wire->status.rate_mbps && is_behind(port, link);
    bool has_gone_down = wire->status.state == LINK_DOWN && wire->oper_changed_ms &&
                         !settings_is_booting(inquiry->settings, inquiry->now_ms);
    return link_should_be_up(wire) && !wire->is_lent && !has_gone_down &&
           (wire->missing_since_ms || is_behind(port, link));
}

/* The rate of the active ports behind a link. */
static uint64_t needed_mbps(const struct inquiry *inquiry, const struct pcie_link *link, bool *may_rise)
{
    const struct port_list *list = inquiry->list;
    uint64_t mbps = 0;
    for (const struct port *port = list->ports; port < list->ports + list->count; port++) {
        *may_rise |= may_yet_need(inquiry, port, link);
        if (port->link.status.state == LINK_ACTIVE && is_behind(port, link) &&
            !is_counted_behind(port, list, link))
            mbps += port->link.status.rate_mbps;
    }
    return mbps;
}

/* Each rule adds what it finds, and returns the causes that it cannot tell of now. */

static cause_set judge_pcie(const struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    const struct pcie_path *path = &port->adapter.pcie;
    uint32_t percent;
    if (path->is_in_guest ||
        !thresholds_get(&inquiry->settings->thresholds, THRESHOLD_PCIE_PERCENT, &percent))
        return 0;
    if (inquiry->now_ms >= port->adapter.expires_ms)
        return CAUSE_BIT(CAUSE_SLOW_PCIE);
    const struct pcie_link *worst = NULL;
    bool may_rise = false;
    for (const struct pcie_link *link = path->links; link < path->links + path->count; link++) {
        if (link->is_unread || !pcie_is_below_best(link))
            continue;
        uint32_t mbps = pcie_mbps(link->now);
        if (mbps < (port->link.memory.accepted_pcie_mbps ?: UINT32_MAX) &&
            mbps < needed_mbps(inquiry, link, &may_rise) * percent / 100 &&
            (!worst || mbps < pcie_mbps(worst->now)))
            worst = link;
    }
    if (worst)
        verdict_add(inquiry->findings,
                    FINDING(SLOW_PCIE,
                            .numbers = {worst->now.mts, worst->now.lanes, worst->best.mts, worst->best.lanes},
                            .texts = {worst->address}));
    return may_rise || !pcie_is_read(path) ? CAUSE_BIT(CAUSE_SLOW_PCIE) : 0;
}

static cause_set judge_heat(const struct inquiry *inquiry)
{
    const struct adapter *adapter = &inquiry->port->adapter;
    if (!thresholds_get(&inquiry->settings->thresholds, THRESHOLD_HEAT_MARGIN, &(uint32_t){0}))
        return 0;
    if (!adapter->has_temperature || !adapter->temperature_limit || inquiry->now_ms >= adapter->expires_ms)
        return CAUSE_BIT(CAUSE_OVERHEATING);
    if (adapter->hot_readings == READINGS_TO_OVERHEAT)
        verdict_add(inquiry->findings,
                    FINDING(OVERHEATING, .numbers = {(uint64_t)MAX(adapter->temperature, 0) / 1000,
                                                     (uint64_t)adapter->temperature_limit / 1000}));
    /* One hot reading opens no finding, but it ends none either. */
    return adapter->hot_readings ? CAUSE_BIT(CAUSE_OVERHEATING) : 0;
}

/* The link has the rule for alarms. */
static cause_set judge_module(const struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    const struct module_news *module = &port->adapter.module;
    uint32_t most;
    if (!inquiry->settings->modules_interval_ms || !port_has_own_wire(port) ||
        !thresholds_get(&inquiry->settings->thresholds, THRESHOLD_MODULE_ALARMS, &most))
        return 0;
    if (!port->link.has_alarm_reading)
        return CAUSE_BIT(CAUSE_MODULE_ALARM) | CAUSE_BIT(CAUSE_MODULE_WARNING);
    if (*module->warning)
        verdict_add(inquiry->findings, FINDING(MODULE_WARNING, .texts = {module->warning}));
    /* One reading past a limit opens no finding, but it ends none either. */
    bool is_past = module->excesses & ~port->link.memory.accepted_alarms &&
                   (uint32_t)__builtin_popcount(module->excesses) > most;
    return is_past ? CAUSE_BIT(CAUSE_MODULE_ALARM) : 0;
}

cause_set card_judge(const struct port *port, const struct port_list *list, const struct settings *settings,
                     int64_t now_ms, struct verdict *findings)
{
    const struct inquiry inquiry = {port, list, settings, now_ms, findings};
    cause_set unread = judge_pcie(&inquiry);
    unread |= judge_heat(&inquiry);
    return unread | judge_module(&inquiry);
}
