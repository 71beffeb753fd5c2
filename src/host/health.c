#include "health.h"

#include <inttypes.h>

#define SUBNET_MANAGER_WAIT_MS MINUTE_MS
enum { LOWEST_GOOD_LINK_QUALITY = 4 };

struct rule;

struct inquiry {
    const struct port *port;
    const struct rule *rule;
    uint32_t expected_mbps;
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
    return inquiry->port->missing_since_ms && BECAUSE(inquiry, "the device has vanished");
}

static bool state_is_stale(struct inquiry *inquiry)
{
    return inquiry->now_ms >= inquiry->port->link_expires_ms &&
           BECAUSE(inquiry, "no fresh data: its state cannot be read");
}

static bool has_no_subnet_manager(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    return port->waiting_since_ms && inquiry->now_ms - port->waiting_since_ms > SUBNET_MANAGER_WAIT_MS &&
           BECAUSE(inquiry, "in %s for over 60 s: no subnet manager has %s it",
                   port->link.state == LINK_ARMED ? "Armed" : "Initialize",
                   port->link.state == LINK_ARMED ? "activated" : "reached");
}

static bool is_unused(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    if (inquiry->expected_mbps || port->was_active)
        return false;
    if (port->waiting_since_ms)
        return BECAUSE(inquiry, "waiting for a subnet manager");
    return !port->had_link && BECAUSE(inquiry, "no link since boot");
}

static bool is_inactive(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    if (port->link.state == LINK_ACTIVE)
        return false;
    if (port->waiting_since_ms)
        return BECAUSE(inquiry, "link is up, but waiting for a subnet manager");
    if (port->link.physical_state == PHYSICAL_DISABLED)
        return BECAUSE(inquiry, "link is down: the port is disabled");
    if (!port->had_link)
        return BECAUSE(inquiry, "link is down, expected %g Gb/s", gbps(inquiry->expected_mbps));
    return BECAUSE(inquiry, "link is down");
}

static bool is_slow(struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->port->link.rate_mbps;
    uint32_t wanted_mbps = inquiry->expected_mbps ?: inquiry->port->best_rate_mbps;
    return rate_mbps && rate_mbps < wanted_mbps &&
           BECAUSE(inquiry, "running at %g Gb/s, %s %g", gbps(rate_mbps),
                   inquiry->expected_mbps ? "expected" : "was", gbps(wanted_mbps));
}

static bool is_narrow(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    if (port->link.lanes != 1)
        return false;
    /* Every HFI has four lanes, and sysfs shows two or three as one. --expect-rate can allow fewer. */
    if (port->site.technology == TECHNOLOGY_OMNI_PATH)
        return !inquiry->expected_mbps && BECAUSE(inquiry, "running at 1x, 2x or 3x, not 4x");
    return port->info.enabled_lanes > 1 &&
           BECAUSE(inquiry, "running at 1x, with %ux enabled", port->info.enabled_lanes);
}

static bool has_poor_signal(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    return port->link_quality && port->link_quality < LOWEST_GOOD_LINK_QUALITY &&
           inquiry->now_ms < port->wire.expires_ms &&
           BECAUSE(inquiry, "link quality is %u of 5", port->link_quality);
}

static bool too_many(struct inquiry *inquiry)
{
    const struct rule *rule = inquiry->rule;
    uint64_t count = port_recent(inquiry->port, rule->watch, inquiry->now_ms);
    return count > rule->most &&
           BECAUSE(inquiry, "%" PRIu64 " %s%s in the last %s", count, rule->events, count == 1 ? "" : "s",
                   port_watches[rule->watch].window_ms == HOUR_MS ? "hour" : "10 minutes");
}

static bool counters_are_stale(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    /* Some Ethernet drivers offer no counters of the wire, which is no fault. */
    bool has_counters = port->site.technology != TECHNOLOGY_ETHERNET || port->site.is_amd ||
                        port->wire.sampled_ms || fault_active(&port->session.counters_fault);
    return has_counters && inquiry->now_ms >= port->wire.expires_ms &&
           BECAUSE(inquiry, "no fresh data: its counters cannot be read");
}

static bool needs_a_full_counter(struct inquiry *inquiry)
{
    const struct port *port = inquiry->port;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        enum port_counter counter = port_watches[watch].counter;
        const char *name = port_counter_traits[counter].name;
        if (!port_is_watched(port, watch) || !port_is_full(port, counter))
            continue;
        if (port->site.technology == TECHNOLOGY_OMNI_PATH)
            return BECAUSE(inquiry, "%s is full; clear it with opapmaquery -o clearportstatus", name);
        return BECAUSE(inquiry,
                       "%s is full; clear it with perfquery -C %s -P %u -R %u %u 0x%x, or use "
                       "--clear-full-counters",
                       name, port->site.device, port->site.number, port->link.lid, port->site.number,
                       pma_clear_select(counter));
    }
    return false;
}

static bool is_well(struct inquiry *inquiry)
{
    uint32_t rate_mbps = inquiry->port->link.rate_mbps;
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

struct verdict health_judge(const struct port *port, uint32_t expected_mbps, int64_t now_ms)
{
    struct inquiry inquiry = {.port = port, .rule = rules, .expected_mbps = expected_mbps, .now_ms = now_ms};
    while (!inquiry.rule->applies(&inquiry))
        inquiry.rule++;
    inquiry.verdict.health = inquiry.rule->health;
    return inquiry.verdict;
}
