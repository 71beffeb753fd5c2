/* A port's cage: the module in it, and when to read that. No I/O. */
#pragma once

#include "fabric-snmpd/modules/eeprom.h"
#include "fabric-snmpd/util/sysfs.h"

#include <net/if.h>

/* These numbers are saved. */
enum module_route {
    ROUTE_NONE = 0,
    ROUTE_NETLINK = 1,
    ROUTE_CABLE_INFO = 2,
    ROUTE_REGISTERS = 3,
    ROUTE_HWMON = 4,
    ROUTE_NICCTL = 5
};

/* What the ports collector says of the port. */
struct cage_port {
    uint32_t index, netdev_index;
    char name[PORT_NAME_SIZE], device[DEVICE_NAME_SIZE], driver[32], pci_address[PCI_ADDRESS_SIZE];
    char netdev[IF_NAMESIZE];
    uint8_t number;
    enum technology technology;
    enum module_route route; /* ROUTE_NONE while it cannot be read */
    uint16_t lid;
    bool is_up;
    bool is_in_alarm;          /* it has a finding about its module, perhaps from an earlier boot */
    bool has_changed_settings; /* it has that finding */
    int64_t changed_ms;
};

/* What one attempt gave. After a failure, `eeprom` has the parts that were read before it. */
struct cage_reading {
    struct eeprom eeprom;
    struct module_heat heat; /* by a route that gives no more */
    bool is_present;         /* though nothing else may be known of it */
    bool has_failed, is_slow;
    bool lacks_route; /* which is no fault of the module's, and may pass */
};

struct cage {
    struct cage_port port;
    struct eeprom eeprom;
    struct module_heat heat;
    bool is_present;
    struct sampling when;
    bool was_up; /* then */
    uint8_t excesses[ALARM_KINDS], alarms[ALARM_KINDS];
    uint8_t own_lanes;    /* a bit for each, where the firmware says; else 0 */
    uint8_t others_lanes; /* as cages_share_lanes has it */

    int64_t link_ms; /* when the link that it was last tried on had changed */
    enum module_route tried_route;
    int64_t due_ms;
    int64_t retry_ms; /* the time between tries while they fail, are slow or find nothing; else 0 */
    bool is_whole;    /* no part of `eeprom` is left to read */
    bool has_hung;    /* so no change of route brings its next try on this link forward */
    bool lacks_route;
    uint8_t blank_readings;    /* in a row on this link, which found nothing that has a limit */
    uint8_t register_failures; /* tries in a row on which the firmware gave no registers */
    bool had_registers;
};

enum cage_work { CAGE_NOTHING, CAGE_MONITORS, CAGE_ALL };

enum cage_work cage_work(const struct cage *cage, int64_t now_ms);

/* Takes the result of that work. A failure does not end an alarm of the same link. */
void cage_take(struct cage *cage, const struct cage_reading *reading, int64_t now_ms, int64_t interval_ms);

/* How long after that the next try is due. */
int64_t cage_wait_ms(const struct cage *cage, int64_t interval_ms);

/* For a read that never returned. */
void cage_take_hang(struct cage *cage, int64_t now_ms, int64_t interval_ms);

/* False if it has no module that is known. */
bool cage_module(const struct cage *cage, struct module *module);

/* Whether its present link is known to have no module that could be in alarm: copper, say, or no sensor. */
bool cage_has_nothing_to_judge(const struct cage *cage);

/* Finds the ports of one card that read the same module, and gives each its share of the lanes. */
void cages_share_lanes(struct cage *cages, size_t count);

void cage_save(const struct cage *cage, struct state_writer *writer);
void cage_restore(struct cage *cage, struct state_record *record);
