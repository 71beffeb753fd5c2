#include "fabric-snmpd/link/health.h"

#include "fabric-snmpd/util/clock.h"

#include <inttypes.h>

#define SUBNET_MANAGER_WAIT_MS MINUTE_MS
enum { LOWEST_GOOD_LINK_QUALITY = 4 };

struct rule;

struct inquiry {
    const struct link *link;
    const struct rule *rule;
    const struct expectation *expected;
    int64_t now_ms;
    struct verdict verdict;
};

struct rule {
    enum health health;
    bool (*applies)(struct inquiry *inquiry); /* and if so, writes the reason */
    enum watch watch;                         /* the rest is for too_many */
    uint64_t most;
    const char *events;
};

#define BECAUSE(inquiry, ...) (TEXT_FORMAT((inquiry)->verdict.reason, __VA_ARGS__), true)

static double gbps(uint32_t mbps)
{
    return mbps / 1000.0;
}

static bool has_vanished(struct inquiry *inquiry)
{
    return inquiry->link->missing_since_ms && BECAUSE(inquiry, "the device has vanished");
}

static bool state_is_stale(struct inquiry *inquiry)
{
    return inquiry->now_ms >= inquiry->link->status_expires_ms &&
           BECAUSE(inquiry, "no fresh data: its state cannot be read");
}

static bool has_no_subnet_manager(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    return link->waiting_since_ms && inquiry->now_ms - link->waiting_since_ms > SUBNET_MANAGER_WAIT_MS &&
           BECAUSE(inquiry, "in %s for over 60 s: no subnet manager has %s it",
                   link->status.state == LINK_ARMED ? "Armed" : "Initialize",
                   link->status.state == LINK_ARMED ? "activated" : "reached");
}

static bool is_unused(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    if (inquiry->expected->rate_mbps || link->was_active)
        return false;
    if (link->waiting_since_ms)
        return BECAUSE(inquiry, "waiting for a subnet manager");
    return !link->had_link && BECAUSE(inquiry, "no link since boot");
}

static bool is_inactive(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    if (link->status.state == LINK_ACTIVE)
        return false;
    if (link->waiting_since_ms)
        return BECAUSE(inquiry, "link is up, but waiting for a subnet manager");
    if (link->status.physical_state == PHYSICAL_DISABLED)
        return BECAUSE(inquiry, "link is down: the port is disabled");
    if (!link->had_link)
        return BECAUSE(inquiry, "link is down, expected %g Gb/s", gbps(inquiry->expected->rate_mbps));
    return BECAUSE(inquiry, "link is down");
}

static bool is_slow(struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    uint32_t wanted_mbps = inquiry->expected->rate_mbps ?: inquiry->link->best_rate_mbps;
    return rate_mbps && rate_mbps < wanted_mbps &&
           BECAUSE(inquiry, "running at %g Gb/s, %s %g", gbps(rate_mbps),
                   inquiry->expected->rate_mbps ? "expected" : "was", gbps(wanted_mbps));
}

static bool is_narrow(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    if (link->status.lanes != 1)
        return false;
    /* Every HFI has four lanes, and sysfs shows two or three as one. --expect-rate can allow fewer. */
    if (link->technology == TECHNOLOGY_OMNI_PATH)
        return !inquiry->expected->rate_mbps && BECAUSE(inquiry, "running at 1x, 2x or 3x, not 4x");
    return link->setup.enabled_lanes > 1 &&
           BECAUSE(inquiry, "running at 1x, with %ux enabled", link->setup.enabled_lanes);
}

static bool has_poor_signal(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    return link->quality && link->quality < LOWEST_GOOD_LINK_QUALITY &&
           inquiry->now_ms < totals_sampling(&link->totals).expires_ms &&
           BECAUSE(inquiry, "link quality is %u of 5", link->quality);
}

static bool too_many(struct inquiry *inquiry)
{
    const struct rule *rule = inquiry->rule;
    uint64_t count = history_count(&inquiry->link->history, rule->watch, inquiry->now_ms);
    return count > rule->most &&
           BECAUSE(inquiry, "%" PRIu64 " %s%s in the last %s", count, rule->events, count == 1 ? "" : "s",
                   watch_traits[rule->watch].window_ms == HOUR_MS ? "hour" : "10 minutes");
}

static bool counters_are_stale(struct inquiry *inquiry)
{
    return inquiry->expected->has_counters &&
           inquiry->now_ms >= totals_sampling(&inquiry->link->totals).expires_ms &&
           BECAUSE(inquiry, "no fresh data: its counters cannot be read");
}

static bool needs_a_full_counter(struct inquiry *inquiry)
{
    const struct link *link = inquiry->link;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        enum port_counter counter = watch_traits[watch].counter;
        if (link->technology == watch_traits[watch].not_on || !totals_is_full(&link->totals, counter))
            continue;
        char advice[MESSAGE_SIZE];
        inquiry->expected->advise_clearing(inquiry->expected->owner, counter, advice, sizeof advice);
        return BECAUSE(inquiry, "%s is full; %s", port_counter_traits[counter].name, advice);
    }
    return false;
}

static bool is_well(struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->link->status.rate_mbps;
    return rate_mbps ? BECAUSE(inquiry, "active at %g Gb/s", gbps(rate_mbps)) : BECAUSE(inquiry, "active");
}

/* The first rule that applies decides. What is known to be bad comes before what is not known. */
static const struct rule rules[] = {
    {HEALTH_MISSING, .applies = has_vanished},
    {HEALTH_UNKNOWN, .applies = state_is_stale},
    {HEALTH_DOWN, .applies = has_no_subnet_manager},
    {HEALTH_UNUSED, .applies = is_unused},
    {HEALTH_DOWN, .applies = is_inactive},
    {HEALTH_DEGRADED, .applies = is_slow},
    {HEALTH_DEGRADED, .applies = is_narrow},
    {HEALTH_DEGRADED, .applies = has_poor_signal},
    {HEALTH_DEGRADED, too_many, WATCH_LINK_DOWNS, 2, "link-down"},
    {HEALTH_DEGRADED, too_many, WATCH_SYMBOL_ERRORS, 120, "symbol error"},
    {HEALTH_DEGRADED, too_many, WATCH_OVERRUNS, 0, "buffer overrun"},
    {HEALTH_DEGRADED, too_many, WATCH_INTEGRITY_ERRORS, 0, "link integrity error"},
    {HEALTH_DEGRADED, too_many, WATCH_UNCORRECTABLE, 0, "uncorrectable error"},
    {HEALTH_DEGRADED, too_many, WATCH_FEC_UNCORRECTABLE, 0, "uncorrectable FEC word"},
    {HEALTH_UNKNOWN, .applies = counters_are_stale},
    {HEALTH_UNKNOWN, .applies = needs_a_full_counter},
    {HEALTH_OK, .applies = is_well},
};

struct verdict health_judge(const struct link *link, const struct expectation *expected, int64_t now_ms)
{
    struct inquiry inquiry = {.link = link, .rule = rules, .expected = expected, .now_ms = now_ms};
    while (!inquiry.rule->applies(&inquiry))
        inquiry.rule++;
    inquiry.verdict.health = inquiry.rule->health;
    return inquiry.verdict;
}
