#include "counters.h"

#include "switch_health.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

enum { LANES = 2, SLOTS = MOST_PMA_MADS_IN_FLIGHT / LANES, PMA_TRIES = 2, CHECK_TRIES = 3 };

/* After this many in a row the fabric, or most of it, has fallen silent. Directed routes will tell which. */
enum { MOST_SILENCES = 3 * SLOTS };

/* One switch that is being read. Its samples are held back until it has shown that the LID is still its own.
 */
struct slot {
    struct poll *poll;
    struct ib_switch *sw;
    struct sample_list *lists; /* one for each port */
    size_t capacity;
    unsigned next_port, busy_lanes, silences;
    bool has_samples;
    struct exchange check;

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
    size_t turn; /* through the list of switches twice */
    unsigned silences;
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

static void note_activity(struct switch_port *port, bool has_gone_down, bool has_received)
{
    /* A down port that receives has come up. An up port that stops may have gone down, and LinkDowned may be
     * stuck. */
    bool has_changed_pace = switch_port_is_up(port) ? port->is_receiving && !has_received : has_received;
    if (has_gone_down || has_changed_pace || totals_is_full(&port->link.totals, PORT_LINK_DOWNED))
        port->needs_state = true;
    port->needs_probe |= has_gone_down;
    port->is_receiving = has_received;
}

/* Returns whether its traffic has been cleared. */
static bool take_samples(struct switch_port *port, const struct sample_list *list)
{
    struct link *link = &port->link;
    const struct totals *totals = &link->totals;
    const struct sampling last = totals->events;
    uint64_t downs = totals_value(totals, PORT_LINK_DOWNED), packets = totals_value(totals, PORT_RCV_PACKETS);
    uint64_t wait = totals_value(totals, PORT_XMIT_WAIT);
    bool had_wait = totals_serves(totals, PORT_XMIT_WAIT) &&
                    totals_has_mark(totals, list->samples[list->count - 1].source, PORT_XMIT_WAIT);
    if (switch_port_is_settling(port, list->samples[0].read_ms))
        history_note_change(&link->history);
    bool was_cleared = link_take_samples(link, list, NEVER_MS);

    int64_t elapsed_ms = totals->events.read_ms - last.read_ms;
    if (elapsed_ms) {
        port->has_wait =
            had_wait && totals_serves(totals, PORT_XMIT_WAIT) && totals->events.read_ms < last.expires_ms;
        port->wait_per_second = (uint32_t)MIN((double)(totals_value(totals, PORT_XMIT_WAIT) - wait) *
                                                  SECOND_MS / (double)elapsed_ms,
                                              UINT32_MAX);
    }
    bool has_gone_down = last.read_ms && totals_value(totals, PORT_LINK_DOWNED) != downs;
    if (has_gone_down && link->status.state == LINK_ACTIVE)
        link->oper_changed_ms = totals->events.read_ms;
    if (last.read_ms)
        note_activity(port, has_gone_down || was_cleared, totals_value(totals, PORT_RCV_PACKETS) != packets);
    if (!port->needs_state && link->status.state != LINK_UNKNOWN)
        link->status_expires_ms = list->expires_ms;
    return was_cleared;
}

static void take_check(struct exchange *exchange, struct reply *reply)
{
    struct slot *slot = exchange->context;
    struct ib_switch *sw = slot->sw;
    struct node_info node;
    sw->now.answers_by_lid = sw->now.has_counters =
        reply->kind == REPLY_GOOD && smp_decode_node_info(reply, &node) && node.guid == sw->guid &&
        node.port_count == sw->port_count;
    bool was_cleared = false;
    for (size_t i = 0; i < sw->port_count && sw->now.answers_by_lid; i++)
        if (slot->lists[i].count)
            was_cleared |= take_samples(&sw->ports[i], &slot->lists[i]);
    /* Either alone may be a pulled cable, or somebody's perfquery -R. */
    if (was_cleared && sw->was_cut_off)
        switch_start_epoch(sw, clock_now_ms());
    sw->was_cut_off &= !sw->now.answers_by_lid;
    sw->capabilities.known &= sw->now.answers_by_lid;
    start_next_switch(slot);
}

/* A PMA's reply names no GUID, and the subnet manager may have given the LID to another switch. */
static void check_lid(struct slot *slot)
{
    struct sweep *sweep = slot->poll->sweep;
    if (!slot->has_samples || sweep_smps_left(sweep) <= (size_t)SLOTS * CHECK_TRIES) {
        slot->sw->capabilities.known = false;
        start_next_switch(slot);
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

/* Returns whether the reading stands. A lower one is read once more, and the second one counts. */
static bool add_sample(struct lane *lane, struct reply *reply)
{
    struct slot *slot = lane->slot;
    const struct link *link = &slot->sw->ports[lane->port - 1].link;
    struct sample_list *list = &slot->lists[lane->port - 1];
    struct sampling when = sweep_sampling(slot->poll->sweep);
    list->expires_ms = when.expires_ms;
    struct sample *sample = sample_list_add(list, lane->source, when.read_ms);
    bool is_good = pma_decode_counters(reply, (uint8_t)lane->port, &slot->sw->capabilities, sample);
    lane->is_confirming = is_good && !lane->is_confirming && totals_any_has_fallen(&link->totals, sample);
    list->count -= !is_good || lane->is_confirming;
    slot->has_samples |= list->count > 0;
    return !lane->is_confirming;
}

static void count_silences(struct slot *slot, const struct reply *reply)
{
    bool is_silent = reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT;
    slot->silences = is_silent ? slot->silences + 1 : 0;
    slot->poll->silences = is_silent ? slot->poll->silences + 1 : 0;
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
    bool has_errors = lane->slot->sw->capabilities.wide_errors && reply->kind != REPLY_REFUSED;
    if (lane->source == SOURCE_NARROW_MAD || has_errors || lane->slot->silences > LANES) {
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

static void take_class_info(struct exchange *exchange, struct reply *reply)
{
    struct slot *slot = exchange->context;
    count_silences(slot, reply);
    if (reply->kind != REPLY_GOOD) {
        start_next_switch(slot);
        return;
    }
    slot->sw->capabilities = pma_decode_class_info(reply);
    start_lanes(slot);
}

/* Those that gave counters last time come first, so that silent ones cannot starve them. */
static struct ib_switch *next_switch(struct poll *poll)
{
    const struct topology *topology = poll->sweep->topology;
    for (; poll->turn < 2 * topology->count && poll->silences < MOST_SILENCES; poll->turn++) {
        struct ib_switch *sw = topology->switches[poll->turn % topology->count];
        bool may_answer =
            sw->misses ? sw->now.answers_by_route : !sw->unread || poll->turn >= topology->count;
        if (sw->subnet == poll->sweep->subnet->number && sw->address.lid && !sw->now.is_polled && may_answer)
            return sw;
    }
    return NULL;
}

static void start_next_switch(struct slot *slot)
{
    struct sweep *sweep = slot->poll->sweep;
    struct ib_switch *sw = slot->sw = next_switch(slot->poll);
    if (!sw)
        return;
    sw->now.is_polled = true;
    if (slot->capacity < sw->port_count) {
        free(slot->lists);
        slot->lists = array_resize(NULL, slot->capacity = sw->port_count, sizeof *slot->lists);
    }
    for (size_t i = 0; i < sw->port_count; i++) {
        struct sample_list *list = &slot->lists[i];
        list->interval_ms = sweep->interval_ms;
        list->transit_ms = SUBNET_TRANSIT_MS;
        list->rate_mbps = sw->ports[i].link.memory.best_rate_mbps;
        list->count = 0;
    }
    slot->next_port = 1;
    slot->silences = 0;
    slot->has_samples = false;
    if (sw->capabilities.known) {
        start_lanes(slot);
        return;
    }
    slot->check = (struct exchange){pma_ask_class_info(address_of(slot)), .tries = CHECK_TRIES,
                                    .callback = take_class_info, .context = slot};
    transport_submit(sweep->transport, &slot->check);
}

void poll_switches(struct sweep *sweep)
{
    struct poll *poll = array_new(1, sizeof *poll);
    poll->sweep = sweep;
    for (size_t i = 0; i < SLOTS; i++) {
        poll->slots[i].poll = poll;
        start_next_switch(&poll->slots[i]);
    }
    sweep_run(sweep);
    for (size_t i = 0; i < SLOTS; i++)
        free(poll->slots[i].lists);
    free(poll);
}
