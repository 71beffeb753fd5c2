#include "fabric-snmpd/link/health.h"

#include "event_rules.h"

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
    return inquiry->expected->rate_mbps || inquiry->expected->is_cabled_as_peers ||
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
                   (link->missing_since_ms || should_be_up(inquiry) ||
                    (link->had_link && !link->waiting_since_ms))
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
    if (link->had_link)
        return none;
    return link->had_unseen_link ? FINDING(TURNED_OFF) : FINDING(NO_LINK_SINCE_BOOT);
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
    if (!link->had_link && inquiry->expected->is_cabled_as_peers)
        return FINDING(NEVER_CAME_UP);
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

/* HDR100 and NDR200 cards run at 2x by design, and enable 4x for older speeds. PortInfo cannot tell them from
 * a card that has lost two lanes, so only the rules about rates judge a host's link at 2x. */
static bool may_be_rated_2x(const struct inquiry *inquiry)
{
    return inquiry->link->technology == TECHNOLOGY_INFINIBAND && inquiry->link->status.lanes == 2 &&
           (!inquiry->expected->is_on_a_switch || inquiry->expected->may_be_down);
}

static unsigned widest_allowed(const struct inquiry *inquiry)
{
    const struct link_setup *far = inquiry->expected->far_setup;
    return link_widest(inquiry->link->setup.widths & (far ? far->widths : UINT16_MAX));
}

static struct finding is_narrow(const struct inquiry *inquiry)
{
    enum { OMNI_PATH_LANES = 4 };
    const struct link *link = inquiry->link;
    unsigned lanes = link->status.lanes;
    if (!lanes || link->memory.rate_is_accepted || may_be_rated_2x(inquiry))
        return none;
    /* --expect-rate can allow fewer than four. */
    if (link->technology == TECHNOLOGY_OMNI_PATH)
        return lanes < OMNI_PATH_LANES && !inquiry->expected->rate_mbps
                   ? FINDING(LOST_LANES, .numbers = {lanes, inquiry->expected->is_on_a_switch})
                   : none;
    unsigned widest = widest_allowed(inquiry);
    if (inquiry->expected->far_setup && !inquiry->expected->rate_mbps)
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

/* The fastest speed that both ends support; 0 if that is not known. */
static uint32_t supported_lane_mbps(const struct inquiry *inquiry)
{
    const struct link_setup *far = inquiry->expected->far_setup;
    return far ? MIN(inquiry->link->setup.supported_lane_mbps, far->supported_lane_mbps) : 0;
}

static struct finding has_a_limited_speed(const struct inquiry *inquiry)
{
    const struct expectation *expected = inquiry->expected;
    uint32_t supported_mbps = supported_lane_mbps(inquiry);
    if (!supported_mbps || expected->is_on_a_switch || expected->rate_mbps)
        return none;
    uint32_t own_mbps = link_enabled_lane_mbps(&inquiry->link->setup);
    uint32_t enabled_mbps = MIN(own_mbps, link_enabled_lane_mbps(expected->far_setup));
    return enabled_mbps && enabled_mbps < supported_mbps
               ? FINDING(SPEED_LIMITED, .numbers = {enabled_mbps, supported_mbps, enabled_mbps < own_mbps})
               : none;
}

/* The causes of states that the link itself cannot tell of now. */
static cause_set find_unread(const struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    const struct open_finding *narrow = open_findings_find(&link->open, CAUSE_NARROW);
    cause_set unread = inquiry->expected->unread;
    if (!link->status.rate_mbps)
        unread |= CAUSE_BIT(CAUSE_SLOW) | CAUSE_BIT(CAUSE_SLOWER_THAN_PEERS);
    if (narrow && link->technology == TECHNOLOGY_INFINIBAND && link->status.lanes <= narrow->count &&
        (!link->setup.widths || (!inquiry->expected->far_setup && link->status.lanes > 1)) &&
        !inquiry->expected->rate_mbps && !may_be_rated_2x(inquiry))
        unread |= CAUSE_BIT(CAUSE_NARROW);
    if ((!link->quality || inquiry->now_ms >= totals_sampling(&link->totals).expires_ms) &&
        get_threshold(inquiry, THRESHOLD_LINK_QUALITY, &(uint32_t){0}))
        unread |= CAUSE_BIT(CAUSE_POOR_QUALITY);
    if (!supported_lane_mbps(inquiry))
        unread |= CAUSE_BIT(CAUSE_SPEED_LIMITED);
    return unread;
}

static void add_unless_excused(const struct inquiry *inquiry, struct finding finding, struct verdict *verdict)
{
    if (finding.kind && (!(inquiry->expected->excused & CAUSE_BIT(finding.cause)) ||
                         open_findings_find(&inquiry->link->open, finding.cause)))
        verdict_add(verdict, finding);
}

static void add_unread(const struct inquiry *inquiry, cause_set unread, struct verdict *verdict)
{
    FOR_EACH_OPEN (open, &inquiry->link->open)
        if (open->phase == PHASE_STATE && unread & CAUSE_BIT(open->cause))
            verdict_add(verdict, FINDING(NOT_READ_AGAIN, .cause = open->cause, .numbers = {open->count}));
}

static void add_others(const struct inquiry *inquiry, bool are_notices, struct verdict *verdict)
{
    const struct verdict *others = inquiry->expected->others;
    for (size_t i = 0; others && i < others->count; i++)
        if (finding_is_notice(&others->findings[i]) == are_notices)
            add_unless_excused(inquiry, others->findings[i], verdict);
}

static void judge_degradation(const struct inquiry *inquiry, struct verdict *verdict)
{
    static rule *const rules[] = {has_a_dead_member, is_slow, is_slower_than_its_peers, is_narrow,
                                  has_poor_signal};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        add_unless_excused(inquiry, rules[i](inquiry), verdict);
    event_rules_add(inquiry->link, inquiry->expected, inquiry->now_ms, verdict);
    verdict_add(verdict, has_a_module_in_alarm(inquiry));
    add_others(inquiry, false, verdict);
}

static void judge_counters(const struct inquiry *inquiry, struct verdict *verdict)
{
    const struct expectation *expected = inquiry->expected;
    if (expected->has_counters && inquiry->now_ms >= totals_sampling(&inquiry->link->totals).expires_ms)
        verdict_add(verdict, FINDING(STALE_COUNTERS));
    enum port_counter full = event_rules_find_full(inquiry->link);
    const struct finding *filled = verdict_find(verdict, CAUSE_COUNTER_FILLED);
    if (!full || (filled && filled->kind == FINDING_COUNTER_FILLED))
        return;
    enum port_counter blind =
        expected->is_on_a_switch ? PORT_NO_COUNTER : event_rules_find_blind(inquiry->link, expected);
    verdict_add(verdict,
                blind ? FINDING(COUNTER_FULL, .numbers = {blind}) : FINDING(FULL_COUNTER, .numbers = {full}));
}

/* A lower speed than both ends allow may be the cable's, so it is only a remark. */
static void add_remarks(const struct inquiry *inquiry, struct verdict *verdict)
{
    const struct link *link = inquiry->link;
    const struct link_setup *far = inquiry->expected->far_setup;
    uint32_t allowed_mbps =
        far ? MIN(link_enabled_lane_mbps(&link->setup), link_enabled_lane_mbps(far)) * link->status.lanes : 0;
    verdict_add(verdict, FINDING(ACTIVE, .numbers = {link->status.rate_mbps}));
    if (link->status.rate_mbps && link->status.rate_mbps < allowed_mbps)
        verdict_add(verdict, FINDING(SLOWER_THAN_ALLOWED, .numbers = {allowed_mbps}));
    if (may_be_rated_2x(inquiry) && widest_allowed(inquiry) > 2)
        verdict_add(verdict, FINDING(TWO_LANES));
    verdict_add(verdict, inquiry->expected->remark);
}

/* What `forget` has accepted of a notice lasts until a reading says that it has ended. */
static void leave_out_accepted(struct link *link, cause_set unread, struct verdict *verdict)
{
    uint32_t accepted = link->memory.accepted_notices;
    size_t kept = 0;
    link->memory.accepted_notices &= (uint32_t)(unread >> FIRST_NOTICE);
    for (const struct finding *finding = verdict->findings; finding < verdict->findings + verdict->count;
         finding++) {
        uint32_t bit = finding_is_notice(finding) ? accepted & 1U << (finding->cause - FIRST_NOTICE) : 0;
        link->memory.accepted_notices |= bit;
        if (!bit)
            verdict->findings[kept++] = *finding;
    }
    verdict->count = kept;
}

void health_judge(struct link *link, const struct expectation *expected, int64_t now_ms,
                  struct verdict *verdict)
{
    const struct inquiry inquiry = {link, expected, now_ms};
    cause_set unread = ~(cause_set)0;
    verdict_clear(verdict);
    event_rules_review(link, expected, now_ms);
    bool is_well_read_and_active = is_active(&inquiry) && is_readable(&inquiry) && !link->missing_since_ms;
    for (size_t i = 0; i < COUNT_OF(state_rules) && !verdict->count && !is_well_read_and_active; i++)
        verdict_add(verdict, state_rules[i](&inquiry));
    if (!verdict->count) {
        unread = find_unread(&inquiry);
        judge_degradation(&inquiry, verdict);
        add_unread(&inquiry, unread, verdict);
        judge_counters(&inquiry, verdict);
        verdict_add(verdict, has_a_limited_speed(&inquiry));
    } else if (verdict->health == HEALTH_UNKNOWN) {
        event_rules_add(link, expected, now_ms, verdict);
        add_unread(&inquiry, unread, verdict);
    } else if (verdict->health == HEALTH_DOWN) {
        event_rules_add(link, expected, now_ms, verdict);
    }
    if (!verdict->health)
        add_remarks(&inquiry, verdict);
    add_others(&inquiry, true, verdict);
    if (link->memory.accepted_notices)
        leave_out_accepted(link, unread, verdict);
    open_findings_follow(&link->open, verdict, unread, now_ms);
}
