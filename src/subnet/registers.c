#include "registers.h"

#include "fabric-snmpd/modules/eeprom.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>
#include <string.h>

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
enum { MOST_SILENCES = 3, MOST_DOUBLINGS = 8 };

struct asking {
    struct sweep *sweep;
    struct ib_switch *sw;
    struct destination to;
    struct reply reply;
    enum lack silent_on; /* 0 while it answers */
};

/* A register that the firmware does not know is never asked for again. */
static bool ask(struct asking *asking, enum lack lack, struct request request)
{
    enum { STATUS_BAD_INDEX = 0x1c };
    if (asking->silent_on || asking->sw->lacks & (lack | LACKS_ALL))
        return false;
    heartbeat_promise(SWEEP_DEADLINE_MS);
    const struct reply *reply = &asking->reply;
    if (transport_ask(asking->sweep->transport, request, 1, &asking->reply))
        return true;
    if (reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT)
        asking->silent_on = lack;
    if (reply->kind == REPLY_REFUSED && (lack != LACKS_MODULES || reply->status != STATUS_BAD_INDEX))
        asking->sw->lacks |= lack;
    return false;
}

static void read_fans(struct asking *asking, struct chassis *chassis)
{
    uint16_t fans =
        ask(asking, LACKS_FANS, nvidia_ask_fans(asking->to)) ? nvidia_decode_fans(&asking->reply) : 0;
    chassis->fans = 0;
    for (unsigned fan = 0; fan < MOST_FANS; fan++) {
        if (fans >> fan & 1 && ask(asking, LACKS_FANS, nvidia_ask_fan_speed(asking->to, (uint8_t)fan))) {
            chassis->rpm[fan] = nvidia_decode_fan_rpm(&asking->reply);
            chassis->fans |= 1U << fan;
        }
    }
    chassis->has_fan_faults = fans && ask(asking, LACKS_FAN_FAULTS, nvidia_ask_fan_faults(asking->to));
    if (chassis->has_fan_faults)
        nvidia_decode_fan_faults(&asking->reply, &chassis->slow_fans, &chassis->fast_fans);
}

/* While a link is down, the cable that was last seen stays. */
static void read_module(struct asking *asking, struct switch_port *port, struct sampling when)
{
    struct module module;
    bool is_up = port->link.status.state == LINK_ACTIVE;
    if (!ask(asking, LACKS_MODULES,
             nvidia_ask_module_info(asking->to, (uint8_t)switch_port_number(asking->sw, port))))
        return;
    if (!eeprom_decode_register(asking->reply.mad + REGISTER_OFFSET, is_up, &module)) {
        if (port->module)
            port->module->when.expires_ms = 0;
        if (is_up) {
            free(port->module);
            port->module = NULL;
        }
        return;
    }
    struct module *last = port->module = port->module ?: array_new(1, sizeof *port->module);
    if (strcmp(last->serial, module.serial) != 0 || when.read_ms >= last->when.expires_ms)
        memset(last->excesses, 0, sizeof last->excesses);
    module.when = when;
    module_judge(&module, last->excesses, is_up);
    *last = module;
    if (is_up)
        link_take_alarms(&port->link, module_kinds(module.excesses), module_kinds(module.alarms));
}

static void read_chassis(struct asking *asking, int64_t round_ms)
{
    struct ib_switch *sw = asking->sw;
    int64_t now_ms = clock_now_ms();
    struct chassis *chassis = sw->chassis = sw->chassis ?: array_new(1, sizeof *chassis);
    chassis->general = nvidia_decode_general_info(&asking->reply);
    chassis->when = (struct sampling){now_ms, clock_expiry(now_ms, round_ms, SWEEP_DEADLINE_MS)};
    if (!chassis->general.has_registers)
        return;
    if (!*chassis->product.serial && ask(asking, LACKS_PRODUCT, nvidia_ask_product(asking->to)))
        chassis->product = nvidia_decode_product(&asking->reply);
    chassis->temperature = 0;
    if (ask(asking, LACKS_TEMPERATURE, nvidia_ask_temperature(asking->to)))
        nvidia_decode_temperature(&asking->reply, &chassis->temperature, &chassis->temperature_limit);
    read_fans(asking, chassis);
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++)
        read_module(asking, port, chassis->when);
}

static void read_switch(struct sweep *sweep, struct ib_switch *sw, int64_t interval_ms)
{
    struct asking asking = {sweep, sw, .to = sweep->pma};
    asking.to.lid = sw->address.lid;
    int64_t now_ms = clock_now_ms();
    /* On a large subnet a round may take longer than the interval, and staleness follows that. */
    int64_t round_ms =
        MAX(interval_ms, sweep->interval_ms) + (sw->registers_due_ms ? now_ms - sw->registers_due_ms : 0);
    if (ask(&asking, LACKS_ALL, nvidia_ask_general_info(asking.to)))
        read_chassis(&asking, round_ms);

    /* A register that is ignored counts as unknown. A switch that used to answer is asked ever less often. */
    sw->register_silences = asking.silent_on ? MIN(sw->register_silences + 1, MOST_DOUBLINGS) : 0;
    if (sw->register_silences >= MOST_SILENCES && asking.silent_on != LACKS_ALL) {
        sw->lacks |= asking.silent_on;
        sw->register_silences = 0;
    }
    sw->registers_due_ms =
        now_ms + (sw->register_silences < MOST_SILENCES ? interval_ms : interval_ms << sw->register_silences);
}

/* Only a switch that has just shown that the LID is its own is asked. */
static struct ib_switch *most_overdue(const struct sweep *sweep, int64_t by_ms)
{
    struct ib_switch *found = NULL;
    for (size_t i = 0; i < sweep->topology->count; i++) {
        struct ib_switch *sw = sweep->topology->switches[i];
        if (sw->subnet == sweep->subnet->number && sw->now.answers_by_lid &&
            sw->vendor_id == NVIDIA_VENDOR_ID && !(sw->lacks & LACKS_ALL) &&
            (sw->chassis || sw->register_silences < MOST_SILENCES) && sw->registers_due_ms <= by_ms &&
            (!found || sw->registers_due_ms < found->registers_due_ms))
            found = sw;
    }
    return found;
}

void registers_read(struct sweep *sweep, int64_t interval_ms)
{
    int64_t started_ms = clock_now_ms();
    for (struct ib_switch *sw;
         clock_now_ms() < started_ms + sweep->interval_ms / 3 && (sw = most_overdue(sweep, started_ms));)
        read_switch(sweep, sw, interval_ms);
}

void registers_add_rows(const struct ib_switch *sw, struct snapshot *snapshot)
{
    const struct chassis *chassis = sw->chassis;
    if (!chassis)
        return;
    struct draft row = rows_add(snapshot_rows(snapshot, &adapter_table), &(uint32_t){1});
    draft_set_expiry(row, FRESH_STATE, chassis->when.expires_ms);
    draft_set_text(row, ADAPTER_NAME, sw->name);
    draft_set_known_text(row, ADAPTER_MODEL, chassis->product.model);
    draft_set_known_text(row, ADAPTER_PART, chassis->product.part);
    draft_set_known_text(row, ADAPTER_SERIAL, chassis->product.serial);
    draft_set_known_text(row, ADAPTER_FIRMWARE, chassis->general.firmware);
    draft_set_known_text(row, ADAPTER_BOARD, chassis->general.board_id);
    draft_set_known(row, ADAPTER_UPTIME, chassis->general.uptime_s);
    draft_set_known(row, ADAPTER_TEMPERATURE, (uint32_t)chassis->temperature);
    draft_set_known(row, ADAPTER_TEMPERATURE_LIMIT, (uint32_t)chassis->temperature_limit);
    for (uint32_t fan = 0; fan < MOST_FANS; fan++) {
        if (!(chassis->fans >> fan & 1))
            continue;
        row = rows_add(snapshot_rows(snapshot, &fan_table), &(uint32_t){fan + 1});
        draft_set_expiry(row, FRESH_STATE, chassis->when.expires_ms);
        draft_set(row, FAN_SPEED, chassis->rpm[fan]);
        if (chassis->has_fan_faults)
            draft_set(row, FAN_STATE,
                      chassis->slow_fans >> fan & 1   ? FAN_TOO_SLOW
                      : chassis->fast_fans >> fan & 1 ? FAN_TOO_FAST
                                                      : FAN_OK);
    }
}
