/* With --nvidia-registers: each switch's cables, temperature, fans and serial. One request is in flight at a
 * time. */
#include "infiniband.h"

#include "fabric-snmpd/modules/eeprom.h"
#include "fabric-snmpd/subnet/port_module.h"
#include "fabric-snmpd/util/array.h"

/* These numbers are saved. */
enum lack {
    LACKS_ALL = 1,
    LACKS_PRODUCT = 2,
    LACKS_TEMPERATURE = 4,
    LACKS_FANS = 8,
    LACKS_FAN_FAULTS = 16,
    LACKS_MODULES = 32
};

/* Under a VS_Key a switch is silent, and may send a trap for each try. */
enum { MOST_SILENCES = 3, MOST_REGISTER_DOUBLINGS = 8 };

struct register_reader {
    struct sweep *sweep;
    struct fabric_switch *sw;
    struct destination to;
    struct reply reply;
    enum lack silent_on; /* 0 while it answers */
};

/* A register that the firmware does not know is never asked for again. */
static bool ask(struct register_reader *reader, enum lack lack, struct request request)
{
    enum { STATUS_BAD_INDEX = 0x1c };
    if (reader->silent_on || reader->sw->lacks & (lack | LACKS_ALL))
        return false;
    heartbeat_promise(SWEEP_DEADLINE_MS);
    const struct reply *reply = &reader->reply;
    if (transport_ask(reader->sweep->transport, request, 1, &reader->reply))
        return true;
    if (reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT)
        reader->silent_on = lack;
    if (reply->kind == REPLY_REFUSED && (lack != LACKS_MODULES || reply->status != STATUS_BAD_INDEX))
        reader->sw->lacks |= lack;
    return false;
}

static void read_fans(struct register_reader *reader, struct chassis *chassis)
{
    uint16_t fans =
        ask(reader, LACKS_FANS, nvidia_ask_fans(reader->to)) ? nvidia_decode_fans(&reader->reply) : 0;
    chassis->fans = 0;
    for (unsigned fan = 0; fan < MOST_FANS; fan++) {
        if (fans >> fan & 1 && ask(reader, LACKS_FANS, nvidia_ask_fan_speed(reader->to, (uint8_t)fan))) {
            chassis->rpm[fan] = nvidia_decode_fan_rpm(&reader->reply);
            chassis->fans |= 1U << fan;
        }
    }
    chassis->has_fan_faults = fans && ask(reader, LACKS_FAN_FAULTS, nvidia_ask_fan_faults(reader->to));
    if (chassis->has_fan_faults)
        nvidia_decode_fan_faults(&reader->reply, &chassis->slow_fans, &chassis->fast_fans);
}

static void read_module(struct register_reader *reader, struct switch_port *port, struct sampling when)
{
    struct module module;
    if (!ask(reader, LACKS_MODULES, nvidia_ask_module_info(reader->to, port->number)))
        return;
    bool is_known = eeprom_decode_register(reader->reply.mad + REGISTER_OFFSET,
                                           port->link.status.state == LINK_ACTIVE, &module);
    module.when = when;
    port_module_take(port, is_known ? &module : NULL);
}

/* What was not read stays as it was. */
static void review_faults(struct fabric_switch *sw, const struct thresholds *thresholds)
{
    const struct chassis *chassis = sw->chassis;
    struct chassis_faults *faults = &sw->faults;
    uint32_t margin = 0;
    thresholds_get(thresholds, THRESHOLD_HEAT_MARGIN, &margin);
    if (chassis->temperature > 0 && chassis->temperature_limit > 0) {
        bool is_hot = chassis->temperature + 1000 * (int32_t)margin >= chassis->temperature_limit;
        faults->degrees = is_hot ? (uint32_t)chassis->temperature / 1000 : 0;
        faults->limit = is_hot ? (uint32_t)chassis->temperature_limit / 1000 : 0;
    }
    for (unsigned fan = 0; fan < MOST_FANS; fan++) {
        uint16_t bit = (uint16_t)(1U << fan);
        if (chassis->fans & bit &&
            (!chassis->rpm[fan] || (chassis->has_fan_faults && chassis->slow_fans & bit)))
            faults->failed_fans |= bit;
        else if (chassis->fans & bit && (chassis->has_fan_faults || sw->lacks & LACKS_FAN_FAULTS))
            faults->failed_fans &= (uint16_t)~bit;
    }
    faults->accepted_fans &= faults->failed_fans;
}

static void read_chassis(struct register_reader *reader, int64_t round_ms)
{
    struct fabric_switch *sw = reader->sw;
    int64_t now_ms = clock_now_ms();
    struct chassis *chassis = sw->chassis = sw->chassis ?: array_new(1, sizeof *chassis);
    chassis->general = nvidia_decode_general_info(&reader->reply);
    chassis->when = (struct sampling){now_ms, clock_expiry(now_ms, round_ms, SWEEP_DEADLINE_MS)};
    if (!chassis->general.has_registers)
        return;
    if (!*chassis->product.serial && ask(reader, LACKS_PRODUCT, nvidia_ask_product(reader->to)))
        chassis->product = nvidia_decode_product(&reader->reply);
    chassis->temperature = 0;
    if (ask(reader, LACKS_TEMPERATURE, nvidia_ask_temperature(reader->to)))
        nvidia_decode_temperature(&reader->reply, &chassis->temperature, &chassis->temperature_limit);
    read_fans(reader, chassis);
    review_faults(sw, &reader->sweep->settings->thresholds);
    FOR_EACH_PORT (port, sw)
        read_module(reader, port, chassis->when);
}

static void read_switch(struct sweep *sweep, struct fabric_switch *sw, int64_t interval_ms)
{
    struct register_reader reader = {sweep, sw, .to = sweep->pma};
    reader.to.lid = sw->address.lid;
    int64_t now_ms = clock_now_ms();
    /* On a large subnet a round may take longer than the interval, and staleness follows that. */
    int64_t round_ms = MAX(interval_ms, sweep->settings->subnet_interval_ms) +
                       (sw->registers_due_ms ? now_ms - sw->registers_due_ms : 0);
    if (ask(&reader, LACKS_ALL, nvidia_ask_general_info(reader.to)))
        read_chassis(&reader, round_ms);

    /* A register that is ignored counts as unknown. A switch that used to answer is asked ever less often. */
    sw->register_silences = reader.silent_on ? MIN(sw->register_silences + 1, MOST_REGISTER_DOUBLINGS) : 0;
    if (sw->register_silences >= MOST_SILENCES && reader.silent_on != LACKS_ALL) {
        sw->lacks |= reader.silent_on;
        sw->register_silences = 0;
    }
    sw->registers_due_ms =
        now_ms + (sw->register_silences < MOST_SILENCES ? interval_ms : interval_ms << sw->register_silences);
}

/* A fault from before a reboot shows that too, and only an answer can end it. */
static bool has_answered(const struct fabric_switch *sw)
{
    return sw->chassis || sw->faults.limit || sw->faults.failed_fans;
}

/* Only a switch that has just shown that the LID is its own is asked. */
static struct fabric_switch *most_overdue(const struct sweep *sweep, int64_t by_ms)
{
    struct fabric_switch *found = NULL;
    for (size_t i = 0; i < sweep->topology->count; i++) {
        struct fabric_switch *sw = sweep->topology->switches[i];
        if (sw->subnet == sweep->subnet->number && sw->now.poll == POLL_READ &&
            sw->vendor_id == NVIDIA_VENDOR_ID && !(sw->lacks & LACKS_ALL) &&
            (has_answered(sw) || sw->register_silences < MOST_SILENCES) && sw->registers_due_ms <= by_ms &&
            (!found || sw->registers_due_ms < found->registers_due_ms))
            found = sw;
    }
    return found;
}

/* The most overdue come first, for a third of the sweep's interval at most. */
void infiniband_read_registers(struct sweep *sweep)
{
    int64_t interval_ms = sweep->settings->modules_interval_ms, started_ms = clock_now_ms();
    if (!sweep->settings->nvidia_registers || !interval_ms)
        return;
    for (struct fabric_switch *sw; clock_now_ms() < started_ms + sweep->settings->subnet_interval_ms / 3 &&
                                   (sw = most_overdue(sweep, started_ms));)
        read_switch(sweep, sw, interval_ms);
}
