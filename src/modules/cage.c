#include "cage.h"

#include "fabric-snmpd/util/clock.h"

#include <string.h>

static bool has_monitors(const struct cage *cage)
{
    return cage->port.route == ROUTE_HWMON ||
           eeprom_locate(&cage->eeprom, PART_MONITORS, &(struct eeprom_range){0});
}

/* While the link is down, the cable may be changed at any time. */
enum cage_work cage_work(const struct cage *cage, int64_t now_ms)
{
    const struct cage_port *port = &cage->port;
    if (!port->route || (cage->has_hung && (!port->is_up || port->changed_ms == cage->link_ms)))
        return CAGE_NOTHING;
    if (!cage->tried_route ||
        (port->is_up && (port->changed_ms != cage->link_ms || port->route != cage->tried_route)))
        return CAGE_ALL;
    if (cage->is_left_alone || now_ms < cage->due_ms)
        return CAGE_NOTHING;
    return !port->is_up || cage->lacks_route ? CAGE_ALL : has_monitors(cage) ? CAGE_MONITORS : CAGE_NOTHING;
}

bool cage_module(const struct cage *cage, struct module *module)
{
    bool is_known = eeprom_decode(&cage->eeprom, cage->was_up, module);
    if (!is_known && cage->temperature) {
        module->monitors[MONITOR_TEMPERATURE] =
            (struct monitor_values){true, .of_lane = {(cage->temperature * 256 + 500) / 1000}};
        is_known = true;
    }
    module->when = cage->when;
    /* A new link may have another cable. */
    if (cage->port.is_up && cage->port.changed_ms != cage->link_ms)
        return false;
    memcpy(module->excesses, cage->excesses, sizeof cage->excesses);
    if (cage->port.changed_ms == cage->link_ms)
        memcpy(module->alarms, cage->alarms, sizeof cage->alarms);
    return is_known;
}

void cage_take(struct cage *cage, const struct eeprom *eeprom, bool has_failed, int64_t now_ms,
               int64_t interval_ms)
{
    const struct cage_port *port = &cage->port;
    struct module before, module;
    cage_module(cage, &before);
    bool is_known = eeprom_decode(eeprom, port->is_up, &module);
    bool is_same_link = cage->was_up && cage->link_ms == port->changed_ms;
    cage->link_ms = port->changed_ms;
    cage->has_hung = false;
    cage->tried_route = port->route;
    /* A device or a sensor may yet appear, but a driver or a process gains no ability. */
    cage->is_left_alone =
        cage->lacks_route ? port->route == ROUTE_NETLINK : has_failed || (!is_known && !cage->temperature);
    cage->due_ms = now_ms + interval_ms;
    if (has_failed && is_same_link && eeprom_decode(&cage->eeprom, true, &before))
        return;
    /* The cable that was last seen is the one that the ticket is about, but a new link may have another. */
    if (!is_known && !port->is_up && !cage->temperature) {
        cage->when.expires_ms = 0;
        return;
    }
    cage->eeprom = *eeprom;
    cage->was_up = port->is_up;
    cage->when = (struct sampling){now_ms, clock_expiry(now_ms, interval_ms, SWEEP_DEADLINE_MS)};
    if (strcmp(before.serial, module.serial) != 0 || now_ms >= before.when.expires_ms)
        memset(cage->excesses, 0, sizeof cage->excesses);
    module_judge(&module, cage->excesses, port->is_up);
    memcpy(cage->excesses, module.excesses, sizeof cage->excesses);
    memcpy(cage->alarms, module.alarms, sizeof cage->alarms);
}

void cage_take_hang(struct cage *cage, int64_t now_ms, int64_t interval_ms)
{
    cage->temperature = 0;
    cage->lacks_route = false;
    cage_take(cage, &(struct eeprom){0}, true, now_ms, interval_ms);
    cage->has_hung = true;
}

static const struct state_field fields[] = {
    STATE_FIELD("index", struct cage, port.index),
    STATE_FIELD("parts", struct cage, eeprom.parts),
    STATE_FIELD("header", struct cage, eeprom.bytes[PART_HEADER]),
    STATE_FIELD("identity", struct cage, eeprom.bytes[PART_IDENTITY]),
    STATE_FIELD("medium", struct cage, eeprom.bytes[PART_MEDIUM]),
    STATE_FIELD("monitors", struct cage, eeprom.bytes[PART_MONITORS]),
    STATE_FIELD("offers", struct cage, eeprom.bytes[PART_OFFERS]),
    STATE_FIELD("lanes", struct cage, eeprom.bytes[PART_LANES]),
    STATE_FIELD("limits", struct cage, eeprom.bytes[PART_LIMITS]),
    STATE_FIELD("temperature", struct cage, temperature),
    STATE_FIELD("read", struct cage, when.read_ms),
    STATE_FIELD("expires", struct cage, when.expires_ms),
    STATE_FIELD("was up", struct cage, was_up),
    STATE_FIELD("excesses", struct cage, excesses),
    STATE_FIELD("alarms", struct cage, alarms),
    STATE_FIELD("link", struct cage, link_ms),
    STATE_FIELD("due", struct cage, due_ms),
    STATE_FIELD("is left alone", struct cage, is_left_alone),
    STATE_FIELD("has hung", struct cage, has_hung),
    STATE_FIELD("lacks route", struct cage, lacks_route),
    STATE_FIELD("register failures", struct cage, register_failures),
    STATE_FIELD("route", struct cage, tried_route),
    {0},
};

void cage_save(const struct cage *cage, struct state_writer *writer)
{
    state_begin(writer, "cage");
    state_put_fields(writer, fields, cage);
}

void cage_restore(struct cage *cage, struct state_record *record)
{
    *cage = (struct cage){0};
    state_get_fields(record, fields, cage);
    if (cage->lacks_route)
        cage->tried_route = ROUTE_NONE;
}
