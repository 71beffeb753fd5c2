/* A port's cage: the module in it, when to read that, and when to leave it alone. No I/O. */
#pragma once

#include "fabric-snmpd/modules/eeprom.h"
#include "fabric-snmpd/util/sysfs.h"

/* These numbers are saved. */
enum module_route {
    ROUTE_NONE = 0,
    ROUTE_NETLINK = 1,
    ROUTE_CABLE_INFO = 2,
    ROUTE_REGISTERS = 3,
    ROUTE_HWMON = 4
};

/* What the ports collector says of the port. */
struct cage_port {
    uint32_t index, netdev_index;
    char name[PORT_NAME_SIZE], device[DEVICE_NAME_SIZE], driver[32], pci_address[PCI_ADDRESS_SIZE];
    uint8_t number;
    enum technology technology;
    enum module_route route; /* ROUTE_NONE while it cannot be read */
    uint16_t lid;
    bool is_up;
    int64_t changed_ms;
};

struct cage {
    struct cage_port port;
    struct eeprom eeprom;
    int32_t temperature; /* by ROUTE_HWMON, in thousandths of a degree; 0 for none */
    struct sampling when;
    bool was_up; /* then */
    uint8_t excesses[ALARM_KINDS], alarms[ALARM_KINDS];

    int64_t link_ms; /* when the link that it was last tried on had changed */
    enum module_route tried_route;
    int64_t due_ms;
    bool is_left_alone;        /* until the next link-up */
    bool has_hung;             /* so no change of route lets it be tried on this link */
    bool lacks_route;          /* which is no fault of the module's, and may pass */
    uint8_t register_failures; /* link-ups in a row on which the firmware gave no registers */
};

enum cage_work { CAGE_NOTHING, CAGE_MONITORS, CAGE_ALL };

enum cage_work cage_work(const struct cage *cage, int64_t now_ms);

/* Takes the result of that work. After a failure, `eeprom` has the parts that were read before it. A failure
 * does not end an alarm of the same link. */
void cage_take(struct cage *cage, const struct eeprom *eeprom, bool has_failed, int64_t now_ms,
               int64_t interval_ms);

/* For a read that never returned. */
void cage_take_hang(struct cage *cage, int64_t now_ms, int64_t interval_ms);

/* False if it has no module that is known. */
bool cage_module(const struct cage *cage, struct module *module);

void cage_save(const struct cage *cage, struct state_writer *writer);
void cage_restore(struct cage *cage, struct state_record *record);
