#include "fabric-snmpd/modules/module.h"

#include "fabric-snmpd/mad/request.h"

#include "fabric-snmpd/util/clock.h"

#include <math.h>

enum { DEGREE = 256, VOLT = 10000, MICROWATT = 10, DARK = 2 * MICROWATT };

/* How far past its warning limit a module with no alarm limit is in alarm. */
enum { ALARM_MARGIN = 10 * DEGREE };

static const struct {
    const char *name, *unit;
    double per_unit; /* served numbers in one of those */
    int32_t least, most;
} traits[MONITOR_COUNT] = {
    [MONITOR_TEMPERATURE] = {"temperature", "C", 1e3, -60 * DEGREE, 125 * DEGREE},
    [MONITOR_VOLTAGE] = {"supply", "V", 1e3, VOLT, 6 * VOLT},
    [MONITOR_RX_POWER] = {"received light", "dBm", 1e2, 0, INT32_MAX},
    [MONITOR_TX_POWER] = {"sent light", "dBm", 1e2, 0, INT32_MAX},
    [MONITOR_BIAS] = {"laser bias", "mA", 1e3, 0, INT32_MAX},
};

static bool is_of_lanes(enum monitor monitor)
{
    return monitor >= MONITOR_RX_POWER;
}

static int32_t word_at(enum monitor monitor, const uint8_t *words, size_t nth, unsigned factor)
{
    uint16_t word = (uint16_t)big_endian(words + 2 * nth, 2);
    return monitor == MONITOR_TEMPERATURE ? (int16_t)word : (int32_t)(word * factor);
}

/* A bus that nothing answers on reads as all ones. */
void module_take_values(struct module *module, enum monitor monitor, const uint8_t *words, size_t count,
                        unsigned factor)
{
    struct monitor_values *values = &module->monitors[monitor];
    size_t ones = 0;
    for (size_t lane = 0; lane < count; lane++) {
        values->of_lane[lane] = word_at(monitor, words, lane, factor);
        ones += big_endian(words + 2 * lane, 2) == UINT16_MAX;
    }
    values->is_known = ones < count;
}

void module_take_limits(struct module *module, enum monitor monitor, const uint8_t *words, size_t count,
                        unsigned factor)
{
    struct monitor_values *values = &module->monitors[monitor];
    int32_t *limits = values->limits;
    for (size_t i = 0; i < count; i++)
        limits[i] = word_at(monitor, words, i, factor);
    values->has_alarms = limits[LIMIT_LOW_ALARM] < limits[LIMIT_HIGH_ALARM] &&
                         limits[LIMIT_LOW_ALARM] >= traits[monitor].least &&
                         limits[LIMIT_HIGH_ALARM] <= traits[monitor].most;
    values->has_warnings = values->has_alarms && limits[LIMIT_LOW_ALARM] <= limits[LIMIT_LOW_WARNING] &&
                           limits[LIMIT_LOW_WARNING] < limits[LIMIT_HIGH_WARNING] &&
                           limits[LIMIT_HIGH_WARNING] <= limits[LIMIT_HIGH_ALARM];
}

void module_take_heat(struct module *module, struct module_heat heat)
{
    enum { LEAST_LIMIT = 40 * DEGREE };
    struct monitor_values *values = &module->monitors[MONITOR_TEMPERATURE];
    *values = (struct monitor_values){heat.now != 0, .of_lane = {(int32_t)lround(heat.now / 1e3 * DEGREE)}};
    for (int limit = LIMIT_HIGH_ALARM; limit <= LIMIT_HIGH_WARNING; limit += LIMIT_HIGH_WARNING) {
        int32_t value = (int32_t)lround((limit ? heat.warning_limit : heat.alarm_limit) / 1e3 * DEGREE);
        if (value >= LEAST_LIMIT && value <= traits[MONITOR_TEMPERATURE].most) {
            values->limits[limit] = value;
            values->lone_limits |= (uint8_t)(1U << limit);
        }
    }
}

static bool has_limit(const struct monitor_values *values, unsigned limit)
{
    return (limit < LIMIT_HIGH_WARNING ? values->has_alarms : values->has_warnings) ||
           values->lone_limits >> limit & 1;
}

static bool is_limited(const struct monitor_values *values)
{
    return values->has_alarms || values->lone_limits;
}

bool module_has_limits(const struct module *module)
{
    for (enum monitor monitor = 0; monitor < MONITOR_COUNT; monitor++)
        if (is_limited(&module->monitors[monitor]))
            return true;
    return false;
}

bool module_is_judged(const struct module *module)
{
    for (enum monitor monitor = 0; monitor < MONITOR_COUNT; monitor++)
        if (module->monitors[monitor].is_known && is_limited(&module->monitors[monitor]))
            return true;
    return false;
}

/* One past the last lane that is not 0. */
static unsigned lanes_with_a_value(const struct monitor_values *values)
{
    unsigned lanes = values->is_known ? MOST_MODULE_LANES : 0;
    while (lanes && !values->of_lane[lanes - 1])
        lanes--;
    return lanes;
}

/* A monitor that a module lacks reads 0, and so do the lanes that it lacks. Only without a link is no light a
 * reading.
 */
void module_keep_plausible(struct module *module, bool link_is_up)
{
    /* A page of limits that fails for temperature or supply is some other page. */
    bool has_limits =
        module->monitors[MONITOR_TEMPERATURE].has_alarms || module->monitors[MONITOR_VOLTAGE].has_alarms;
    unsigned lanes = 0;
    module->link_is_up = link_is_up;
    for (enum monitor monitor = 0; monitor < MONITOR_COUNT; monitor++) {
        struct monitor_values *values = &module->monitors[monitor];
        if (is_of_lanes(monitor) ? module->medium != MEDIUM_OPTICAL : module->medium == MEDIUM_PASSIVE_COPPER)
            *values = (struct monitor_values){0};
        values->has_alarms &= has_limits;
        values->has_warnings &= has_limits;
        values->is_known &=
            values->of_lane[0] >= traits[monitor].least && values->of_lane[0] <= traits[monitor].most;
        lanes = MAX(lanes, is_of_lanes(monitor) ? lanes_with_a_value(values) : 0);
        values->is_known &= lanes_with_a_value(values) || (monitor == MONITOR_RX_POWER && !link_is_up);
    }
    module->lanes = (uint8_t)(lanes > 4 ? MOST_MODULE_LANES : lanes > 2 ? 4 : lanes);
}

/* A link cannot be up on a lane that is dark, so such a lane is a spare one, as on a breakout cable. */
static bool is_in_use(const struct module *module, unsigned lane)
{
    const struct monitor_values *light = &module->monitors[MONITOR_RX_POWER],
                                *bias = &module->monitors[MONITOR_BIAS];
    return lane < module->lanes && (!light->is_known || light->of_lane[lane] > DARK) &&
           (!bias->is_known || bias->of_lane[lane]);
}

/* A link cannot work with no light sent, so that is a module with no monitor of it. */
static bool is_measured(const struct module *module, enum monitor monitor, unsigned lane)
{
    const struct monitor_values *values = &module->monitors[monitor];
    return values->is_known &&
           (monitor != MONITOR_TX_POWER || !module->link_is_up || values->of_lane[lane] > DARK);
}

/* A bit for each lane in use that is past a limit. Odd limits are low ones. */
static unsigned lanes_past(const struct module *module, enum monitor monitor, unsigned limit)
{
    const struct monitor_values *values = &module->monitors[monitor];
    int32_t bound = values->limits[limit];
    if (limit == LIMIT_HIGH_ALARM && values->lone_limits == 1U << LIMIT_HIGH_WARNING)
        bound = values->limits[LIMIT_HIGH_WARNING] + ALARM_MARGIN - 1;
    else if (!has_limit(values, limit))
        return 0;
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < (is_of_lanes(monitor) ? MOST_MODULE_LANES : 1); lane++)
        if (is_measured(module, monitor, lane) && (!is_of_lanes(monitor) || is_in_use(module, lane)) &&
            (limit % 2 ? values->of_lane[lane] < bound : values->of_lane[lane] > bound))
            lanes |= 1U << lane;
    return is_of_lanes(monitor) ? lanes & ~(unsigned)module->others_lanes : lanes;
}

void module_judge(struct module *module, const uint8_t last_excesses[ALARM_KINDS], bool link_is_up)
{
    for (unsigned kind = 0; kind < ALARM_KINDS; kind++) {
        unsigned lanes = link_is_up ? lanes_past(module, kind / 2, kind % 2) : 0;
        module->alarms[kind] = (uint8_t)(lanes & last_excesses[kind]);
        module->excesses[kind] = (uint8_t)lanes;
    }
}

unsigned module_kinds(const uint8_t lanes[ALARM_KINDS])
{
    unsigned kinds = 0;
    for (unsigned kind = 0; kind < ALARM_KINDS; kind++)
        kinds |= (unsigned)(lanes[kind] != 0) << kind;
    return kinds;
}

/* In the MIB's units. No light is given as the least that a module can show. */
static int32_t served(enum monitor monitor, int32_t value)
{
    if (monitor == MONITOR_TEMPERATURE)
        return (int32_t)lround(value * 1e3 / DEGREE);
    if (monitor == MONITOR_VOLTAGE)
        return (int32_t)lround(value * 1e3 / VOLT);
    return monitor == MONITOR_BIAS ? 2 * value
                                   : (int32_t)lround(1e3 * log10(MAX(value, 1) / 1e3 / MICROWATT));
}

static void append_excess(const struct module *module, enum monitor monitor, unsigned limit, unsigned lanes,
                          char *text, size_t size)
{
    const struct monitor_values *values = &module->monitors[monitor];
    if (!lanes)
        return;
    unsigned lane = (unsigned)__builtin_ctz(lanes);
    const char *side = limit % 2 ? "below" : "above";
    if (limit == LIMIT_HIGH_ALARM && values->lone_limits == 1U << LIMIT_HIGH_WARNING) {
        limit = LIMIT_HIGH_WARNING;
        side = "far above";
    }
    text_append(text, size, "%s%s", *text ? ", and its " : "", traits[monitor].name);
    if (is_of_lanes(monitor))
        text_append(text, size, " on lane %u", lane + 1);
    text_append(text, size, " is %.2f %s, %s its %slimit of %.2f",
                served(monitor, values->of_lane[lane]) / traits[monitor].per_unit, traits[monitor].unit, side,
                limit < LIMIT_HIGH_WARNING ? "" : "warning ",
                served(monitor, values->limits[limit]) / traits[monitor].per_unit);
}

void module_describe_alarms(const struct module *module, char *text, size_t size)
{
    *text = '\0';
    for (unsigned kind = 0; kind < ALARM_KINDS; kind++)
        append_excess(module, kind / 2, kind % 2, module->alarms[kind], text, size);
}

void module_describe_warnings(const struct module *module, char *text, size_t size)
{
    *text = '\0';
    for (unsigned kind = 0; kind < ALARM_KINDS; kind++) {
        unsigned limit = LIMIT_HIGH_WARNING + kind % 2;
        if (!module->alarms[kind])
            append_excess(module, kind / 2, limit, lanes_past(module, kind / 2, limit), text, size);
    }
}

static void set_value(struct draft row, size_t column, const struct module *module, enum monitor monitor,
                      unsigned lane)
{
    if (is_measured(module, monitor, lane))
        draft_set_signed(row, column, served(monitor, module->monitors[monitor].of_lane[lane]));
}

static void add_lanes(const struct module *module, uint32_t index, const char *name,
                      struct snapshot *snapshot)
{
    for (unsigned lane = 0; lane < module->lanes; lane++) {
        struct draft row = rows_add(snapshot_rows(snapshot, &light_table), (uint32_t[]){index, lane + 1});
        draft_set_expiry(row, FRESH_COUNTERS, module->when.expires_ms);
        draft_set_text(row, LIGHT_NAME, name);
        set_value(row, LIGHT_RX_POWER, module, MONITOR_RX_POWER, lane);
        set_value(row, LIGHT_TX_POWER, module, MONITOR_TX_POWER, lane);
        set_value(row, LIGHT_BIAS, module, MONITOR_BIAS, lane);
    }
}

struct draft module_add_rows(const struct module *module, uint32_t index, const char *name,
                             struct snapshot *snapshot)
{
    add_lanes(module, index, name, snapshot);
    struct draft row = rows_add(snapshot_rows(snapshot, &module_table), &index);
    draft_set_expiry(row, FRESH_COUNTERS, module->when.expires_ms);
    draft_set_text(row, MODULE_NAME, name);
    draft_set_known_text(row, MODULE_FORM, module->form ?: "");
    draft_set_known(row, MODULE_MEDIUM, module->medium);
    draft_set_known_text(row, MODULE_VENDOR, module->vendor);
    draft_set_known_text(row, MODULE_PART, module->part);
    draft_set_known_text(row, MODULE_SERIAL, module->serial);
    draft_set_known(row, MODULE_LENGTH, module->length_cm);
    draft_set_known(row, MODULE_SAMPLE_AGE, (uint64_t)module->when.read_ms);
    set_value(row, MODULE_TEMPERATURE, module, MONITOR_TEMPERATURE, 0);
    set_value(row, MODULE_VOLTAGE, module, MONITOR_VOLTAGE, 0);
    for (enum monitor monitor = 0; monitor < MONITOR_COUNT; monitor++) {
        const struct monitor_values *values = &module->monitors[monitor];
        for (size_t limit = 0; limit < LIMIT_COUNT; limit++)
            if (has_limit(values, (unsigned)limit))
                draft_set_signed(row, MODULE_TEMPERATURE_HIGH_ALARM + (size_t)monitor * LIMIT_COUNT + limit,
                                 served(monitor, values->limits[limit]));
    }
    char alarm[MESSAGE_SIZE];
    module_describe_alarms(module, alarm, sizeof alarm);
    /* What is known to be bad stays so until a reading or a new link says otherwise. */
    draft_set_expiry(row, FRESH_DERIVED, *alarm ? NEVER_MS : module->when.expires_ms);
    if (module_is_judged(module))
        draft_set_text(row, MODULE_ALARM, alarm);
    return row;
}
