/*
 * The faults that are states. Each must be reported within its stated time, must stay so through reboots and
 * failed reads, and must end within that time of being mended.
 */
#include "expectation.h"

enum state {
    STATE_LOST,
    STATE_DOWN,
    STATE_SLOW,
    STATE_SLOW_PCIE,
    STATE_HOT,
    STATE_OPTIC_ALARM,
    STATE_KINDS,
};

struct claim {
    bool holds, is_allowed, is_reported;
    bool may_be_last_read; /* it has held, and no reading is sure to have said otherwise */
    int64_t changed_ms;
    int64_t seen_ms; /* for how long the daemon has been able to see it as it is now, with no break */
};

static struct port_truth {
    struct claim claims[STATE_KINDS];
    bool was_active, was_fast; /* as the daemon has seen, since it last lost its memory */
    int64_t active_ms;
} * ports;

static bool is_lost(unsigned card)
{
    return !card_at(card)->is_present;
}

/* A port that was never active and holds no cable is unused. */
static bool is_down(unsigned card)
{
    return !card_is_active(card) &&
           (ports[card].was_active ||
            (card_at(card)->state == LINK_DOWN && card_at(card)->is_present && !card_at(card)->has_no_optic));
}

static bool is_slow(unsigned card)
{
    return card_rate_mbps(card) < card_ratings[card].lane_mbps * card_ratings[card].lanes;
}

/* A link that was never faster is known to be slow only by its peers, and they only by their far ends. */
static bool can_judge_rate(unsigned card)
{
    unsigned faster = 0;
    if (!is_slow(card) || ports[card].was_fast)
        return true;
    for (unsigned rail = 0; rail < RAILS; rail++)
        faster += ports[rail].active_ms && !is_slow(rail) && !card_at(rail)->has_lost_an_smp;
    return card < RAILS && faster >= 2 && !card_at(card)->has_lost_an_smp;
}

static bool is_bottleneck(uint32_t gts, uint32_t lanes, uint32_t needed_mbps)
{
    return lanes < FULL_PCIE_LANES && gts * 1000 * lanes * 128 / 130 < needed_mbps;
}

static bool has_slow_pcie(unsigned card)
{
    uint32_t shared_mbps = 0;
    for (unsigned other = 0; other < CARDS_BEHIND_SWITCH && card < CARDS_BEHIND_SWITCH; other++)
        shared_mbps += other == card || card_is_active(other) ? card_rate_mbps(other) : 0;
    return is_bottleneck(16, card_at(card)->pcie_lanes, card_rate_mbps(card)) ||
           is_bottleneck(32, node->hardware.switch_pcie_lanes, shared_mbps);
}

/* That a PCIe link below its best has room again is no evidence while a port is away. */
static bool can_judge_pcie(unsigned card)
{
    bool is_below_best = card_at(card)->pcie_lanes < FULL_PCIE_LANES ||
                         (card < CARDS_BEHIND_SWITCH && node->hardware.switch_pcie_lanes < FULL_PCIE_LANES);
    for (unsigned other = 0; other < CARDS && is_below_best && !has_slow_pcie(card); other++)
        if (!ports[other].active_ms)
            return false;
    return true;
}

static bool is_hot(unsigned card)
{
    return card_at(card)->degrees >= ADAPTER_LIMIT_DEGREES;
}

static bool has_optic_alarm(unsigned card)
{
    return card_at(card)->optic_degrees > OPTIC_WARNING_DEGREES + 10 || card_at(card)->optic_is_dim;
}

/* Those that are only degraded are read on an active link. The others are excused after a boot. */
static const struct state_rule {
    cause_set causes;
    const char *name;
    bool (*holds)(unsigned card);
    enum health health;
    int64_t within_ms;
    bool (*can_be_judged)(unsigned card); /* NULL if the card itself always shows it */
} rules[STATE_KINDS] = {
    [STATE_LOST] = {CAUSE_BIT(CAUSE_VANISHED) | CAUSE_BIT(CAUSE_DRIVERLESS_CARD), "lost card", is_lost,
                    HEALTH_MISSING, .within_ms = SWEPT_WITHIN_MS},
    [STATE_DOWN] = {CAUSE_BIT(CAUSE_LINK_DOWN) | CAUSE_BIT(CAUSE_NO_SUBNET_MANAGER), "link down", is_down,
                    HEALTH_DOWN, .within_ms = SWEPT_WITHIN_MS},
    [STATE_SLOW] = {CAUSE_BIT(CAUSE_SLOW) | CAUSE_BIT(CAUSE_SLOWER_THAN_PEERS) | CAUSE_BIT(CAUSE_NARROW),
                    "slow or narrow link", is_slow, HEALTH_DEGRADED, SWEPT_WITHIN_MS, can_judge_rate},
    [STATE_SLOW_PCIE] = {CAUSE_BIT(CAUSE_SLOW_PCIE), "slow PCIe link", has_slow_pcie, HEALTH_DEGRADED,
                         DETAIL_WITHIN_MS, can_judge_pcie},
    [STATE_HOT] = {CAUSE_BIT(CAUSE_OVERHEATING), "hot adapter", is_hot, HEALTH_DEGRADED,
                   .within_ms = TWO_DETAILS_WITHIN_MS},
    [STATE_OPTIC_ALARM] = {CAUSE_BIT(CAUSE_MODULE_ALARM), "module in alarm", has_optic_alarm, HEALTH_DEGRADED,
                           .within_ms = TWO_OPTIC_READS_WITHIN_MS},
};

void states_create(void)
{
    ports = shared_new(CARDS * sizeof *ports);
}

/* The node's cards are searched seldom. A port that never came up is known by its module. */
static int64_t stated_ms(unsigned card, enum state state)
{
    if (ports[card].was_active || state > STATE_DOWN)
        return rules[state].within_ms;
    return (state == STATE_LOST ? 2 : 5) * MINUTE_MS;
}

static void step_claim(unsigned card, enum state state, struct sight sight)
{
    const struct state_rule *rule = &rules[state];
    struct claim *claim = &ports[card].claims[state];
    bool holds = rule->holds(card), is_of_link = rule->health > HEALTH_DEGRADED;
    if (holds != claim->holds)
        *claim =
            (struct claim){holds, claim->is_allowed, .may_be_last_read = true, .changed_ms = node->now_ms};
    bool is_excused = is_of_link && holds && node_uptime_ms() < BOOT_EXCUSE_MS;
    bool needs_optic =
        state == STATE_OPTIC_ALARM || (state == STATE_DOWN && holds && !ports[card].was_active);
    bool is_seen = (needs_optic ? sight.of_optic : sight.of_state) && !is_excused &&
                   (is_of_link || card_is_active(card)) &&
                   (!rule->can_be_judged || rule->can_be_judged(card));
    claim->seen_ms = is_seen ? claim->seen_ms + SECOND_MS : 0;
    if (!holds && claim->seen_ms > rule->within_ms)
        claim->is_allowed = claim->may_be_last_read = false;
    if (claim->may_be_last_read && !(is_of_link && node_uptime_ms() < BOOT_EXCUSE_MS))
        claim->is_allowed = true;
}

void states_step(unsigned card, struct sight sight)
{
    struct port_truth *port = &ports[card];
    port->active_ms = sight.of_state && card_is_active(card) ? port->active_ms + SECOND_MS : 0;
    /* A card that would claim the memory may yet appear, so nothing is remembered until the boot is over. */
    if (port->active_ms > SETTLING_MS && node_uptime_ms() > BOOT_EXCUSE_MS + SETTLING_MS)
        node->memory_is_foreign = false;
    bool is_remembered = port->active_ms > SETTLING_MS && !node->memory_is_foreign;
    port->was_active |= is_remembered;
    port->was_fast |= is_remembered && !is_slow(card);
    for (enum state state = 0; state < STATE_KINDS; state++)
        step_claim(card, state, sight);
}

void states_check(unsigned card, const struct served *served, struct expectation *expectation)
{
    for (enum state state = 0; state < STATE_KINDS; state++) {
        const struct state_rule *rule = &rules[state];
        struct claim *claim = &ports[card].claims[state];
        expectation->allowed |= claim->is_allowed ? rule->causes : 0;
        if (!claim->holds)
            continue;
        if (!claim->is_reported && claim->seen_ms && served->health >= rule->health &&
            served->causes & rule->causes)
            claim->is_reported = true;
        if (claim->is_reported || claim->seen_ms > stated_ms(card, state))
            expect_alarm(expectation, card, served, rule->name, rule->health, rule->causes);
    }
    /* While the boot excuses a port's being down, it is unknown, and never ok. */
    const struct claim *down = &ports[card].claims[STATE_DOWN];
    if (down->holds && down->changed_ms <= node->booted_ms + SECOND_MS && ports[card].was_active &&
        served->health < HEALTH_UNKNOWN)
        score_add(MISTAKE_MISS, card, "link down since the boot", served);
}

/* Being down or gone outlasts a reboot once it has lasted a minute, on a port that the memory has. */
void states_note_power_off(unsigned card)
{
    struct port_truth *port = &ports[card];
    for (enum state state = 0; state < STATE_KINDS; state++) {
        struct claim *claim = &port->claims[state];
        if (rules[state].health > HEALTH_DEGRADED)
            claim->is_reported &= port->was_active && claim->seen_ms > MINUTE_MS + 2 * SWEPT_WITHIN_MS;
        claim->seen_ms = 0;
    }
}

void states_note_new_image(unsigned card)
{
    ports[card] = (struct port_truth){0};
}

bool oracle_knows_port(unsigned card)
{
    return ports[card].was_active;
}

bool oracle_has_caught_up(unsigned card)
{
    for (const struct claim *claim = ports[card].claims; claim < ports[card].claims + STATE_KINDS; claim++)
        if (claim->is_allowed || claim->seen_ms < MINUTE_MS)
            return false;
    return true;
}
