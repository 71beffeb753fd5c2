#include "reader.h"

#include "fabric-snmpd/device/ethtool_netlink.h"
#include "fabric-snmpd/device/hwmon.h"
#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/mad/opa_smp.h"
#include "fabric-snmpd/mad/transport.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/sysfs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SLOWEST_READ_MS = 1000, MOST_REGISTER_FAILURES = 2 };

struct attempt {
    struct cage *cage;
    struct transport *transport;
    struct destination to;
    uint64_t m_key;
    uint8_t module_number;
    char problem[MESSAGE_SIZE / 2];
    struct cage_reading reading;
};

/* False while nicctl has yet to say. A port that it does not list has no module that can be read. */
static bool find_amd_module(struct snapshot *nic, uint32_t index, union amd_module *module)
{
    snapshot_refresh(nic);
    struct rows *ports = snapshot_rows(nic, &amd_port_table);
    int64_t now_ms = clock_now_ms();
    size_t position;
    uint64_t cell = 0;
    bool is_known = rows_find(ports, &index, 1, &position)
                        ? now_ms < rows_expiry(ports, position, FRESH_STATE) &&
                              rows_stored(ports, position, AMD_PORT_MODULE, &cell)
                        : nic->report.state == REPORT_NO_HARDWARE;
    module->cell = (uint32_t)cell;
    return is_known;
}

/* IPoIB has no call for a module. */
enum module_route reader_route(const struct cage *cage, const struct settings *settings, struct snapshot *nic)
{
    const struct cage_port *port = &cage->port;
    const struct driver *driver = driver_find(port->driver, port->technology);
    if (port->technology == TECHNOLOGY_OMNI_PATH)
        return ROUTE_CABLE_INFO;
    if (driver->has_nicctl)
        return find_amd_module(nic, port->index, &(union amd_module){0}) ? ROUTE_NICCTL : ROUTE_NONE;
    if (port->technology == TECHNOLOGY_ETHERNET)
        return port->netdev_index && !driver->logs_module_reads ? ROUTE_NETLINK : ROUTE_NONE;
    if (!driver->has_module_registers)
        return ROUTE_NONE;
    if (!settings->nvidia_registers || cage->register_failures >= MOST_REGISTER_FAILURES)
        return ROUTE_HWMON;
    /* Registers need a LID. Without one, the sensor must not displace the cable that they last gave. */
    if (port->is_up)
        return port->lid ? ROUTE_REGISTERS : ROUTE_NONE;
    return cage->eeprom.parts ? ROUTE_NONE : ROUTE_HWMON;
}

static bool read_by_netlink(struct attempt *attempt, struct eeprom_range range, uint8_t *bytes)
{
    const struct cage_port *port = &attempt->cage->port;
    int error = 0;
    /* A driver that reads whole blocks would take in latched flags with byte 0. Only an SFP has none. */
    unsigned block = driver_find(port->driver, port->technology)->module_block_bytes;
    bool avoids_header = !range.page && !range.offset && range.size < block;
    if (avoids_header) {
        memset(bytes, 0, range.size);
        error = ethtool_netlink_read_module(port->netdev_index, 0, HALF_PAGE, 1, bytes);
    }
    /* On a later page it may leave all but the first block as zeros, and report success. */
    unsigned step = block && range.page ? block : range.size;
    unsigned size = avoids_header && eeprom_is_paged_form(*bytes) ? 0 : range.size;
    for (unsigned done = 0; !error && done < size; done += step)
        error = ethtool_netlink_read_module(port->netdev_index, range.page, range.offset + done,
                                            MIN(step, size - done), bytes + done);
    attempt->reading.lacks_route = error == -EOPNOTSUPP || error == -EPERM;
    if (error)
        TEXT_COPY(attempt->problem, strerror(-error));
    return !error;
}

static bool ask(struct attempt *attempt, struct request request, struct reply *reply)
{
    request.m_key = attempt->m_key;
    if (transport_ask(attempt->transport, request, 1, reply))
        return true;
    reply_describe(reply, &request, attempt->problem, sizeof attempt->problem);
    return false;
}

static bool read_by_mads(struct attempt *attempt, struct eeprom_range range, uint8_t *bytes)
{
    bool is_omni_path = attempt->cage->port.route == ROUTE_CABLE_INFO;
    for (unsigned done = 0, size; done < range.size; done += size) {
        struct reply reply;
        size = MIN(range.size - done, is_omni_path ? (unsigned)MOST_CABLE_INFO_BYTES : MOST_MODULE_BYTES);
        if (!ask(attempt,
                 is_omni_path ? opa_ask_cable_info(attempt->to, 0, range.page, range.offset + done, size)
                              : nvidia_ask_module_bytes(attempt->to, attempt->module_number, range.page,
                                                        range.offset + done, size),
                 &reply))
            return false;
        const uint8_t *given = is_omni_path ? opa_data(&reply) : nvidia_decode_module_bytes(&reply);
        if (!given) {
            TEXT_COPY(attempt->problem, "the firmware cannot read it");
            return false;
        }
        memcpy(bytes + done, given, size);
    }
    return true;
}

/* The list of ports may be a sweep behind the link. */
static bool is_active_now(const struct cage_port *port)
{
    struct port_description description = {.number = port->number};
    TEXT_COPY(description.device, port->device);
    char state[64];
    return !sysfs_read(description_folders(&description).port, "state", state, sizeof state) &&
           strtoul(state, NULL, 10) == LINK_ACTIVE;
}

static bool find_module_number(struct attempt *attempt)
{
    struct cage *cage = attempt->cage;
    /* A request that is lost with the link says nothing of the firmware. */
    bool may_count = !cage->had_registers && is_active_now(&cage->port);
    struct reply reply;
    TEXT_COPY(attempt->problem, "the firmware offers no registers");
    bool is_found = ask(attempt, nvidia_ask_general_info(attempt->to), &reply) &&
                    nvidia_decode_general_info(&reply).has_registers &&
                    ask(attempt, nvidia_ask_module_number(attempt->to), &reply) &&
                    nvidia_decode_module_number(&reply, &attempt->module_number);
    if (is_found)
        cage->own_lanes = nvidia_decode_module_lanes(&reply);
    /* Firmware that has had them is only failing, and the sensor would say nothing of the light. */
    cage->had_registers |= is_found;
    if (cage->had_registers)
        cage->register_failures = 0;
    else if (may_count && is_active_now(&cage->port))
        cage->register_failures++;
    return is_found;
}

static bool open_transport(struct attempt *attempt)
{
    const struct cage_port *port = &attempt->cage->port;
    struct port_description description = {.technology = port->technology, .number = port->number};
    TEXT_COPY(description.device, port->device);
    /* The ports collector has logged both of these. */
    attempt->reading.lacks_route =
        !pma_address_read(&description, &attempt->to) ||
        !(attempt->transport = transport_open(NULL, description.device, description.number, attempt->problem,
                                              sizeof attempt->problem));
    attempt->to.lid = port->route == ROUTE_CABLE_INFO ? 0 : port->lid;
    return !attempt->reading.lacks_route && (port->route == ROUTE_CABLE_INFO || find_module_number(attempt));
}

static bool read_parts(struct attempt *attempt, enum cage_work work)
{
    struct eeprom *eeprom = &attempt->reading.eeprom;
    bool is_by_netlink = attempt->cage->port.route == ROUTE_NETLINK;
    eeprom->reaches_sfp_monitors = is_by_netlink;
    for (enum eeprom_part part = 0; part < PART_COUNT; part++) {
        struct eeprom_range range;
        if ((work == CAGE_MONITORS && part != PART_MONITORS && part != PART_LANES) ||
            !eeprom_locate(eeprom, part, &range))
            continue;
        heartbeat_promise(SWEEP_DEADLINE_MS);
        int64_t started_ms = clock_now_ms();
        if (!(is_by_netlink ? read_by_netlink : read_by_mads)(attempt, range, eeprom->bytes[part]))
            return false;
        eeprom->parts |= 1U << part;
        attempt->reading.is_slow |= clock_now_ms() - started_ms > SLOWEST_READ_MS;
    }
    return true;
}

static bool read_hwmon(struct attempt *attempt)
{
    const char *address = attempt->cage->port.pci_address;
    struct cage_reading *reading = &attempt->reading;
    struct hwmon_sensor sensor;
    reading->lacks_route = !hwmon_find(address, true, &sensor);
    if (reading->lacks_route)
        return true;
    int64_t started_ms = clock_now_ms();
    bool is_read = hwmon_read(address, &sensor, &reading->heat.now);
    reading->is_slow = clock_now_ms() - started_ms > SLOWEST_READ_MS;
    reading->heat.warning_limit = sensor.limit;
    TEXT_COPY(attempt->problem, "its sensor does not answer");
    return is_read && !(reading->heat.now && sensor.is_limit_due);
}

static bool read_nicctl(struct attempt *attempt, struct snapshot *nic)
{
    union amd_module module;
    bool is_read = find_amd_module(nic, attempt->cage->port.index, &module);
    attempt->reading.heat = (struct module_heat){module.temperature * 1000, module.warning_limit * 1000,
                                                 module.alarm_limit * 1000};
    attempt->reading.lacks_route = nic->report.state == REPORT_NO_HARDWARE;
    attempt->reading.is_present = module.is_present;
    return is_read;
}

static bool read_by_route(struct attempt *attempt, enum cage_work work, struct snapshot *nic)
{
    enum module_route route = attempt->cage->port.route;
    if (route == ROUTE_HWMON)
        return read_hwmon(attempt);
    if (route == ROUTE_NICCTL)
        return read_nicctl(attempt, nic);
    return (route == ROUTE_NETLINK || open_transport(attempt)) && read_parts(attempt, work);
}

void reader_read(struct cage *cage, enum cage_work work, struct snapshot *nic, struct keys *keys,
                 int64_t interval_ms)
{
    struct attempt attempt = {.cage = cage};
    struct cage_reading *reading = &attempt.reading;
    /* Omni-Path's fabric manager gives every port the same key. */
    if (cage->port.route == ROUTE_CABLE_INFO) {
        keys_refresh(keys);
        attempt.m_key = keys_for(keys, 0);
    }
    if (work == CAGE_MONITORS)
        reading->eeprom = cage->eeprom;
    reading->eeprom.parts &= ~(1U << PART_MONITORS | 1U << PART_LANES);
    reading->has_failed = !read_by_route(&attempt, work, nic);
    transport_close(attempt.transport);
    bool was_failing = cage->retry_ms && cage->link_ms == cage->port.changed_ms;
    cage_take(cage, reading, clock_now_ms(), interval_ms);
    /* A cage with no link is mostly empty. */
    if (!cage->port.is_up || was_failing == (cage->retry_ms != 0))
        return;
    if (!was_failing && (reading->has_failed || reading->is_slow))
        log_line("%s: %s%s; asking half as often each time", cage->port.name,
                 reading->has_failed ? "cannot read its module: " : "a read of its module took over 1 s",
                 reading->has_failed ? attempt.problem : "");
    else if (was_failing && !reading->lacks_route)
        log_line("%s: its module is read again", cage->port.name);
}
