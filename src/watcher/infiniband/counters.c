/* Reading the counters of every port of a subnet's switches, by LID. */
#include "all_ports.h"
#include "infiniband.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

enum { LANES = 2, SLOTS = MOST_PMA_MADS_IN_FLIGHT / LANES, PMA_TRIES = 2, CHECK_TRIES = 3 };

/*
 * After this many silences in a row the fabric, or most of it, has fallen silent. Nor does it wait for more
 * than so many switches in all, which takes about 10 s. Directed routes will tell what is wrong.
 */
enum { MOST_SILENCES = 3 * SLOTS, MOST_SILENT_SWITCHES = 12 * SLOTS };

/* One switch that is being read. Its samples are held back until it has shown that the LID is still its own.
 */
struct slot {
    struct poll *poll;
    struct fabric_switch *sw;
    struct sample_list *lists; /* one for each port */
    size_t capacity;
    unsigned next_port, busy_lanes, silences;
    bool has_samples;
    struct exchange check;
    struct all_ports all_ports;

    /* A lane reads one port at a time: its 64-bit counters, then its narrow ones. */
    struct lane {
        struct exchange exchange;
        struct slot *slot;
        unsigned port;
        enum counter_source source;
        bool is_confirming;
    } lanes[LANES];
};

struct poll {
    struct sweep *sweep;
    size_t turn, first_silent; /* through the list of switches, and then again from that position */
    unsigned silences, silent_switches;
    struct slot slots[SLOTS];
};

static void start_next_switch(struct slot *slot);
static exchange_callback take_counters;

static struct destination address_of(const struct slot *slot)
{
    struct destination to = slot->poll->sweep->pma;
    to.lid = slot->sw->address.lid;
    return to;
}

static void end_switch(struct slot *slot, enum poll_result result)
{
    struct fabric_switch *sw = slot->sw;
    if (result == POLL_FAILED && slot->poll->sweep->subnet->send_error)
        result = POLL_NOT_SENT;
    sw->now.poll = result;
    sw->last_poll = result;
    sw->capabilities.known &= result == POLL_READ;
    slot->poll->silent_switches += result == POLL_FAILED && slot->silences;
    start_next_switch(slot);
}

static void count_silences(struct slot *slot, const struct reply *reply)
{
    bool is_silent = reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT;
    slot->silences = is_silent ? slot->silences + 1 : 0;
    slot->poll->silences = is_silent ? slot->poll->silences + 1 : 0;
    if (reply->kind == REPLY_NOT_SENT)
        slot->poll->sweep->subnet->send_error = reply->error;
}

static void take_check(struct exchange *exchange, struct reply *reply)
{
    struct slot *slot = exchange->context;
    struct fabric_switch *sw = slot->sw;
    struct node_info node;
    count_silences(slot, reply);
    bool is_its_own = reply->kind == REPLY_GOOD && smp_decode_node_info(reply, &node) &&
                      node.guid == sw->guid && node.port_count == sw->port_count;
    if (is_its_own)
        answers_take_counters(sw, slot->lists);
    end_switch(slot, is_its_own ? POLL_READ : POLL_FAILED);
}

static bool has_smps_left(const struct sweep *sweep)
{
    return (int64_t)sweep->transport->smp.sent + (int64_t)SLOTS * CHECK_TRIES <= sweep->most_smps;
}

/* A PMA's reply names no GUID, and the subnet manager may have given the LID to another switch. */
static void check_lid(struct slot *slot)
{
    struct sweep *sweep = slot->poll->sweep;
    if (!slot->has_samples) {
        end_switch(slot, POLL_FAILED);
        return;
    }
    /* It has told its LID by directed route in this sweep. */
    if (transport_is_multi_plane(sweep->transport) && slot->sw->now.has_answered &&
        !*switch_need(slot->sw, ASK_ADDRESS)) {
        answers_take_counters(slot->sw, slot->lists);
        end_switch(slot, POLL_READ);
        return;
    }
    slot->check = (struct exchange){smp_ask_node_info_by_lid(slot->sw->address.lid), .tries = CHECK_TRIES,
                                    .callback = take_check, .context = slot};
    slot->check.request.m_key = keys_for(sweep->keys, slot->sw->port_guid);
    transport_submit(sweep->transport, &slot->check);
}

static void ask(struct lane *lane)
{
    struct slot *slot = lane->slot;
    lane->exchange = (struct exchange){
        pma_ask_counters(address_of(slot), (uint8_t)lane->port, lane->source, &slot->sw->capabilities),
        .tries = PMA_TRIES, .callback = take_counters, .context = lane};
    transport_submit(slot->poll->sweep->transport, &lane->exchange);
}

static void start_next_port(struct lane *lane)
{
    struct slot *slot = lane->slot;
    if (slot->next_port > slot->sw->port_count || slot->silences >= LANES) {
        if (--slot->busy_lanes == 0)
            check_lid(slot);
        return;
    }
    lane->port = slot->next_port++;
    lane->source = slot->sw->capabilities.extended ? SOURCE_WIDE_MAD : SOURCE_NARROW_MAD;
    ask(lane);
}

/* Returns whether the reading stands. */
static bool add_sample(struct lane *lane, struct reply *reply)
{
    struct slot *slot = lane->slot;
    struct sample_list *list = &slot->lists[lane->port - 1];
    struct sample *sample = sample_list_add(list, lane->source, clock_now_ms());
    list->expires_ms = sweep_expiry(slot->poll->sweep, sample->read_ms);
    bool is_good = pma_decode_counters(reply, (uint8_t)lane->port, &slot->sw->capabilities, sample);
    totals_check_sample(&slot->sw->ports[lane->port - 1].link.totals, list, is_good, &lane->is_confirming);
    slot->has_samples |= list->count > 0;
    return !lane->is_confirming;
}

static void take_counters(struct exchange *exchange, struct reply *reply)
{
    struct lane *lane = exchange->context;
    count_silences(lane->slot, reply);
    if (reply->kind == REPLY_GOOD && !add_sample(lane, reply)) {
        ask(lane);
        return;
    }
    lane->is_confirming = false;
    /* Where 64-bit errors are claimed and refused, the narrow ones stand in. */
    struct slot *slot = lane->slot;
    bool has_errors = slot->sw->capabilities.wide_errors && reply->kind != REPLY_REFUSED;
    if (lane->source == SOURCE_NARROW_MAD || has_errors || slot->silences > LANES ||
        all_ports_repeat(&slot->all_ports, &slot->sw->ports[lane->port - 1], &slot->lists[lane->port - 1])) {
        start_next_port(lane);
        return;
    }
    lane->source = SOURCE_NARROW_MAD;
    ask(lane);
}

static void start_lanes(struct slot *slot)
{
    slot->busy_lanes = LANES;
    for (size_t i = 0; i < LANES; i++) {
        slot->lanes[i] = (struct lane){.slot = slot};
        start_next_port(&slot->lanes[i]);
    }
}

static void take_sum(struct exchange *exchange, struct reply *reply)
{
    struct slot *slot = exchange->context;
    if (reply->kind == REPLY_GOOD)
        all_ports_take(&slot->all_ports, slot->sw, reply);
    else
        count_silences(slot, reply);
    slot->sw->capabilities.all_ports &= reply->kind != REPLY_REFUSED;
    start_lanes(slot);
}

static void take_class_info(struct exchange *exchange, struct reply *reply)
{
    struct slot *slot = exchange->context;
    count_silences(slot, reply);
    if (reply->kind != REPLY_GOOD) {
        end_switch(slot, POLL_FAILED);
        return;
    }
    slot->sw->capabilities = pma_decode_class_info(reply);
    start_lanes(slot);
}

/* Those that were silent come last, so that they cannot starve the others; and in rotation, so that they
 * cannot starve each other. */
static struct fabric_switch *next_switch(struct poll *poll)
{
    const struct topology *topology = poll->sweep->topology;
    struct subnet *subnet = poll->sweep->subnet;
    for (; poll->turn < 2 * topology->count && poll->silences < MOST_SILENCES &&
           poll->silent_switches < MOST_SILENT_SWITCHES && has_smps_left(poll->sweep);
         poll->turn++) {
        bool is_late = poll->turn >= topology->count;
        struct fabric_switch *sw =
            topology->switches[(poll->turn + is_late * poll->first_silent) % topology->count];
        if (sw->subnet != subnet->number || !sw->address.lid || sw->now.poll != POLL_NOT_TRIED ||
            (sw->is_forgotten && !sw->now.has_answered) || (sw->last_poll == POLL_FAILED && !is_late))
            continue;
        subnet->next_silent_poll = is_late ? sw->guid + 1 : subnet->next_silent_poll;
        return sw;
    }
    return NULL;
}

static void start_next_switch(struct slot *slot)
{
    struct sweep *sweep = slot->poll->sweep;
    struct fabric_switch *sw = slot->sw = next_switch(slot->poll);
    if (!sw)
        return;
    sw->now.poll = POLL_FAILED;
    if (slot->capacity < sw->port_count) {
        free(slot->lists);
        slot->lists = array_resize(NULL, slot->capacity = sw->port_count, sizeof *slot->lists);
    }
    for (size_t i = 0; i < sw->port_count; i++) {
        struct sample_list *list = &slot->lists[i];
        list->interval_ms = sweep->settings->subnet_interval_ms;
        list->transit_ms = SUBNET_TRANSIT_MS;
        list->rate_mbps = sw->ports[i].link.memory.best_rate_mbps;
        list->count = 0;
    }
    slot->next_port = 1;
    slot->silences = 0;
    slot->has_samples = false;
    slot->all_ports.has_same_errors = false;
    if (!sw->capabilities.known) {
        slot->check = (struct exchange){pma_ask_class_info(address_of(slot)), .tries = CHECK_TRIES,
                                        .callback = take_class_info, .context = slot};
    } else if (all_ports_is_worth_asking(sw, sweep->topology->sweep)) {
        slot->check = (struct exchange){
            pma_ask_counters(address_of(slot), ALL_PORTS, SOURCE_NARROW_MAD, &sw->capabilities), .tries = 1,
            .callback = take_sum, .context = slot};
    } else {
        start_lanes(slot);
        return;
    }
    transport_submit(sweep->transport, &slot->check);
}

void infiniband_read_counters(struct sweep *sweep)
{
    struct poll *poll = array_new(1, sizeof *poll);
    poll->sweep = sweep;
    poll->first_silent = topology_position(sweep->topology, sweep->subnet->next_silent_poll);
    for (size_t i = 0; i < SLOTS; i++) {
        poll->slots[i].poll = poll;
        start_next_switch(&poll->slots[i]);
    }
    sweep_run(sweep);
    for (size_t i = 0; i < SLOTS; i++)
        free(poll->slots[i].lists);
    free(poll);
}
