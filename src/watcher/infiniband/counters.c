/* Reading the counters of every port of an InfiniBand switch. */
#include "all_ports.h"
#include "infiniband.h"

struct switch_reading {
    struct slot *slot;
    unsigned next_port, busy_lanes;
    struct all_ports all_ports;

    /* A lane reads one port at a time: its 64-bit counters, then its narrow ones. */
    struct lane {
        struct exchange exchange;
        struct switch_reading *reading;
        unsigned port;
        enum counter_source source;
        bool is_confirming;
    } lanes[SLOT_LANES];
};

static exchange_callback take_counters;

static void ask(struct lane *lane)
{
    struct slot *slot = lane->reading->slot;
    lane->exchange = (struct exchange){
        pma_ask_counters(slot_address(slot), (uint8_t)lane->port, lane->source, &slot->sw->capabilities),
        .tries = PMA_TRIES, .callback = take_counters, .context = lane};
    transport_submit(slot->sweep->transport, &lane->exchange);
}

static void start_next_port(struct lane *lane)
{
    struct switch_reading *reading = lane->reading;
    struct slot *slot = reading->slot;
    if (reading->next_port > slot->sw->port_count || slot->silences >= SLOT_LANES) {
        if (--reading->busy_lanes == 0)
            slot_finish(slot);
        return;
    }
    lane->port = reading->next_port++;
    lane->source = slot->sw->capabilities.extended ? SOURCE_WIDE_MAD : SOURCE_NARROW_MAD;
    ask(lane);
}

/* Returns whether the reading stands. */
static bool add_sample(struct lane *lane, struct reply *reply)
{
    struct slot *slot = lane->reading->slot;
    bool is_good = pma_decode_counters(reply, (uint8_t)lane->port, &slot->sw->capabilities,
                                       slot_add_sample(slot, lane->port, lane->source));
    totals_check_sample(&slot->sw->ports[lane->port - 1].link.totals, &slot->lists[lane->port - 1], is_good,
                        &lane->is_confirming);
    return !lane->is_confirming;
}

static void take_counters(struct exchange *exchange, struct reply *reply)
{
    struct lane *lane = exchange->context;
    struct slot *slot = lane->reading->slot;
    slot_note_reply(slot, reply);
    if (reply->kind == REPLY_GOOD && !add_sample(lane, reply)) {
        ask(lane);
        return;
    }
    lane->is_confirming = false;
    /* Where 64-bit errors are claimed and refused, the narrow ones stand in. */
    bool has_errors = slot->sw->capabilities.wide_errors && reply->kind != REPLY_REFUSED;
    if (lane->source == SOURCE_NARROW_MAD || has_errors || slot->silences > SLOT_LANES ||
        all_ports_repeat(&lane->reading->all_ports, &slot->sw->ports[lane->port - 1],
                         &slot->lists[lane->port - 1])) {
        start_next_port(lane);
        return;
    }
    lane->source = SOURCE_NARROW_MAD;
    ask(lane);
}

static void start_lanes(struct switch_reading *reading)
{
    reading->next_port = 1;
    reading->busy_lanes = SLOT_LANES;
    for (size_t i = 0; i < SLOT_LANES; i++) {
        reading->lanes[i] = (struct lane){.reading = reading};
        start_next_port(&reading->lanes[i]);
    }
}

static void take_sum(struct exchange *exchange, struct reply *reply)
{
    struct switch_reading *reading = exchange->context;
    struct slot *slot = reading->slot;
    if (reply->kind == REPLY_GOOD)
        all_ports_take(&reading->all_ports, slot->sw, reply);
    else
        slot_note_reply(slot, reply);
    slot->sw->capabilities.all_ports &= reply->kind != REPLY_REFUSED;
    start_lanes(reading);
}

static void take_class_info(struct exchange *exchange, struct reply *reply)
{
    struct switch_reading *reading = exchange->context;
    slot_note_reply(reading->slot, reply);
    if (reply->kind != REPLY_GOOD) {
        slot_finish(reading->slot);
        return;
    }
    reading->slot->sw->capabilities = pma_decode_class_info(reply);
    start_lanes(reading);
}

static void start(struct slot *slot)
{
    struct switch_reading *reading = slot->state;
    struct fabric_switch *sw = slot->sw;
    struct exchange *first = &reading->lanes[0].exchange;
    reading->slot = slot;
    reading->all_ports.has_same_errors = false;
    if (!sw->capabilities.known) {
        *first = (struct exchange){pma_ask_class_info(slot_address(slot)), .tries = CHECK_TRIES,
                                   .callback = take_class_info, .context = reading};
    } else if (all_ports_is_worth_asking(sw, slot->sweep->topology->sweep)) {
        *first = (struct exchange){
            pma_ask_counters(slot_address(slot), ALL_PORTS, SOURCE_NARROW_MAD, &sw->capabilities), .tries = 1,
            .callback = take_sum, .context = reading};
    } else {
        start_lanes(reading);
        return;
    }
    transport_submit(slot->sweep->transport, first);
}

const struct switch_reader infiniband_switches = {sizeof(struct switch_reading), .start = start};
