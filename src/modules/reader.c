#include "reader.h"

#include "fabric-snmpd/device/ethtool_netlink.h"
#include "fabric-snmpd/device/hwmon.h"
#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/mad/transport.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <errno.h>
#include <string.h>

enum { SLOWEST_READ_MS = 1000, MOST_REGISTER_FAILURES = 2 };

struct attempt {
    struct cage *cage;
    struct transport *transport;
    struct destination to;
    uint8_t module_number;
    char problem[MESSAGE_SIZE / 2];
    bool is_lacking; /* the route does not exist here, which is no fault */
};

/* IPoIB has no call for a module. */
enum module_route reader_route(const struct cage *cage, const struct settings *settings)
{
    const struct cage_port *port = &cage->port;
    const struct driver *driver = driver_find(port->driver, port->technology);
    if (port->technology == TECHNOLOGY_OMNI_PATH)
        return ROUTE_CABLE_INFO;
    if (port->technology == TECHNOLOGY_ETHERNET)
        return port->netdev_index && !driver->logs_module_reads ? ROUTE_NETLINK : ROUTE_NONE;
    if (!driver->has_module_registers)
        return ROUTE_NONE;
    if (!settings->nvidia_registers || cage->register_failures >= MOST_REGISTER_FAILURES)
        return ROUTE_HWMON;
    /* Registers need a LID. Without one, the sensor must not displace the cable that they last gave. */
    return port->is_up && port->lid ? ROUTE_REGISTERS : cage->eeprom.parts ? ROUTE_NONE : ROUTE_HWMON;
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
    attempt->is_lacking = error == -EOPNOTSUPP || error == -EPERM;
    if (error)
        TEXT_COPY(attempt->problem, strerror(-error));
    return !error;
}

static bool ask(struct attempt *attempt, struct request request, struct reply *reply)
{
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
                 is_omni_path ? opa_ask_cable_info(attempt->to, range.page, range.offset + done, size)
                              : nvidia_ask_module_bytes(attempt->to, attempt->module_number, range.page,
                                                        range.offset + done, size),
                 &reply))
            return false;
        const uint8_t *given =
            is_omni_path ? reply.mad + OPA_SMP_DATA_OFFSET : nvidia_decode_module_bytes(&reply);
        if (!given) {
            TEXT_COPY(attempt->problem, "the firmware cannot read it");
            return false;
        }
        memcpy(bytes + done, given, size);
    }
    return true;
}

static bool find_module_number(struct attempt *attempt)
{
    struct reply reply;
    TEXT_COPY(attempt->problem, "the firmware offers no registers");
    bool is_found = ask(attempt, nvidia_ask_general_info(attempt->to), &reply) &&
                    nvidia_decode_general_info(&reply).has_registers &&
                    ask(attempt, nvidia_ask_module_number(attempt->to), &reply) &&
                    nvidia_decode_module_number(&reply, &attempt->module_number);
    attempt->cage->register_failures = is_found ? 0 : attempt->cage->register_failures + 1;
    return is_found;
}

static bool open_transport(struct attempt *attempt)
{
    const struct cage_port *port = &attempt->cage->port;
    struct port_description description = {.technology = port->technology, .number = port->number};
    TEXT_COPY(description.device, port->device);
    /* The ports collector has logged both of these. */
    attempt->is_lacking = !pma_address_read(&description, &attempt->to) ||
                          !(attempt->transport = transport_open(NULL, description.device, description.number,
                                                                attempt->problem, sizeof attempt->problem));
    attempt->to.lid = port->lid;
    return !attempt->is_lacking && (port->route == ROUTE_CABLE_INFO || find_module_number(attempt));
}

static bool read_parts(struct attempt *attempt, enum cage_work work, struct eeprom *eeprom)
{
    bool is_by_netlink = attempt->cage->port.route == ROUTE_NETLINK;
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
        if (clock_now_ms() - started_ms > SLOWEST_READ_MS) {
            TEXT_COPY(attempt->problem, "a read took over 1 s");
            return false;
        }
    }
    return true;
}

static void read_hwmon(struct attempt *attempt)
{
    struct cage *cage = attempt->cage;
    struct hwmon_sensor sensor;
    attempt->is_lacking = !hwmon_find(cage->port.pci_address, true, &sensor);
    if (!attempt->is_lacking)
        hwmon_read(cage->port.pci_address, &sensor, &cage->temperature);
}

void reader_read(struct cage *cage, enum cage_work work, int64_t interval_ms)
{
    struct attempt attempt = {.cage = cage};
    struct eeprom eeprom = work == CAGE_MONITORS ? cage->eeprom : (struct eeprom){0};
    eeprom.parts &= ~(1U << PART_MONITORS | 1U << PART_LANES);
    bool is_read = true;
    cage->temperature = 0;
    if (cage->port.route == ROUTE_HWMON)
        read_hwmon(&attempt);
    else
        is_read = (cage->port.route == ROUTE_NETLINK || open_transport(&attempt)) &&
                  read_parts(&attempt, work, &eeprom);
    transport_close(attempt.transport);
    /* A cage with no link is mostly empty. */
    if (!is_read && !attempt.is_lacking && cage->port.is_up && !cage->is_left_alone)
        log_line("%s: cannot read its module: %s; leaving it alone until the next link-up", cage->port.name,
                 attempt.problem);
    cage->lacks_route = attempt.is_lacking;
    cage_take(cage, &eeprom, !is_read, clock_now_ms(), interval_ms);
}
