#include "fabric-snmpd/link/health.h"

#include "fabric-snmpd/util/clock.h"

#include <inttypes.h>
#include <string.h>

struct inquiry {
    const struct link *link;
    const struct expectation *expected;
    int64_t now_ms;
    struct verdict verdict;
};

#define BECAUSE(inquiry, ...) (TEXT_FORMAT((inquiry)->verdict.reason, __VA_ARGS__), true)

static double gbps(uint32_t mbps)
{
    return mbps / 1000.0;
}

static bool get_threshold(const struct inquiry *inquiry, enum threshold threshold, uint32_t *value)
{
    return thresholds_get(inquiry->expected->thresholds, threshold, value);
}

/* For a reason that no time ends. Where a flag is what asks for more, `forget` would not help. */
static bool until_forgotten(struct inquiry *inquiry)
{
    if (!inquiry->expected->rate_mbps)
        TEXT_APPEND(inquiry->verdict.reason, "; if that is meant, run fabric-snmpd forget %s",
                    inquiry->expected->name);
    return true;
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

static bool has_vanished(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    return link->missing_since_ms && !link->is_lent &&
           (!inquiry->expected->wait || link->memory.condition == CONDITION_MISSING) &&
           BECAUSE(inquiry, "the device has vanished") && until_forgotten(inquiry);
}

static bool was_down_when_last_read(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    bool was_just_down = link->status.state != LINK_UNKNOWN && !is_active(inquiry) && should_be_up(inquiry) &&
                         !inquiry->expected->wait && !inquiry->expected->excuse;
    return !is_readable(inquiry) && (was_just_down || link->memory.condition != CONDITION_UP) &&
           BECAUSE(inquiry, "link was down, and cannot be read now") && until_forgotten(inquiry);
}

static bool is_excused(struct inquiry *inquiry)
{
    return inquiry->expected->excuse && !is_active(inquiry) &&
           inquiry->link->memory.condition == CONDITION_UP &&
           BECAUSE(inquiry, "%s", inquiry->expected->excuse);
}

static bool may_yet_come_up(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    return inquiry->expected->wait && !is_active(inquiry) && link->memory.condition == CONDITION_UP &&
           (link->missing_since_ms || should_be_up(inquiry)) &&
           BECAUSE(inquiry, "%s", inquiry->expected->wait);
}

static bool state_is_stale(struct inquiry *inquiry)
{
    return !is_readable(inquiry) && BECAUSE(inquiry, "no fresh data: its state cannot be read");
}

static bool is_spare(struct inquiry *inquiry)
{
    return inquiry->link->memory.is_spare && !should_be_up(inquiry) &&
           BECAUSE(inquiry, "not active, which forget has accepted");
}

static bool has_no_subnet_manager(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    uint32_t wait_s;
    return link->waiting_since_ms && get_threshold(inquiry, THRESHOLD_SM_WAIT, &wait_s) &&
           inquiry->now_ms - link->waiting_since_ms > wait_s * SECOND_MS &&
           BECAUSE(inquiry, "in %s for over %u s: no subnet manager has %s it",
                   link->status.state == LINK_ARMED ? "Armed" : "Initialize", wait_s,
                   link->status.state == LINK_ARMED ? "activated" : "reached");
}

static bool is_unused(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    if (should_be_up(inquiry))
        return false;
    if (link->waiting_since_ms)
        return BECAUSE(inquiry, "waiting for a subnet manager");
    return !link->had_link && BECAUSE(inquiry, "no link since boot");
}

static bool is_inactive(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    if (is_active(inquiry))
        return false;
    if (link->waiting_since_ms)
        return BECAUSE(inquiry, "link is up, but waiting for a subnet manager");
    /* InfiniBand firmware also says Disabled of a port that has no cable. */
    if (link->status.physical_state == PHYSICAL_DISABLED)
        return BECAUSE(inquiry, "link is down: the port is disabled%s",
                       link->technology == TECHNOLOGY_ETHERNET ? "" : ", or has no cable") &&
               until_forgotten(inquiry);
    if (!link->had_link && inquiry->expected->rate_mbps)
        return BECAUSE(inquiry, "link is down, expected %g Gb/s", gbps(inquiry->expected->rate_mbps));
    return BECAUSE(inquiry, "link is down") && until_forgotten(inquiry);
}

static bool has_a_dead_member(struct inquiry *inquiry)
{
    const struct expectation *expected = inquiry->expected;
    return expected->dead_members > inquiry->link->memory.accepted_dead_members &&
           BECAUSE(inquiry,
                   "the bond's member %s has no carrier; if that is meant, run fabric-snmpd forget %s",
                   expected->dead_member, expected->name);
}

static bool is_slow(struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    uint32_t wanted_mbps = inquiry->expected->rate_mbps ?: inquiry->link->memory.best_rate_mbps;
    return rate_mbps && rate_mbps < wanted_mbps &&
           BECAUSE(inquiry, "running at %g Gb/s, %s %g", gbps(rate_mbps),
                   inquiry->expected->rate_mbps ? "expected" : "was", gbps(wanted_mbps)) &&
           until_forgotten(inquiry);
}

static bool is_slower_than_its_like(struct inquiry *inquiry)
{
    const struct expectation *expected = inquiry->expected;
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    return rate_mbps && rate_mbps < expected->like_rate_mbps && !expected->rate_mbps &&
           !inquiry->link->memory.rate_is_accepted &&
           BECAUSE(inquiry, "running at %g Gb/s, while most ports like it run at %g", gbps(rate_mbps),
                   gbps(expected->like_rate_mbps)) &&
           until_forgotten(inquiry);
}

static bool is_narrow(struct inquiry *inquiry)
{
    enum { OMNI_PATH_LANES = 4 };
    const struct link *link = inquiry->link;
    unsigned lanes = link->status.lanes;
    if (!lanes || link->memory.rate_is_accepted)
        return false;
    /* sysfs shows two or three lanes of an HFI as one. --expect-rate can allow fewer than four. */
    if (link->technology == TECHNOLOGY_OMNI_PATH)
        return lanes < OMNI_PATH_LANES && !inquiry->expected->rate_mbps &&
               BECAUSE(inquiry, "running at %ux%s, not 4x", lanes, lanes == 1 ? ", 2x or 3x" : "") &&
               until_forgotten(inquiry);
    const struct link_setup *far = inquiry->expected->far_setup;
    unsigned widest = link_widest(link->setup.widths & (far ? far->widths : UINT16_MAX));
    if (far && !inquiry->expected->rate_mbps)
        return lanes < widest &&
               BECAUSE(inquiry, "running at %ux, though both ends allow %ux", lanes, widest) &&
               until_forgotten(inquiry);
    return lanes == 1 && widest > 1 && BECAUSE(inquiry, "running at 1x, with %ux enabled", widest) &&
           until_forgotten(inquiry);
}

static bool has_a_slow_pcie_link(struct inquiry *inquiry)
{
    return inquiry->expected->pcie_fault &&
           BECAUSE(inquiry, "%s; if that is meant, run fabric-snmpd forget %s", inquiry->expected->pcie_fault,
                   inquiry->expected->name);
}

static bool has_a_module_in_alarm(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    uint32_t most;
    return inquiry->expected->module_alarm && link->alarms & ~link->memory.accepted_alarms &&
           get_threshold(inquiry, THRESHOLD_MODULE_ALARMS, &most) &&
           (uint32_t)__builtin_popcount(link->alarms) > most &&
           BECAUSE(inquiry, "its module's %s", inquiry->expected->module_alarm);
}

static bool has_poor_signal(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    uint32_t least;
    return link->quality && get_threshold(inquiry, THRESHOLD_LINK_QUALITY, &least) && link->quality < least &&
           link->quality < (link->memory.accepted_quality ?: UINT8_MAX) &&
           inquiry->now_ms < totals_sampling(&link->totals).expires_ms &&
           BECAUSE(inquiry, "link quality is %u of 5", link->quality);
}

/* Appends the first of these watches that is past its threshold to the reason. */
static bool name_excess(struct inquiry *inquiry, enum watch end, const char *separator)
{
    for (enum watch watch = 0; watch < end && inquiry->link->history.first; watch++) {
        const struct watch_traits *traits = &watch_traits[watch];
        uint64_t count = history_count(&inquiry->link->history, watch, inquiry->now_ms);
        uint32_t most;
        bool is_judged = traits->counter != PORT_LINK_DOWNED || !inquiry->expected->may_be_down;
        if (is_judged && get_threshold(inquiry, traits->threshold, &most) && count > most) {
            TEXT_APPEND(inquiry->verdict.reason, "%s%" PRIu64 " %s in the last %s", separator, count,
                        count == 1 ? traits->one : traits->many, history_window_name(traits));
            return true;
        }
    }
    return false;
}

static bool has_too_many_events(struct inquiry *inquiry)
{
    return name_excess(inquiry, WATCH_COUNT, "");
}

static bool has_a_vital_counter_full(struct inquiry *inquiry, bool was_seen_to_fill)
{
    const struct link *link = inquiry->link;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        const struct watch_traits *traits = &watch_traits[watch];
        bool is_full = was_seen_to_fill ? history_has_filled(&link->history, watch)
                                        : totals_is_full(&link->totals, traits->counter);
        if (!traits->is_vital || !is_full || link->technology == traits->not_on ||
            !get_threshold(inquiry, traits->threshold, &(uint32_t){0}))
            continue;
        char advice[MESSAGE_SIZE];
        inquiry->expected->advise_clearing(inquiry->expected->owner, traits->counter, advice, sizeof advice);
        return BECAUSE(inquiry, "%s %s; %s", port_counter_traits[traits->counter].name,
                       was_seen_to_fill ? "filled up while the link was up" : "is full", advice);
    }
    return false;
}

static bool errors_have_filled_a_counter(struct inquiry *inquiry)
{
    return has_a_vital_counter_full(inquiry, true);
}

static bool needs_a_full_counter(struct inquiry *inquiry)
{
    return !inquiry->expected->is_on_a_switch && has_a_vital_counter_full(inquiry, false);
}

static bool counters_are_stale(struct inquiry *inquiry)
{
    return inquiry->expected->has_counters &&
           inquiry->now_ms >= totals_sampling(&inquiry->link->totals).expires_ms &&
           BECAUSE(inquiry, "no fresh data: its counters cannot be read");
}

static uint32_t lane_mbps(const struct link_setup *setup)
{
    return setup->widths ? setup->admin_speed_mbps / link_widest(setup->widths) : 0;
}

/* A lower speed than both ends allow may be the cable's, so it is only named. */
static void name_lower_speed(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    const struct link_setup *far = inquiry->expected->far_setup;
    uint32_t allowed_mbps = far ? MIN(lane_mbps(&link->setup), lane_mbps(far)) * link->status.lanes : 0;
    if (link->status.rate_mbps && link->status.rate_mbps < allowed_mbps)
        TEXT_APPEND(inquiry->verdict.reason, "; both ends allow %g Gb/s", gbps(allowed_mbps));
}

static bool is_well(struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    char full[MESSAGE_SIZE / 2];
    totals_list_full(&inquiry->link->totals, full, sizeof full);
    TEXT_COPY(inquiry->verdict.reason, "active");
    if (rate_mbps)
        TEXT_APPEND(inquiry->verdict.reason, " at %g Gb/s", gbps(rate_mbps));
    name_lower_speed(inquiry);
    if (inquiry->expected->remark)
        TEXT_APPEND(inquiry->verdict.reason, "; %s", inquiry->expected->remark);
    if (*full)
        TEXT_APPEND(inquiry->verdict.reason, "; full: %s", full);
    return true;
}

/* The first rule that applies writes the reason. What is known to be bad comes before what is not known. */
static const struct rule {
    enum health health;
    bool (*applies)(struct inquiry *inquiry);
} rules[] = {
    {HEALTH_MISSING, has_vanished},
    {HEALTH_DOWN, was_down_when_last_read},
    {HEALTH_UNUSED, is_excused},
    {HEALTH_UNKNOWN, may_yet_come_up},
    {HEALTH_UNKNOWN, state_is_stale},
    {HEALTH_UNUSED, is_spare},
    {HEALTH_DOWN, has_no_subnet_manager},
    {HEALTH_UNUSED, is_unused},
    {HEALTH_DOWN, is_inactive},
    {HEALTH_DEGRADED, has_a_dead_member},
    {HEALTH_DEGRADED, is_slow},
    {HEALTH_DEGRADED, is_slower_than_its_like},
    {HEALTH_DEGRADED, is_narrow},
    {HEALTH_DEGRADED, has_poor_signal},
    {HEALTH_DEGRADED, errors_have_filled_a_counter},
    {HEALTH_DEGRADED, has_too_many_events},
    {HEALTH_DEGRADED, has_a_module_in_alarm},
    {HEALTH_DEGRADED, has_a_slow_pcie_link},
    {HEALTH_UNKNOWN, counters_are_stale},
    {HEALTH_UNKNOWN, needs_a_full_counter},
    {HEALTH_OK, is_well},
};

/* It goes before any advice. */
static void name_far_end(struct verdict *verdict, const char *far_end)
{
    const struct verdict plain = *verdict;
    int length = (int)strcspn(plain.reason, ";");
    TEXT_FORMAT(verdict->reason, "%.*s, to %s%s", length, plain.reason, far_end, plain.reason + length);
}

struct verdict health_judge(const struct link *link, const struct expectation *expected, int64_t now_ms)
{
    struct inquiry inquiry = {.link = link, .expected = expected, .now_ms = now_ms};
    const struct rule *rule = rules;
    while ((expected->is_settling && rule->health == HEALTH_DEGRADED) || !rule->applies(&inquiry))
        rule++;
    inquiry.verdict.health = rule->health;
    /* A fault of the card's is none of the cable's. */
    if (rule->health >= HEALTH_DEGRADED && expected->far_end && rule->applies != has_a_slow_pcie_link &&
        rule->applies != has_vanished)
        name_far_end(&inquiry.verdict, expected->far_end);
    /* A flapping link says so in each of its phases, which lets a monitoring system see one problem. */
    if ((rule->health == HEALTH_DEGRADED || rule->health == HEALTH_DOWN) &&
        rule->applies != has_too_many_events)
        name_excess(&inquiry, WATCH_DAILY_LINK_DOWNS + 1, "; ");
    return inquiry.verdict;
}
