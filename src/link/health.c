#include "fabric-snmpd/link/health.h"

#include "fabric-snmpd/util/clock.h"

struct inquiry {
    const struct link *link;
    const struct expectation *expected;
    int64_t now_ms;
};

/* A rule gives a finding, or none. */
typedef struct finding rule(const struct inquiry *inquiry);

static const struct finding none;

static bool get_threshold(const struct inquiry *inquiry, enum threshold threshold, uint32_t *value)
{
    return thresholds_get(inquiry->expected->thresholds, threshold, value);
}

static bool is_active(const struct inquiry *inquiry)
{
    return inquiry->link->status.state == LINK_ACTIVE;
}

static bool is_readable(const struct inquiry *inquiry)
{
    return inquiry->now_ms < inquiry->link->status_expires_ms;
}

static bool should_be_up(const struct inquiry *inquiry)
{
    return inquiry->expected->rate_mbps ||
           (link_should_be_up(inquiry->link) && !inquiry->expected->may_be_down);
}

static struct finding of_kind(enum finding_kind kind)
{
    return finding_complete((struct finding){.kind = kind});
}

static struct finding has_vanished(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    return link->missing_since_ms && !link->is_lent &&
                   (!inquiry->expected->wait || link->memory.condition == CONDITION_MISSING)
               ? FINDING(VANISHED, .since_ms = link->missing_since_ms)
               : none;
}

static struct finding was_down_when_last_read(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    bool was_just_down = link->status.state != LINK_UNKNOWN && !is_active(inquiry) && should_be_up(inquiry) &&
                         !inquiry->expected->wait && !inquiry->expected->excuse;
    return !is_readable(inquiry) && (was_just_down || link->memory.condition != CONDITION_UP)
               ? FINDING(DOWN_WHEN_LAST_READ, .since_ms = link->oper_changed_ms)
               : none;
}

static struct finding is_excused(const struct inquiry *inquiry)
{
    return !is_active(inquiry) && inquiry->link->memory.condition == CONDITION_UP
               ? of_kind(inquiry->expected->excuse)
               : none;
}

static struct finding may_yet_come_up(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    return !is_active(inquiry) && link->memory.condition == CONDITION_UP &&
                   (link->missing_since_ms || should_be_up(inquiry))
               ? of_kind(inquiry->expected->wait)
               : none;
}

static struct finding state_is_stale(const struct inquiry *inquiry)
{
    return is_readable(inquiry) ? none : FINDING(STALE_STATE);
}

static struct finding is_spare(const struct inquiry *inquiry)
{
    return inquiry->link->memory.is_spare && !should_be_up(inquiry) ? FINDING(SPARE) : none;
}

static struct finding has_no_subnet_manager(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    uint32_t wait_s;
    if (!link->waiting_since_ms || !get_threshold(inquiry, THRESHOLD_SM_WAIT, &wait_s) ||
        inquiry->now_ms - link->waiting_since_ms <= wait_s * SECOND_MS)
        return none;
    return link->status.state == LINK_ARMED
               ? FINDING(NEVER_ACTIVATED, .since_ms = link->waiting_since_ms, .numbers = {wait_s})
               : FINDING(NEVER_REACHED, .since_ms = link->waiting_since_ms, .numbers = {wait_s});
}

static struct finding is_unused(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    if (should_be_up(inquiry))
        return none;
    if (link->waiting_since_ms)
        return FINDING(WAITING, .since_ms = link->waiting_since_ms);
    return link->had_link ? none : FINDING(NO_LINK_SINCE_BOOT);
}

static struct finding is_inactive(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    int64_t since_ms = link->oper_changed_ms;
    if (is_active(inquiry))
        return none;
    if (link->waiting_since_ms)
        return FINDING(UP_BUT_WAITING, .since_ms = link->waiting_since_ms);
    /* InfiniBand firmware also says Disabled of a port that has no cable. */
    if (link->status.physical_state == PHYSICAL_DISABLED)
        return link->technology == TECHNOLOGY_ETHERNET ? FINDING(DISABLED, .since_ms = since_ms)
                                                       : FINDING(DISABLED_OR_UNCABLED, .since_ms = since_ms);
    if (!link->had_link && inquiry->expected->rate_mbps)
        return FINDING(DOWN_BUT_EXPECTED, .numbers = {inquiry->expected->rate_mbps});
    return FINDING(LINK_DOWN, .since_ms = since_ms);
}

/* The first of these that applies says why the link is not active, or not known to be. */
static rule *const state_rules[] = {
    has_vanished, was_down_when_last_read, is_excused, may_yet_come_up, state_is_stale,
    is_spare,     has_no_subnet_manager,   is_unused,  is_inactive,
};

static struct finding has_a_dead_member(const struct inquiry *inquiry)
{
    const struct expectation *expected = inquiry->expected;
    return expected->dead_members > inquiry->link->memory.accepted_dead_members
               ? FINDING(DEAD_BOND_MEMBER, .texts = {expected->dead_member})
               : none;
}

static struct finding is_slow(const struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    uint32_t wanted_mbps = inquiry->expected->rate_mbps ?: inquiry->link->memory.best_rate_mbps;
    if (!rate_mbps || rate_mbps >= wanted_mbps)
        return none;
    return inquiry->expected->rate_mbps ? FINDING(SLOWER_THAN_EXPECTED, .numbers = {rate_mbps, wanted_mbps})
                                        : FINDING(SLOWER_THAN_BEST, .numbers = {rate_mbps, wanted_mbps});
}

static struct finding is_slower_than_its_peers(const struct inquiry *inquiry)
{
    const struct expectation *expected = inquiry->expected;
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    return rate_mbps && rate_mbps < expected->peer_rate_mbps && !expected->rate_mbps &&
                   !inquiry->link->memory.rate_is_accepted
               ? FINDING(SLOWER_THAN_PEERS, .numbers = {rate_mbps, expected->peer_rate_mbps})
               : none;
}

static struct finding is_narrow(const struct inquiry *inquiry)
{
    enum { OMNI_PATH_LANES = 4 };
    const struct link *link = inquiry->link;
    unsigned lanes = link->status.lanes;
    if (!lanes || link->memory.rate_is_accepted)
        return none;
    /* --expect-rate can allow fewer than four. */
    if (link->technology == TECHNOLOGY_OMNI_PATH)
        return lanes < OMNI_PATH_LANES && !inquiry->expected->rate_mbps
                   ? FINDING(LOST_LANES, .numbers = {lanes})
                   : none;
    const struct link_setup *far = inquiry->expected->far_setup;
    unsigned widest = link_widest(link->setup.widths & (far ? far->widths : UINT16_MAX));
    if (far && !inquiry->expected->rate_mbps)
        return lanes < widest ? FINDING(NARROWER_THAN_ALLOWED, .numbers = {lanes, widest}) : none;
    return lanes == 1 && widest > 1 ? FINDING(ONE_LANE, .numbers = {lanes, widest}) : none;
}

static struct finding has_poor_signal(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    uint32_t least;
    return link->quality && get_threshold(inquiry, THRESHOLD_LINK_QUALITY, &least) && link->quality < least &&
                   link->quality < (link->memory.accepted_quality ?: UINT8_MAX) &&
                   inquiry->now_ms < totals_sampling(&link->totals).expires_ms
               ? FINDING(POOR_QUALITY, .numbers = {link->quality})
               : none;
}

static struct finding has_a_module_in_alarm(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    uint32_t most;
    return inquiry->expected->module_alarm && link->alarms & ~link->memory.accepted_alarms &&
                   get_threshold(inquiry, THRESHOLD_MODULE_ALARMS, &most) &&
                   (uint32_t)__builtin_popcount(link->alarms) > most
               ? FINDING(MODULE_ALARM, .texts = {inquiry->expected->module_alarm})
               : none;
}

/* The first counter that the rules need and that is full; PORT_NO_COUNTER if there is none. */
static enum port_counter find_full_counter(const struct inquiry *inquiry, bool was_seen_to_fill)
{
    const struct link *link = inquiry->link;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        const struct watch_traits *traits = &watch_traits[watch];
        if (traits->is_vital && link->technology != traits->not_on &&
            (was_seen_to_fill ? history_has_filled(&link->history, watch)
                              : totals_is_full(&link->totals, traits->counter)) &&
            get_threshold(inquiry, traits->threshold, &(uint32_t){0}))
            return traits->counter;
    }
    return PORT_NO_COUNTER;
}

/* These findings last while the link is down. */
static void judge_events(const struct inquiry *inquiry, struct verdict *verdict)
{
    enum port_counter filled = find_full_counter(inquiry, true);
    if (filled)
        verdict_add(verdict, FINDING(COUNTER_FILLED, .numbers = {filled}));
    for (enum watch watch = 0; watch < WATCH_COUNT && inquiry->link->history.first; watch++) {
        const struct watch_traits *traits = &watch_traits[watch];
        uint64_t count = history_count(&inquiry->link->history, watch, inquiry->now_ms);
        uint32_t most;
        bool is_judged = traits->counter != PORT_LINK_DOWNED || !inquiry->expected->may_be_down;
        if (is_judged && get_threshold(inquiry, traits->threshold, &most) && count > most)
            verdict_add(verdict, FINDING(TOO_MANY_EVENTS, .cause = traits->cause, .numbers = {count, watch}));
    }
}

static void judge_degradation(const struct inquiry *inquiry, struct verdict *verdict)
{
    static rule *const rules[] = {has_a_dead_member, is_slow, is_slower_than_its_peers, is_narrow,
                                  has_poor_signal};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        verdict_add(verdict, rules[i](inquiry));
    judge_events(inquiry, verdict);
    verdict_add(verdict, has_a_module_in_alarm(inquiry));
    verdict_add(verdict, inquiry->expected->pcie_fault);
}

static void judge_counters(const struct inquiry *inquiry, struct verdict *verdict)
{
    const struct expectation *expected = inquiry->expected;
    if (expected->has_counters && inquiry->now_ms >= totals_sampling(&inquiry->link->totals).expires_ms)
        verdict_add(verdict, FINDING(STALE_COUNTERS));
    enum port_counter full = expected->is_on_a_switch ? PORT_NO_COUNTER : find_full_counter(inquiry, false);
    if (full && !verdict_find(verdict, CAUSE_COUNTER_FILLED))
        verdict_add(verdict, FINDING(COUNTER_FULL, .numbers = {full}));
}

static uint32_t lane_mbps(const struct link_setup *setup)
{
    return setup->widths ? setup->admin_speed_mbps / link_widest(setup->widths) : 0;
}

/* A lower speed than both ends allow may be the cable's, so it is only a remark. */
static void add_remarks(const struct inquiry *inquiry, struct verdict *verdict)
{
    const struct link *link = inquiry->link;
    const struct link_setup *far = inquiry->expected->far_setup;
    uint32_t allowed_mbps = far ? MIN(lane_mbps(&link->setup), lane_mbps(far)) * link->status.lanes : 0;
    verdict_add(verdict, FINDING(ACTIVE, .numbers = {link->status.rate_mbps}));
    if (link->status.rate_mbps && link->status.rate_mbps < allowed_mbps)
        verdict_add(verdict, FINDING(SLOWER_THAN_ALLOWED, .numbers = {allowed_mbps}));
    verdict_add(verdict, inquiry->expected->remark);
}

void health_judge(const struct link *link, const struct expectation *expected, int64_t now_ms,
                  struct verdict *verdict)
{
    const struct inquiry inquiry = {link, expected, now_ms};
    verdict_clear(verdict);
    bool is_well_read_and_active = is_active(&inquiry) && is_readable(&inquiry) && !link->missing_since_ms;
    for (size_t i = 0; i < COUNT_OF(state_rules) && !verdict->count && !is_well_read_and_active; i++)
        verdict_add(verdict, state_rules[i](&inquiry));
    if (verdict->health == HEALTH_DOWN)
        judge_events(&inquiry, verdict);
    if (verdict->count)
        return;
    if (!expected->is_settling)
        judge_degradation(&inquiry, verdict);
    judge_counters(&inquiry, verdict);
    if (!verdict->count)
        add_remarks(&inquiry, verdict);
}
