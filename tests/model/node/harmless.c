/* The episodes that are no fault, and the repairs. None may end a fault that lasts, or raise an alarm. */
#include "episodes.h"
#include "folders.h"
#include "oracle.h"

static int64_t reboot(struct episode *episode)
{
    return episode->step < REBOOT_STEPS - 1 ? episode_reboot(episode) : 0;
}

static int64_t restart_daemon(struct episode *episode)
{
    node->daemon_stops_soon = !episode->step;
    if (episode->step != 1)
        return episode->step ? 0 : 20 * SECOND_MS;
    int64_t break_ms = random_one_in(4) ? random_seconds_ms(30, 300) : random_seconds_ms(1, 5);
    node->daemon_starts_ms = MAX(node->daemon_starts_ms, node->now_ms + break_ms);
    for (unsigned card = 0; card < CARDS; card++)
        card_at(card)->sensor_glitches = false;
    return break_ms + 10 * SECOND_MS;
}

static int64_t clear_counters(struct episode *episode)
{
    card_clear_counters(episode->card);
    return 0;
}

/* The new master reaches one port after another. */
static int64_t fail_over(struct episode *episode)
{
    unsigned card = episode->step < RAILS ? episode->step : TWO_LANE_CARD;
    card_at(card)->sm_lid = 3 - card_at(card)->sm_lid;
    return episode->step < RAILS ? random_seconds_ms(1, 4) : 0;
}

static int64_t lose_mads(struct episode *episode)
{
    card_at(episode->card)->mad_loss_percent = episode->step ? 0 : random_one_in(2) ? 100 : 30;
    return episode->step ? 0 : random_seconds_ms(3, 180);
}

static int64_t fail_reads(struct episode *episode)
{
    card_at(episode->card)->reads_fail = !episode->step;
    return episode->step ? 0 : random_seconds_ms(3, 45);
}

/* It lasts for one read of the module. */
static int64_t fail_optic_read(struct episode *episode)
{
    card_at(episode->card)->optic_reads = episode->step      ? OPTIC_ANSWERS
                                          : random_one_in(2) ? OPTIC_FAILS
                                                             : OPTIC_IS_SLOW;
    return episode->step ? 0 : 5 * MINUTE_MS;
}

/* The wait keeps their sum under the thresholds. */
static int64_t count_few(struct episode *episode)
{
    static const enum count of_infiniband[] = {COUNT_SYMBOL, COUNT_RECEIVE, COUNT_POST_FEC, COUNT_RECOVERIES};
    if (episode->step)
        return 0;
    enum count count = !card_is_ethernet(episode->card) ? of_infiniband[random_between(0, 3)]
                       : random_one_in(2)               ? COUNT_CRC
                                                        : COUNT_POST_FEC;
    card_count(episode->card, count, count == COUNT_RECOVERIES ? 5 : (uint64_t)random_between(1, 30));
    return 16 * MINUTE_MS;
}

/* The port is down for a moment, and counts the errors of training. */
static int64_t bounce(struct episode *episode)
{
    if (!episode->step)
        card_drop_link(episode->card, random_seconds_ms(1, 8));
    return episode->step ? 0 : MINUTE_MS;
}

static int64_t count_nonfatal_pcie(struct episode *episode)
{
    card_count(episode->card, COUNT_NONFATAL_PCIE, 3);
    return 0;
}

static int64_t glitch_sensor(struct episode *episode)
{
    card_at(episode->card)->sensor_glitches = !episode->step && daemon_should_run() &&
                                              node_uptime_ms() > 5 * MINUTE_MS &&
                                              card_is_active(episode->card);
    return episode->step == 0 ? 20 * SECOND_MS : episode->step == 1 ? 2 * MINUTE_MS : 0;
}

static int64_t warm_up(struct episode *episode)
{
    struct card *card = card_at(episode->card);
    card->degrees = episode->step ? USUAL_ADAPTER_DEGREES : ADAPTER_LIMIT_DEGREES - 1;
    card->optic_degrees = episode->step ? USUAL_OPTIC_DEGREES : OPTIC_WARNING_DEGREES + 5;
    return episode->step ? 0 : 12 * MINUTE_MS;
}

/* The 2x card needs no more than that. */
static int64_t halve_spare_pcie(struct episode *episode)
{
    card_at(episode->card)->pcie_lanes = FULL_PCIE_LANES / (episode->step ? 1 : 2);
    return episode->step ? 0 : 5 * MINUTE_MS;
}

/* Another machine boots this one's image. It has no UUID either, and its 2x card has no cable yet. */
static int64_t clone_image(struct episode *episode)
{
    for (unsigned card = 0; card < CARDS && episode->step == 1; card++)
        card_at(card)->guid += 0x100;
    if (episode->step == 1) {
        node->memory_is_foreign = true;
        oracle_note_new_image();
    }
    if (episode->step)
        card_at(episode->card)->is_unplugged = card_at(episode->card)->has_no_optic =
            episode->step < REBOOT_STEPS;
    return episode->step < REBOOT_STEPS ? episode_reboot(episode) : 0;
}

static bool has_no_uuid(UNUSED unsigned card)
{
    return !node->hardware.has_uuid;
}

const struct episode_kind harmless_kinds[] = {
    {"reboot", reboot, 12, 1, .needs_power = true},
    {"restart", restart_daemon, 40, 1, .needs_power = true},
    {"cleared-counters", clear_counters, 60, .cards = ANY_INFINIBAND},
    {"failover", fail_over, 20, .cards = 1},
    {"lost-mads", lose_mads, 40, ANY_INFINIBAND, .parts = PART_READS},
    {"failed-reads", fail_reads, 20, ANY_CARD, .parts = PART_READS},
    {"failed-module-read", fail_optic_read, 10, ANY_CARD, .parts = PART_READS},
    {"few-errors", count_few, 60, ANY_CARD, .parts = PART_ERRORS},
    {"one-link-down", bounce, 12, ANY_CARD, .parts = PART_LINK},
    {"non-fatal-pcie-errors", count_nonfatal_pcie, 10, .cards = ANY_CARD},
    {"sensor-glitch", glitch_sensor, 20, ANY_CARD, .parts = PART_HEAT | PART_READS},
    {"warm-card", warm_up, 10, ANY_CARD, .parts = PART_HEAT | PART_OPTIC},
    {"slow-pcie-with-room", halve_spare_pcie, 10, 1 << TWO_LANE_CARD, .parts = PART_PCIE},
    {"cloned-image", clone_image, 1, 1 << TWO_LANE_CARD, .parts = PART_LINK | PART_OPTIC,
     .other_cards = ANY_CARD, .needs_power = true, .may_start = has_no_uuid},
    {0},
};

static int64_t reseat_cable(struct episode *episode)
{
    if (episode->step)
        return 0;
    card_clear_counters(episode->card);
    card_drop_link(episode->card, random_seconds_ms(75, 240));
    return 22 * MINUTE_MS;
}

static int64_t await_renewal(const struct episode *episode)
{
    return oracle_awaits_renewal(episode->card) ? MINUTE_MS : 0;
}

static int64_t move_cable(struct episode *episode)
{
    if (episode->step)
        return await_renewal(episode);
    card_drop_link(episode->card, random_seconds_ms(10, 50));
    card_at(episode->card)->far_port = card_at(episode->card)->far_port % 40 + 1;
    oracle_note_renewal(episode->card, RENEWAL_OF_LINK);
    return MINUTE_MS;
}

static int64_t replace_cable(struct episode *episode)
{
    if (episode->step)
        return await_renewal(episode);
    card_drop_link(episode->card, random_seconds_ms(10, 50));
    card_at(episode->card)->optic_serial++;
    oracle_note_renewal(episode->card, RENEWAL_OF_LINK);
    return MINUTE_MS;
}

static int64_t replace_card(struct episode *episode)
{
    if (episode->step == 1) {
        card_at(episode->card)->guid += 0x100;
        card_at(episode->card)->is_new = true;
        oracle_note_renewal(episode->card, RENEWAL_OF_CARD);
    }
    return episode->step < REBOOT_STEPS ? episode_reboot(episode) : await_renewal(episode);
}

static int64_t forget(struct episode *episode)
{
    if (episode->step)
        return await_renewal(episode);
    folders_send_forget(episode->card);
    oracle_note_renewal(episode->card, RENEWAL_OF_CARD);
    return MINUTE_MS;
}

/* An operator acts on what the daemon shows, so it must have caught up with the port. */
static bool is_settled(unsigned card)
{
    return oracle_wants_repair(card) && oracle_has_caught_up(card);
}

/* A far end that did not answer is not known, and so cannot be seen to change. */
static bool has_known_far_end(unsigned card)
{
    return is_settled(card) && !card_at(card)->has_lost_an_smp;
}

const struct episode_kind repair_kinds[] = {
    {"reseated-cable", reseat_cable, 6, ANY_CARD, .parts = PART_LINK | PART_ERRORS,
     .may_start = oracle_wants_repair},
    {"other-switch-port", move_cable, 2, ANY_INFINIBAND, .parts = ALL_PARTS, .may_start = has_known_far_end},
    {"other-cable", replace_cable, 1, ANY_ETHERNET, .parts = ALL_PARTS, .may_start = is_settled},
    {"other-card", replace_card, 1, ANY_CARD, .parts = ALL_PARTS, .needs_power = true,
     .may_start = is_settled},
    {"forget", forget, 2, ANY_CARD, .parts = ALL_PARTS, .needs_power = true, .may_start = is_settled},
    {0},
};
