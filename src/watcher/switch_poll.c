#include "switch_poll.h"

#include "fabric-snmpd/subnet/switch_counters.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

enum { SLOTS = MOST_PMA_MADS_IN_FLIGHT / SLOT_LANES };

/*
 * After this many silences in a row the fabric, or most of it, has fallen silent. Nor does it wait for more
 * than so many switches in all, which takes about 10 s. Directed routes will tell what is wrong.
 */
enum { MOST_SILENCES = 3 * SLOTS, MOST_SILENT_SWITCHES = 12 * SLOTS };

struct poll {
    struct sweep *sweep;
    size_t turn, first_silent; /* through the list of switches, and then again from that position */
    unsigned silences, silent_switches;
    struct slot slots[SLOTS];
};

static void start_next_switch(struct slot *slot);

struct destination slot_address(const struct slot *slot)
{
    struct destination to = slot->sweep->pma;
    to.lid = slot->sw->address.lid;
    return to;
}

static void end_switch(struct slot *slot, enum poll_result result)
{
    struct fabric_switch *sw = slot->sw;
    if (result == POLL_FAILED && slot->sweep->subnet->send_error)
        result = POLL_NOT_SENT;
    sw->now.poll = result;
    sw->last_poll = result;
    sw->capabilities.known &= result == POLL_READ;
    slot->poll->silent_switches += result == POLL_FAILED && slot->silences;
    start_next_switch(slot);
}

void slot_note_reply(struct slot *slot, const struct reply *reply)
{
    bool is_silent = reply->kind == REPLY_SILENCE || reply->kind == REPLY_NOT_SENT;
    slot->silences = is_silent ? slot->silences + 1 : 0;
    slot->poll->silences = is_silent ? slot->poll->silences + 1 : 0;
    if (reply->kind == REPLY_NOT_SENT)
        slot->sweep->subnet->send_error = reply->error;
}

struct sample *slot_add_sample(struct slot *slot, unsigned port, enum counter_source source)
{
    struct sample_list *list = &slot->lists[port - 1];
    struct sample *sample = sample_list_add(list, source, clock_now_ms());
    list->expires_ms = sweep_expiry(slot->sweep, sample->read_ms);
    return sample;
}

static void believe(struct slot *slot)
{
    const struct switch_reader *reader = slot->sweep->protocol->switches;
    switch_counters_take(slot->sw, slot->lists);
    if (reader->believe)
        reader->believe(slot);
    end_switch(slot, POLL_READ);
}

static void take_check(struct exchange *exchange, struct reply *reply)
{
    struct slot *slot = exchange->context;
    struct fabric_switch *sw = slot->sw;
    struct node_info node;
    slot_note_reply(slot, reply);
    bool is_its_own = reply->kind == REPLY_GOOD && slot->sweep->protocol->decode_node(reply, &node) &&
                      node.guid == sw->guid && node.port_count == sw->port_count;
    if (is_its_own)
        believe(slot);
    else
        end_switch(slot, POLL_FAILED);
}

static bool has_smps_left(const struct sweep *sweep)
{
    return (int64_t)sweep->transport->smp.sent +
               (int64_t)SLOTS * CHECK_TRIES * sweep->protocol->smps_for_a_switch <=
           sweep->most_smps;
}

/* A PMA's reply names no GUID, and the subnet manager may have given the LID to another switch. */
void slot_finish(struct slot *slot)
{
    struct sweep *sweep = slot->sweep;
    size_t empty = 0;
    while (empty < slot->sw->port_count && !slot->lists[empty].count)
        empty++;
    if (empty == slot->sw->port_count) {
        end_switch(slot, POLL_FAILED);
        return;
    }
    /* It has told its LID by directed route in this sweep. */
    if (transport_is_multi_plane(sweep->transport) && slot->sw->now.has_answered &&
        !*switch_need(slot->sw, ASK_ADDRESS)) {
        believe(slot);
        return;
    }
    slot->check = (struct exchange){
        sweep_sign(sweep, sweep->protocol->ask_node(slot->sw->address.lid), slot->sw->port_guid),
        .tries = CHECK_TRIES, .callback = take_check, .context = slot};
    transport_submit(sweep->transport, &slot->check);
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
    struct sweep *sweep = slot->sweep;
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
    slot->silences = 0;
    sweep->protocol->switches->start(slot);
}

void switch_poll_run(struct sweep *sweep)
{
    struct poll *poll = array_new(1, sizeof *poll);
    poll->sweep = sweep;
    poll->first_silent = topology_position(sweep->topology, sweep->subnet->next_silent_poll);
    for (size_t i = 0; i < SLOTS; i++) {
        poll->slots[i] =
            (struct slot){sweep, .state = array_new(1, sweep->protocol->switches->state_size), .poll = poll};
        start_next_switch(&poll->slots[i]);
    }
    sweep_run(sweep);
    for (size_t i = 0; i < SLOTS; i++) {
        free(poll->slots[i].lists);
        free(poll->slots[i].state);
    }
    free(poll);
}
