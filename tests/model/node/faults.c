/* The episodes that are faults. Each mends its own fault at its end. */
#include "episodes.h"
#include "folders.h"

static int64_t pull_cable(struct episode *episode)
{
    card_at(episode->card)->is_unplugged = !episode->step;
    return episode->step ? 0 : episode_time_left_ms(episode);
}

static int64_t lose_card(struct episode *episode)
{
    struct card *card = card_at(episode->card);
    card->is_off_the_bus = !episode->step && random_one_in(2);
    card->has_failed_probe = !episode->step;
    return episode->step ? 0 : episode_time_left_ms(episode);
}

/* The link trains again at these shares of its rating. At the end it trains at its rating. */
static int64_t retrain(struct episode *episode, uint32_t speed_share, uint32_t width_share)
{
    const struct card_rating *rating = &card_ratings[episode->card];
    card_drop_link(episode->card, random_seconds_ms(2, 10));
    card_at(episode->card)->lane_mbps = rating->lane_mbps / speed_share;
    card_at(episode->card)->lanes = MAX(rating->lanes / width_share, 1);
    return speed_share * width_share > 1 ? episode_time_left_ms(episode) : 0;
}

static int64_t slow_link(struct episode *episode)
{
    return retrain(episode, episode->step ? 1 : 2, 1);
}

static int64_t narrow_link(struct episode *episode)
{
    return retrain(episode, 1, episode->step ? 1 : random_one_in(2) ? 2 : 4);
}

static int64_t repeat(struct episode *episode, int64_t shortest_s, int64_t longest_s)
{
    episode->period_ms = episode->period_ms ?: random_seconds_ms(shortest_s, longest_s);
    return node->now_ms < episode->ends_ms ? episode->period_ms + random_seconds_ms(0, 10) : 0;
}

static int64_t flap(struct episode *episode)
{
    card_drop_link(episode->card, random_seconds_ms(1, 12));
    return repeat(episode, 40, 200);
}

/* Too seldom for the 10-minute threshold, but not for the daily one. */
static int64_t flap_slowly(struct episode *episode)
{
    card_drop_link(episode->card, random_seconds_ms(1, 12));
    return episode->step < 5 ? random_seconds_ms(330, 400) : 0;
}

static int64_t count_many(struct episode *episode)
{
    card_count(episode->card, episode->kind->count, (uint64_t)random_between(121, 900));
    return repeat(episode, 30, 900);
}

static int64_t count_steadily(struct episode *episode)
{
    card_count(episode->card, episode->kind->count, (uint64_t)random_between(10, 30));
    return repeat(episode, 40, 90);
}

static int64_t count_one(struct episode *episode)
{
    card_count(episode->card, episode->kind->count, 1);
    return 0;
}

static int64_t recover_often(struct episode *episode)
{
    card_count(episode->card, COUNT_RECOVERIES, random_one_in(2) ? 200 : 6);
    return 0;
}

/* It fills a counter of 4, 8 or 16 bits. */
static int64_t storm(struct episode *episode)
{
    enum count count = (enum count)random_between(COUNT_SYMBOL, COUNT_OVERRUNS);
    card_count(episode->card, count, count_narrow_limit(count) + 1000);
    return 0;
}

/* The switch restarts meanwhile, so that the rails have to wait for a subnet manager. */
static int64_t lose_subnet_manager(struct episode *episode)
{
    node->subnet_manager_is_dead = !episode->step;
    for (unsigned rail = 0; rail < RAILS && !episode->step; rail++)
        card_drop_link(rail, random_seconds_ms(5, 30));
    return episode->step ? 0 : episode_time_left_ms(episode);
}

static int64_t slow_pcie(struct episode *episode)
{
    card_at(episode->card)->pcie_lanes = episode->step ? FULL_PCIE_LANES : 4;
    return episode->step ? 0 : episode_time_left_ms(episode);
}

/* Half is enough for either card, but not for both. */
static int64_t halve_pcie_uplink(struct episode *episode)
{
    node->hardware.switch_pcie_lanes = FULL_PCIE_LANES / (episode->step ? 1 : 2);
    return episode->step ? 0 : episode_time_left_ms(episode);
}

static int64_t heat_adapter(struct episode *episode)
{
    card_at(episode->card)->degrees = episode->step ? USUAL_ADAPTER_DEGREES : random_one_in(2) ? 105 : 118;
    return episode->step ? 0 : episode_time_left_ms(episode);
}

static int64_t heat_optic(struct episode *episode)
{
    card_at(episode->card)->optic_degrees = episode->step ? USUAL_OPTIC_DEGREES : 95;
    return episode->step ? 0 : episode_time_left_ms(episode) + 10 * MINUTE_MS;
}

static int64_t dim_optic(struct episode *episode)
{
    card_at(episode->card)->optic_is_dim = !episode->step;
    return episode->step ? 0 : episode_time_left_ms(episode) + 10 * MINUTE_MS;
}

/* The cable is left out while the node is off. */
static int64_t boot_without_cable(struct episode *episode)
{
    card_at(episode->card)->is_unplugged = card_at(episode->card)->has_no_optic =
        episode->step <= REBOOT_STEPS;
    if (episode->step < REBOOT_STEPS)
        return episode_reboot(episode);
    return episode->step == REBOOT_STEPS ? episode_time_left_ms(episode) : 0;
}

static int64_t swap_mainboard(struct episode *episode)
{
    if (episode->step == 1) {
        node->hardware.mainboard++;
        node->mainboard_is_new = true;
        node->hardware.has_uuid = random_one_in(2);
    }
    return boot_without_cable(episode);
}

static int64_t damage_memory(struct episode *episode)
{
    if (episode->step == 1)
        folders_put_null_in_memory();
    return boot_without_cable(episode);
}

/* Plays a fault that is there from the first boot of a new image, so that no memory shows it. */
static int64_t without_memory(struct episode *episode, void (*set_fault)(unsigned card, bool is_on))
{
    if (episode->step == 0)
        return episode_new_image(episode);
    set_fault(episode->card, episode->step <= REBOOT_STEPS);
    if (episode->step < REBOOT_STEPS)
        return episode_reboot(episode);
    return episode->step == REBOOT_STEPS ? episode_time_left_ms(episode) : 0;
}

static void set_dead_link(unsigned card, bool is_on)
{
    card_at(card)->is_unplugged = is_on;
}

static void set_failed_probe(unsigned card, bool is_on)
{
    card_at(card)->has_failed_probe = is_on;
}

static void set_slow_link(unsigned card, bool is_on)
{
    if (!is_on)
        card_drop_link(card, 5 * SECOND_MS);
    card_at(card)->lane_mbps = card_ratings[card].lane_mbps / (is_on ? 2 : 1);
}

static int64_t never_link(struct episode *episode)
{
    return without_memory(episode, set_dead_link);
}

static int64_t never_probe(struct episode *episode)
{
    return without_memory(episode, set_failed_probe);
}

static int64_t never_reach_speed(struct episode *episode)
{
    return without_memory(episode, set_slow_link);
}

#define WHOLE_NODE .parts = PART_LINK | PART_OPTIC, .other_cards = ANY_CARD, .needs_power = true

const struct episode_kind fault_kinds[] = {
    {"pulled-cable", pull_cable, 6, ANY_CARD, .parts = PART_LINK},
    {"lost-card", lose_card, 6, ANY_CARD, .parts = PART_LINK},
    {"slow-link", slow_link, 6, ANY_CARD & ~(1 << STORAGE_CARD), .parts = PART_LINK},
    {"narrow-link", narrow_link, 6, ANY_INFINIBAND, .parts = PART_LINK},
    {"flaps", flap, 6, ANY_CARD, .parts = PART_LINK},
    {"slow-flaps", flap_slowly, 3, ANY_CARD, .parts = PART_LINK},
    {"no-subnet-manager", lose_subnet_manager, 3, 1, .parts = PART_LINK, .other_cards = ANY_INFINIBAND},
    {"symbol-errors", count_many, 6, ANY_INFINIBAND, .parts = PART_ERRORS, .count = COUNT_SYMBOL},
    {"steady-symbol-errors", count_steadily, 6, ANY_INFINIBAND, .parts = PART_ERRORS, .count = COUNT_SYMBOL},
    {"receive-errors", count_many, 6, ANY_INFINIBAND, .parts = PART_ERRORS, .count = COUNT_RECEIVE},
    {"crc-errors", count_many, 6, ANY_ETHERNET, .parts = PART_ERRORS, .count = COUNT_CRC},
    {"errors-after-fec", count_many, 6, ANY_CARD, .parts = PART_ERRORS, .count = COUNT_POST_FEC},
    {"overrun", count_one, 3, ANY_INFINIBAND, .parts = PART_ERRORS, .count = COUNT_OVERRUNS},
    {"integrity-error", count_one, 3, ANY_INFINIBAND, .parts = PART_ERRORS, .count = COUNT_INTEGRITY},
    {"recoveries", recover_often, 6, ANY_INFINIBAND, .parts = PART_ERRORS},
    {"filled-counter", storm, 6, ANY_NARROW_COUNTERS, .parts = PART_ERRORS},
    {"error-storm", storm, 3, ANY_INFINIBAND & ~ANY_NARROW_COUNTERS, .parts = PART_ERRORS},
    {"fatal-pcie-error", count_one, 6, ANY_CARD, .parts = PART_PCIE, .count = COUNT_FATAL_PCIE},
    {"slow-pcie", slow_pcie, 6, ANY_CARD, .parts = PART_PCIE},
    {"slow-pcie-uplink", halve_pcie_uplink, 3, 1, .parts = PART_PCIE, .other_cards = BEHIND_SWITCH},
    {"hot-adapter", heat_adapter, 6, ANY_CARD, .parts = PART_HEAT},
    {"hot-module", heat_optic, 6, ANY_CARD, .parts = PART_OPTIC},
    {"dim-module", dim_optic, 6, ANY_ETHERNET, .parts = PART_OPTIC},
    {"new-mainboard-cable-out", swap_mainboard, 2, ANY_CARD, .parts = PART_LINK | PART_OPTIC,
     .needs_power = true},
    {"null-in-memory-cable-out", damage_memory, 2, ANY_CARD, .parts = PART_LINK | PART_OPTIC,
     .needs_power = true},
    {"no-memory-dead-link", never_link, 1, ANY_RAIL, WHOLE_NODE},
    {"no-memory-failed-probe", never_probe, 1, ANY_ETHERNET | 1 << 2, WHOLE_NODE},
    {"no-memory-slow-link", never_reach_speed, 1, ANY_RAIL, WHOLE_NODE},
    {0},
};
