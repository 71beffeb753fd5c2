/* A cable or transceiver, however it was read: what it is, its monitors, their limits, and its alarms. No
 * I/O. */
#pragma once

#include "fabric-snmpd/link/totals.h"
#include "fabric-snmpd/mib/tables.h"

/* The first two have one value, and the others one for each lane. */
enum monitor {
    MONITOR_TEMPERATURE,
    MONITOR_VOLTAGE,
    MONITOR_RX_POWER,
    MONITOR_TX_POWER,
    MONITOR_BIAS,
    MONITOR_COUNT
};
enum { LIMIT_HIGH_ALARM, LIMIT_LOW_ALARM, LIMIT_HIGH_WARNING, LIMIT_LOW_WARNING, LIMIT_COUNT };
enum { MOST_MODULE_LANES = 8 };

/* A kind of alarm is twice a monitor, plus one if it is too low. The memory keeps these numbers. */
enum { ALARM_KINDS = 2 * MONITOR_COUNT };

/* Numbers are in the standards' units: 1/256 degree, 100 uV, 0.1 uW and 2 uA. All zeros is none. */
struct module {
    const char *form; /* NULL if it is not known */
    enum medium medium;
    char vendor[MODULE_TEXT_SIZE], part[MODULE_TEXT_SIZE], serial[MODULE_TEXT_SIZE];
    uint32_t length_cm;
    uint8_t lanes;
    uint8_t others_lanes; /* a bit for each that another port of the same cage has */
    bool link_is_up;
    struct monitor_values {
        bool is_known, has_alarms, has_warnings;
        uint8_t lone_limits; /* a bit for each limit that is known without its fellows */
        int32_t of_lane[MOST_MODULE_LANES];
        int32_t limits[LIMIT_COUNT];
    } monitors[MONITOR_COUNT];

    struct sampling when;
    uint8_t excesses[ALARM_KINDS]; /* a bit for each lane that is past the limit */
    uint8_t alarms[ALARM_KINDS];   /* and that was so the time before */
};

/* For the decoders. These take the module's own bytes: a word for each value, or for each limit. */
void module_take_values(struct module *module, enum monitor monitor, const uint8_t *words, size_t count,
                        unsigned factor);
void module_take_limits(struct module *module, enum monitor monitor, const uint8_t *words, size_t count,
                        unsigned factor);

/* All that some routes give, in thousandths of a degree. 0 is unknown. */
struct module_heat {
    int32_t now, warning_limit, alarm_limit;
};

void module_take_heat(struct module *module, struct module_heat heat);

/* Drops what cannot be true, or what its medium cannot have. A decoder calls it last. */
void module_keep_plausible(struct module *module, bool link_is_up);

/* Sets the excesses and the alarms of a new reading, from the excesses of the last. */
void module_judge(struct module *module, const uint8_t last_excesses[ALARM_KINDS], bool link_is_up);

/* Whether any of its monitors has a limit; the second, and a value too. */
bool module_has_limits(const struct module *module);
bool module_is_judged(const struct module *module);

/* A bit for each kind that any lane has. */
unsigned module_kinds(const uint8_t lanes[ALARM_KINDS]);

/* "received light on lane 2 is -14.20 dBm, below its limit of -10.00". It is "" without an alarm. */
void module_describe_alarms(const struct module *module, char *text, size_t size);

/* The same for the values of its own lanes that are past a warning limit, and not in alarm. */
void module_describe_warnings(const struct module *module, char *text, size_t size);

/* Adds its rows, and returns the one in fabModuleTable. */
struct draft module_add_rows(const struct module *module, uint32_t index, const char *name,
                             struct snapshot *snapshot);
