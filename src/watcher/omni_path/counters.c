/*
 * Reading an Omni-Path switch, one request at a time: its data counters and its error counters by port mask,
 * then PortStatus of each port that those have left in doubt, and then the states of its ports.
 */
#include "omni_path.h"

#include "fabric-snmpd/mad/opa.h"

#include <string.h>

/* One that has refused a mask is asked that way again after this many sweeps, since its ports may have
 * changed. */
enum { SWEEPS_WITHOUT_MASKS = 120 };

struct switch_reading {
    struct slot *slot;
    struct exchange exchange;
    enum opa_group group;
    unsigned first, count; /* the ports that the request in flight is about */
    bool has_states;
    struct port_reading {
        uint8_t groups; /* a bit for each that its sample has */
        uint8_t quality;
        bool is_confirming;
        struct opa_state state;
    } ports[UINT8_MAX];
};

enum { ALL_GROUPS = 1 << OPA_DATA_COUNTERS | 1 << OPA_ERROR_COUNTERS };

static void submit(struct switch_reading *reading, struct request request, exchange_callback *callback)
{
    reading->exchange = (struct exchange){request, PMA_TRIES, callback, .context = reading};
    transport_submit(reading->slot->sweep->transport, &reading->exchange);
}

static bool has_fallen_silent(const struct slot *slot)
{
    return slot->silences >= SLOT_LANES;
}

/* Goes on to the next range of ports. False at the end. */
static bool advance(struct switch_reading *reading, unsigned most)
{
    reading->first += reading->count;
    reading->count = MIN(most, reading->slot->sw->port_count + 1 - reading->first);
    return reading->count && !has_fallen_silent(reading->slot);
}

static void rewind_ports(struct switch_reading *reading)
{
    reading->first = 1;
    reading->count = 0;
}

/* The states. */

static exchange_callback take_states;

static void ask_states(struct switch_reading *reading)
{
    struct slot *slot = reading->slot;
    if (!advance(reading, OPA_STATES_IN_A_REPLY)) {
        reading->has_states = !reading->count;
        slot_finish(slot);
        return;
    }
    struct request request =
        opa_ask_states((struct destination){.lid = slot->sw->address.lid}, reading->first, reading->count);
    submit(reading, sweep_sign(slot->sweep, request, slot->sw->port_guid), take_states);
}

static void take_states(struct exchange *exchange, struct reply *reply)
{
    struct switch_reading *reading = exchange->context;
    slot_note_reply(reading->slot, reply);
    if (reply->kind != REPLY_GOOD) {
        slot_finish(reading->slot);
        return;
    }
    for (size_t i = 0; i < reading->count; i++)
        reading->ports[reading->first - 1 + i].state = opa_decode_state(reply, i);
    ask_states(reading);
}

/* Port by port. */

static exchange_callback take_status;

/* Each sample is whole, or is dropped. */
static void check_sample(struct switch_reading *reading, unsigned port, bool is_whole)
{
    struct slot *slot = reading->slot;
    totals_check_sample(&slot->sw->ports[port - 1].link.totals, &slot->lists[port - 1], is_whole,
                        &reading->ports[port - 1].is_confirming);
}

static void submit_status(struct switch_reading *reading)
{
    submit(reading, opa_ask_port_status(slot_address(reading->slot), (uint8_t)reading->first), take_status);
}

static void ask_status(struct switch_reading *reading)
{
    while (advance(reading, 1)) {
        if (!reading->slot->lists[reading->first - 1].count) {
            submit_status(reading);
            return;
        }
    }
    rewind_ports(reading);
    ask_states(reading);
}

static void take_status(struct exchange *exchange, struct reply *reply)
{
    struct switch_reading *reading = exchange->context;
    unsigned number = reading->first;
    struct port_reading *port = &reading->ports[number - 1];
    slot_note_reply(reading->slot, reply);
    if (reply->kind == REPLY_GOOD)
        check_sample(reading, number,
                     opa_decode_port_status(reply, (uint8_t)number,
                                            slot_add_sample(reading->slot, number, SOURCE_WIDE_MAD),
                                            &port->quality));
    if (reply->kind == REPLY_GOOD && port->is_confirming)
        submit_status(reading);
    else
        ask_status(reading);
}

/* By port mask. */

static exchange_callback take_group;

static void end_groups(struct switch_reading *reading)
{
    for (unsigned port = 1; port <= reading->slot->sw->port_count; port++)
        if (reading->ports[port - 1].groups)
            check_sample(reading, port, reading->ports[port - 1].groups == ALL_GROUPS);
    rewind_ports(reading);
    ask_status(reading);
}

static void ask_group(struct switch_reading *reading)
{
    if (reading->group == OPA_DATA_COUNTERS &&
        reading->first + reading->count > reading->slot->sw->port_count) {
        reading->group = OPA_ERROR_COUNTERS;
        rewind_ports(reading);
    }
    if (advance(reading, opa_ports_in_a_reply(reading->group)))
        submit(reading,
               opa_ask_group(slot_address(reading->slot), reading->group, reading->first, reading->count),
               take_group);
    else
        end_groups(reading);
}

static void take_group(struct exchange *exchange, struct reply *reply)
{
    struct switch_reading *reading = exchange->context;
    struct slot *slot = reading->slot;
    bool is_good =
        reply->kind == REPLY_GOOD && opa_check_group(reply, reading->group, reading->first, reading->count);
    slot_note_reply(slot, reply);
    if (!is_good) {
        if (!slot->silences)
            slot->sw->masks_due_sweep = slot->sweep->topology->sweep + SWEEPS_WITHOUT_MASKS;
        end_groups(reading);
        return;
    }
    for (unsigned number = reading->first; number < reading->first + reading->count; number++) {
        struct port_reading *port = &reading->ports[number - 1];
        struct sample *sample =
            port->groups ? slot->lists[number - 1].samples : slot_add_sample(slot, number, SOURCE_WIDE_MAD);
        opa_decode_group(reply, reading->group, number - reading->first, sample, &port->quality);
        port->groups |= 1U << reading->group;
    }
    ask_group(reading);
}

static void start(struct slot *slot)
{
    struct switch_reading *reading = slot->state;
    reading->slot = slot;
    reading->group = OPA_DATA_COUNTERS;
    reading->has_states = false;
    memset(reading->ports, 0, slot->sw->port_count * sizeof *reading->ports);
    rewind_ports(reading);
    if (slot->sw->masks_due_sweep <= slot->sweep->topology->sweep)
        ask_group(reading);
    else
        ask_status(reading);
}

static void believe(struct slot *slot)
{
    const struct switch_reading *reading = slot->state;
    slot->sw->now.has_states = reading->has_states;
    FOR_EACH_PORT (port, slot->sw) {
        if (slot->lists[port->number - 1].count)
            link_take_quality(&port->link, reading->ports[port->number - 1].quality);
        if (reading->has_states)
            answers_take_glance(port, reading->ports[port->number - 1].state);
    }
}

const struct switch_reader omni_path_switches = {sizeof(struct switch_reading), start, believe};
