#include "node.h"

#include "oracle.h"

#include "fabric-snmpd/util/log.h"

#include <string.h>
#include <sys/mman.h>

struct node *node;

const struct card_rating card_ratings[CARDS] = {
    {"MT_0000000223", 50000, 4, false}, {"MT_0000000223", 50000, 4, true},
    {"MT_0000000223", 50000, 4, false}, {"MT_0000000223", 50000, 4, true},
    {"MT_0000000223", 25000, 4, true},  {"MT_0000000222", 50000, 2, false},
    {"MT_0000000359", 50000, 4, false}, {"MT_0000000359", 50000, 4, false},
};

void *shared_new(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        log_fatal("the model is out of memory");
    return memory;
}

void node_create(uint64_t seed)
{
    node = shared_new(sizeof *node);
    node->random = seed;
    node->hardware.switch_pcie_lanes = FULL_PCIE_LANES;
    node->hardware.has_uuid = true;
    for (unsigned card = 0; card < CARDS; card++) {
        *card_at(card) = (struct card){.guid = UINT64_C(0x0002c90300000010) + card,
                                       .lane_mbps = card_ratings[card].lane_mbps,
                                       .lanes = card_ratings[card].lanes,
                                       .pcie_lanes = FULL_PCIE_LANES,
                                       .far_port = 1,
                                       .sm_lid = 1,
                                       .degrees = USUAL_ADAPTER_DEGREES,
                                       .optic_degrees = USUAL_OPTIC_DEGREES,
                                       .state = LINK_DOWN};
    }
}

/* SplitMix64, so that a seed means the same with every C library. */
int64_t random_between(int64_t least, int64_t most)
{
    uint64_t bits = node->random += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return least + (int64_t)((bits ^ bits >> 31) % (uint64_t)(most - least + 1));
}

uint64_t count_narrow_limit(enum count count)
{
    static const uint16_t limits[COUNT_KINDS] = {
        [COUNT_DOWNS] = UINT8_MAX,      [COUNT_SYMBOL] = UINT16_MAX, [COUNT_RECEIVE] = UINT16_MAX,
        [COUNT_RECOVERIES] = UINT8_MAX, [COUNT_INTEGRITY] = 15,      [COUNT_OVERRUNS] = 15};
    return limits[count] ?: UINT64_MAX;
}

void node_power_off(void)
{
    oracle_note_power_off();
    node->is_on = node->mainboard_is_new = false;
    memset(node->counts, 0, sizeof node->counts);
    for (unsigned card = 0; card < CARDS; card++) {
        card_at(card)->is_present = card_at(card)->has_lost_an_smp = card_at(card)->sensor_glitches = false;
        card_at(card)->is_new = false;
        card_at(card)->state = LINK_DOWN;
    }
}

void node_boot(void)
{
    node->is_on = true;
    node->hardware.boots++;
    node->booted_ms = node->now_ms;
    node->daemon_starts_ms = node->now_ms + random_between(5, 40) * SECOND_MS;
    for (unsigned card = 0; card < CARDS; card++) {
        node->plans[card].appears_ms = node->now_ms + random_between(8, 20) * SECOND_MS;
        node->plans[card].trains_ms = node->now_ms + random_between(25, 35) * SECOND_MS;
        node->plans[card].trains_ms += random_between(0, 2) * MINUTE_MS;
        node->plans[card].boot_bounces = random_one_in(2) ? (uint32_t)random_between(1, 6) : 0;
    }
}

/* A link that fails or trains counts errors, which are no fault. */
static void add_training_errors(unsigned card)
{
    const enum count counts[] = {card_is_ethernet(card) ? COUNT_CRC : COUNT_SYMBOL, COUNT_POST_FEC};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        uint64_t events = (uint64_t)random_between(0, 400);
        oracle_note_training(card, counts[i], events);
        node->counts[card][counts[i]] += events;
    }
}

static void set_state(unsigned card, enum link_state state)
{
    if (card_at(card)->state == LINK_DOWN || state == LINK_DOWN)
        add_training_errors(card);
    card_at(card)->state = state;
    card_at(card)->sensor_glitches = false;
    oracle_note_link_change(card);
}

void card_drop_link(unsigned card, int64_t for_ms)
{
    node->plans[card].trains_ms = MAX(node->plans[card].trains_ms, node->now_ms + for_ms);
    if (card_at(card)->state == LINK_DOWN)
        return;
    card_count(card, COUNT_DOWNS, 1);
    set_state(card, LINK_DOWN);
}

void card_count(unsigned card, enum count count, uint64_t events)
{
    if (card_at(card)->state == LINK_DOWN)
        return;
    oracle_note_events(card, count, events);
    node->counts[card][count] += events;
}

static void zero_counters(unsigned card)
{
    for (enum count count = 0; count < COUNT_KINDS; count++)
        if (count != COUNT_FATAL_PCIE && count != COUNT_NONFATAL_PCIE)
            node->counts[card][count] = 0;
}

void card_clear_counters(unsigned card)
{
    zero_counters(card);
    oracle_note_clear(card);
}

static void step_presence(unsigned index)
{
    struct card *card = card_at(index);
    bool is_present =
        node->now_ms >= node->plans[index].appears_ms && !card->has_failed_probe && !card->is_off_the_bus;
    if (is_present == card->is_present)
        return;
    card_drop_link(index, 5 * SECOND_MS);
    zero_counters(index);
    oracle_note_new_device(index);
    card->is_present = is_present;
    card->registrations++;
}

/* Boot scripts set FEC and speed, and each setting drops the link. */
static void bounce_at_boot(unsigned index)
{
    node->plans[index].boot_bounces--;
    node->plans[index].trains_ms = node->now_ms + random_between(2, 5) * SECOND_MS;
    node->counts[index][COUNT_DOWNS]++;
    set_state(index, LINK_DOWN);
}

static void step_link(unsigned index)
{
    struct card *card = card_at(index);
    bool has_manager = index == STORAGE_CARD || !node->subnet_manager_is_dead;
    if (card->is_unplugged || !card->is_present) {
        card_drop_link(index, 3 * SECOND_MS);
    } else if (card->state == LINK_DOWN && node->now_ms >= node->plans[index].trains_ms) {
        node->plans[index].activates_ms = node->now_ms + random_between(1, 5) * SECOND_MS;
        set_state(index, card_is_ethernet(index) ? LINK_ACTIVE : LINK_INITIALIZE);
    } else if (card->state == LINK_INITIALIZE && node->now_ms >= node->plans[index].activates_ms &&
               has_manager) {
        set_state(index, LINK_ACTIVE);
    } else if (card->state == LINK_ACTIVE) {
        node->counts[index][COUNT_PACKETS] += 1000;
        if (node->plans[index].boot_bounces && node_uptime_ms() < 160 * SECOND_MS && random_one_in(6))
            bounce_at_boot(index);
    }
}

void node_step(void)
{
    for (unsigned card = 0; card < CARDS && node->is_on; card++) {
        step_presence(card);
        step_link(card);
    }
}
