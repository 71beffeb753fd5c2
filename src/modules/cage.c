#include "cage.h"

#include "fabric-snmpd/device/pci.h"
#include "fabric-snmpd/util/clock.h"

#include <string.h>

/* A sensor may appear a moment after its port, or read 0 once. */
enum { BLANK_READINGS_FOR_PROOF = 2 };

static bool gives_only_heat(const struct cage *cage)
{
    return cage->port.route == ROUTE_HWMON || cage->port.route == ROUTE_NICCTL;
}

/* While the link is down, the cable may be changed at any time. */
enum cage_work cage_work(const struct cage *cage, int64_t now_ms)
{
    const struct cage_port *port = &cage->port;
    bool is_new_link = port->is_up && port->changed_ms != cage->link_ms;
    if (!port->route || (cage->has_hung && !is_new_link && now_ms < cage->due_ms))
        return CAGE_NOTHING;
    if (!cage->tried_route || is_new_link || (port->is_up && port->route != cage->tried_route))
        return CAGE_ALL;
    /* A device or a sensor may yet appear, but a driver or a process gains no ability. */
    if (now_ms < cage->due_ms || (cage->lacks_route && port->route == ROUTE_NETLINK))
        return CAGE_NOTHING;
    if (!port->is_up || !cage->is_whole || gives_only_heat(cage))
        return CAGE_ALL;
    return eeprom_locate(&cage->eeprom, PART_MONITORS, &(struct eeprom_range){0}) ? CAGE_MONITORS
                                                                                  : CAGE_NOTHING;
}

static bool decode(const struct eeprom *eeprom, struct module_heat heat, bool link_is_up,
                   struct module *module)
{
    if (eeprom_decode(eeprom, link_is_up, module))
        return true;
    if (heat.now)
        module_take_heat(module, heat);
    return heat.now;
}

bool cage_module(const struct cage *cage, struct module *module)
{
    bool is_known = decode(&cage->eeprom, cage->heat, cage->was_up, module) || cage->is_present;
    module->when = cage->when;
    module->others_lanes = cage->others_lanes;
    /* A new link may have another cable. */
    if (cage->port.is_up && cage->port.changed_ms != cage->link_ms)
        return false;
    for (unsigned kind = 0; kind < ALARM_KINDS; kind++) {
        uint8_t own = kind / 2 < MONITOR_RX_POWER ? UINT8_MAX : (uint8_t)~cage->others_lanes;
        module->excesses[kind] = cage->excesses[kind] & own;
        module->alarms[kind] = cage->port.changed_ms == cage->link_ms ? cage->alarms[kind] & own : 0;
    }
    return is_known;
}

bool cage_has_nothing_to_judge(const struct cage *cage)
{
    return cage->port.is_up && cage->port.changed_ms == cage->link_ms &&
           cage->blank_readings >= (gives_only_heat(cage) ? BLANK_READINGS_FOR_PROOF : 1);
}

/* A memory with no text is one that was not read well, and MADs that cannot be sent prove nothing. */
static bool is_blank(const struct cage *cage, const struct cage_reading *reading, const struct module *module)
{
    /* A failing card may be listed with little but its ID. */
    if (cage->port.route == ROUTE_NICCTL)
        return reading->lacks_route ||
               (reading->is_present && !reading->heat.warning_limit && !reading->heat.alarm_limit);
    if (cage->port.route == ROUTE_HWMON)
        return !reading->has_failed && !module_has_limits(module);
    if (reading->lacks_route)
        return cage->port.route == ROUTE_NETLINK;
    return !reading->has_failed && !module_has_limits(module) && (*module->vendor || *module->serial);
}

static void keep(struct cage *cage, const struct cage_reading *reading, struct module *module, int64_t now_ms,
                 int64_t interval_ms)
{
    struct module before;
    cage_module(cage, &before);
    if (strcmp(before.serial, module->serial) != 0 || (now_ms >= cage->when.expires_ms && !cage->retry_ms))
        memset(cage->excesses, 0, sizeof cage->excesses);
    cage->eeprom = reading->eeprom;
    cage->heat = reading->heat;
    cage->is_present = reading->is_present;
    cage->was_up = cage->port.is_up;
    cage->when = (struct sampling){now_ms, clock_expiry(now_ms, interval_ms, SWEEP_DEADLINE_MS)};
    module_judge(module, cage->excesses, cage->port.is_up);
    memcpy(cage->excesses, module->excesses, sizeof cage->excesses);
    memcpy(cage->alarms, module->alarms, sizeof cage->alarms);
}

/* A slow module that is past a limit is confirmed in the usual time. */
int64_t cage_wait_ms(const struct cage *cage, int64_t interval_ms)
{
    bool awaits_proof = cage->is_whole && memcmp(cage->excesses, cage->alarms, sizeof cage->alarms) != 0;
    return cage->retry_ms && !awaits_proof ? cage->retry_ms : interval_ms;
}

void cage_take(struct cage *cage, const struct cage_reading *reading, int64_t now_ms, int64_t interval_ms)
{
    const struct cage_port *port = &cage->port;
    struct module module;
    bool is_known = decode(&reading->eeprom, reading->heat, port->is_up, &module) || reading->is_present;
    bool is_same_link = cage->link_ms == port->changed_ms;
    bool has_reading = cage->was_up && is_same_link && (cage->eeprom.parts || cage->heat.now);
    if (!is_same_link || port->route != cage->tried_route) {
        cage->retry_ms = 0;
        cage->blank_readings = 0;
    }
    bool has_nothing = is_blank(cage, reading, &module);
    cage->blank_readings = has_nothing ? MIN(cage->blank_readings + 1, BLANK_READINGS_FOR_PROOF) : 0;
    /* The cable that was last seen is the one that the ticket is about, but a new link may have another. */
    if (!is_known && !port->is_up)
        cage->when.expires_ms = 0;
    else if (!reading->has_failed || !has_reading)
        keep(cage, reading, &module, now_ms, interval_ms);
    cage->link_ms = port->changed_ms;
    cage->tried_route = port->route;
    cage->has_hung = false;
    cage->lacks_route = reading->lacks_route;
    cage->is_whole = is_known && !reading->has_failed && (has_nothing || module_has_limits(&module));

    /* nicctl's answers cost nothing. */
    bool is_well =
        !reading->has_failed && !reading->is_slow && (cage->is_whole || gives_only_heat(cage)) && is_known;
    if (is_well || reading->lacks_route || port->route == ROUTE_NICCTL)
        cage->retry_ms = 0;
    else
        cage->retry_ms = MAX(MIN(2 * (cage->retry_ms ?: interval_ms), DAY_MS), interval_ms);
    cage->due_ms = now_ms + cage_wait_ms(cage, interval_ms);
}

/* A hang stalls the other readers of the device too, so it is not risked again soon. */
void cage_take_hang(struct cage *cage, int64_t now_ms, int64_t interval_ms)
{
    int64_t least_ms = cage->has_hung ? MIN(2 * cage->retry_ms, DAY_MS) : HOUR_MS;
    cage_take(cage, &(struct cage_reading){.has_failed = true}, now_ms, interval_ms);
    cage->has_hung = true;
    cage->retry_ms = MAX(cage->retry_ms, least_ms);
    cage->due_ms = now_ms + cage->retry_ms;
}

static bool is_same_cage(const struct cage *cage, const struct cage *other)
{
    return pci_is_same_card(cage->port.pci_address, other->port.pci_address) &&
           !memcmp(cage->eeprom.bytes[PART_IDENTITY], other->eeprom.bytes[PART_IDENTITY], HALF_PAGE);
}

/* The ports have equal shares, in their order. A port that is down may have turned its lanes off, which the
 * module then seems to lack. */
static unsigned find_share(const struct cage *cage, const struct module *module, const struct cage *cages,
                           size_t count)
{
    unsigned ports = 0, earlier = 0, lanes = module->lanes;
    for (const struct cage *other = cages; other < cages + count && *module->serial; other++) {
        if (!is_same_cage(cage, other))
            continue;
        ports++;
        earlier += (strcmp(other->port.pci_address, cage->port.pci_address)
                        ?: other->port.number - cage->port.number) < 0;
        lanes = other->port.is_up ? lanes : eeprom_cage_lanes(&cage->eeprom);
    }
    return !ports || lanes % ports ? 0 : ((1U << lanes / ports) - 1) << earlier * (lanes / ports);
}

void cages_share_lanes(struct cage *cages, size_t count)
{
    for (struct cage *cage = cages; cage < cages + count; cage++) {
        struct module module;
        eeprom_decode(&cage->eeprom, cage->was_up, &module);
        unsigned own = cage->own_lanes ?: find_share(cage, &module, cages, count);
        /* A module may have fewer lanes of light than its cage has of copper. */
        cage->others_lanes = own & ((1U << module.lanes) - 1) ? (uint8_t)~own : 0;
    }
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
    STATE_FIELD("temperature", struct cage, heat.now),
    STATE_FIELD("warning limit", struct cage, heat.warning_limit),
    STATE_FIELD("alarm limit", struct cage, heat.alarm_limit),
    STATE_FIELD("is present", struct cage, is_present),
    STATE_FIELD("own lanes", struct cage, own_lanes),
    STATE_FIELD("read", struct cage, when.read_ms),
    STATE_FIELD("expires", struct cage, when.expires_ms),
    STATE_FIELD("was up", struct cage, was_up),
    STATE_FIELD("excesses", struct cage, excesses),
    STATE_FIELD("alarms", struct cage, alarms),
    STATE_FIELD("link", struct cage, link_ms),
    STATE_FIELD("due", struct cage, due_ms),
    STATE_FIELD("retry", struct cage, retry_ms),
    STATE_FIELD("is whole", struct cage, is_whole),
    STATE_FIELD("blank readings", struct cage, blank_readings),
    STATE_FIELD("had registers", struct cage, had_registers),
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
    cage->eeprom.reaches_sfp_monitors = cage->tried_route == ROUTE_NETLINK;
    /* An older version may have left out a part that this one reads. */
    if (eeprom_locate(&cage->eeprom, PART_LIMITS, &(struct eeprom_range){0}) &&
        !(cage->eeprom.parts >> PART_LIMITS & 1))
        cage->is_whole = false;
    if (cage->lacks_route)
        cage->tried_route = ROUTE_NONE;
}
