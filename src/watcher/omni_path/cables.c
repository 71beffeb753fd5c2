/*
 * The cables of Omni-Path switches, by CableInfo, one request at a time. Each is read whole when its link
 * changes. After that only the monitors of an optical one are read again.
 */
#include "omni_path.h"

#include "fabric-snmpd/modules/eeprom.h"
#include "fabric-snmpd/subnet/port_module.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* A sweep has so many SMPs for cables, or one for so many ports if that is more. Monitors take half at most.
 */
enum { LEAST_SMPS = 256, PORTS_FOR_AN_SMP = 40, MOST_SILENCES = 3 };

enum { MONITOR_PARTS = 1 << PART_MONITORS | 1 << PART_LANES };

struct cable_round {
    struct sweep *sweep;
    int64_t now_ms, interval_ms; /* between two readings of the same monitors */
    int64_t smps_left;
    unsigned silences;
};

static bool is_read_now(const struct sweep *sweep, const struct fabric_switch *sw)
{
    return sw->subnet == sweep->subnet->number && sw->now.poll == POLL_READ;
}

static bool read_range(struct cable_round *round, const struct switch_port *port, struct eeprom_range range,
                       uint8_t *bytes)
{
    const struct destination to = {.lid = port->sw->address.lid};
    for (unsigned done = 0, size; done < range.size; done += size) {
        struct reply reply;
        size = MIN(range.size - done, MOST_CABLE_INFO_BYTES);
        struct request request = opa_ask_cable_info(to, port->number, range.page, range.offset + done, size);
        round->smps_left--;
        heartbeat_promise(SWEEP_DEADLINE_MS);
        if (!transport_ask(round->sweep->transport, sweep_sign(round->sweep, request, port->sw->port_guid), 1,
                           &reply)) {
            round->silences += reply.kind == REPLY_SILENCE || reply.kind == REPLY_NOT_SENT;
            return false;
        }
        memcpy(bytes + done, opa_data(&reply), size);
    }
    return true;
}

/* Reads the parts that it lacks. */
static bool read_parts(struct cable_round *round, const struct switch_port *port, struct eeprom *eeprom)
{
    for (enum eeprom_part part = 0; part < PART_COUNT; part++) {
        struct eeprom_range range;
        if (eeprom->parts >> part & 1 || !eeprom_locate(eeprom, part, &range))
            continue;
        if (!read_range(round, port, range, eeprom->bytes[part]))
            return false;
        eeprom->parts |= 1U << part;
    }
    return true;
}

static void read_cable(struct cable_round *round, struct switch_port *port, struct cable *cable)
{
    int64_t sweep_ms = round->sweep->settings->subnet_interval_ms;
    bool is_same_link = cable->link_ms == port->link.changed_ms,
         is_up = port->link.status.state == LINK_ACTIVE;
    struct eeprom eeprom = cable->eeprom && is_same_link ? *cable->eeprom : (struct eeprom){0};
    struct module module;
    eeprom.parts &= ~MONITOR_PARTS;
    cable->link_ms = port->link.changed_ms;
    free(cable->eeprom);
    cable->eeprom = NULL;
    if (!read_parts(round, port, &eeprom)) {
        cable->due_ms = round->now_ms + (sweep_ms << cable->failures);
        cable->failures = MIN(cable->failures + 1, MOST_DOUBLINGS);
        /* It may be another cable now. */
        if (port->module && !is_same_link)
            port->module->when.expires_ms = 0;
        return;
    }
    bool is_known = eeprom_decode(&eeprom, is_up, &module),
         has_monitors = is_known && eeprom.parts & MONITOR_PARTS;
    int64_t read_ms = clock_now_ms();
    module.when = (struct sampling){read_ms, clock_expiry(read_ms, round->interval_ms, SWEEP_DEADLINE_MS)};
    port_module_take(port, is_known ? &module : NULL);
    cable->failures = 0;
    cable->due_ms = NEVER_MS;
    if (!has_monitors)
        return;
    /* An alarm takes two readings, and the second is not put off. */
    bool is_in_doubt = module_kinds(port->module->excesses) != module_kinds(port->module->alarms);
    cable->due_ms = round->now_ms + (is_in_doubt ? sweep_ms : round->interval_ms) - sweep_ms / 2;
    cable->eeprom = memcpy(array_new(1, sizeof eeprom), &eeprom, sizeof eeprom);
}

static bool may_have_cable(const struct switch_port *port)
{
    return port->reasons.has_cage && port->reasons.offline != OPA_OFFLINE_NO_MODULE;
}

/* Cables are taken in this order. */
enum haste { HASTE_MONITORS, HASTE_UNWELL, HASTE_CHANGED, HASTE_FIRST, HASTE_NONE };

static enum haste haste_of(const struct cable_round *round, const struct switch_port *port,
                           const struct cable *cable)
{
    if (!may_have_cable(port))
        return HASTE_NONE;
    if (cable->link_ms == port->link.changed_ms)
        return cable->due_ms > round->now_ms ? HASTE_NONE : cable->failures ? HASTE_FIRST : HASTE_MONITORS;
    return port->link.open.count ? HASTE_UNWELL : cable->link_ms ? HASTE_CHANGED : HASTE_FIRST;
}

/* A cable without monitors stays as it was read, for as long as its link does. Returns how many have
 * monitors. */
static size_t renew_cables(const struct sweep *sweep, struct fabric_switch *sw, int64_t now_ms)
{
    size_t monitored = 0;
    sw->cables = sw->cables ?: array_new(sw->port_count, sizeof *sw->cables);
    FOR_EACH_PORT (port, sw) {
        const struct cable *cable = &sw->cables[port->number - 1];
        monitored += cable->eeprom != NULL;
        if (port->module && cable->due_ms == NEVER_MS && cable->link_ms == port->link.changed_ms &&
            may_have_cable(port))
            port->module->when.expires_ms = sweep_expiry(sweep, now_ms);
    }
    return monitored;
}

void omni_path_read_cables(struct sweep *sweep)
{
    const struct topology *topology = sweep->topology;
    const struct settings *settings = sweep->settings;
    struct cable_round round = {sweep, .now_ms = clock_now_ms()};
    size_t monitored = 0, ports = 0;
    if (!settings->modules_interval_ms)
        return;
    for (size_t i = 0; i < topology->count; i++) {
        if (is_read_now(sweep, topology->switches[i])) {
            monitored += renew_cables(sweep, topology->switches[i], round.now_ms);
            ports += topology->switches[i]->port_count;
        }
    }
    size_t smps = MAX(LEAST_SMPS, ports / PORTS_FOR_AN_SMP);
    round.smps_left = MIN((int64_t)smps, sweep->most_smps - (int64_t)sweep->transport->smp.sent);
    round.interval_ms = MAX(settings->modules_interval_ms,
                            (int64_t)(2 * monitored / smps + 1) * settings->subnet_interval_ms);
    for (enum haste haste = 0; haste < HASTE_NONE; haste++) {
        for (size_t i = 0; i < topology->count; i++) {
            struct fabric_switch *sw = topology->switches[i];
            for (size_t at = 0; at < sw->port_count && is_read_now(sweep, sw); at++) {
                if (round.smps_left < PART_COUNT || round.silences >= MOST_SILENCES)
                    return;
                if (haste_of(&round, &sw->ports[at], &sw->cables[at]) == haste)
                    read_cable(&round, &sw->ports[at], &sw->cables[at]);
            }
        }
    }
}
