/* The moment of one sweep. */
#pragma once

#include "fabric-snmpd/link/totals.h"
#include "fabric-snmpd/mib/collectors.h"
#include "fabric-snmpd/util/clock.h"

struct tick {
    int64_t scheduled_ms; /* on the fixed grid of the interval */
    int64_t interval_ms;
};

/* For something that has just been read. */
static inline struct sampling tick_sampling(struct tick tick)
{
    int64_t now_ms = clock_now_ms();
    return (struct sampling){now_ms, clock_expiry(now_ms, tick.interval_ms, SWEEP_DEADLINE_MS)};
}

/* Each try of a source that has never answered may log a kernel error, so they soon become rare. */
static inline void tick_back_off_from(struct tick tick, struct backoff *backoff, bool has_answered)
{
    backoff_fail(backoff, tick.scheduled_ms, tick.interval_ms, has_answered ? MINUTE_MS : DAY_MS);
}

static inline void tick_back_off(struct tick tick, struct backoff *backoff)
{
    tick_back_off_from(tick, backoff, true);
}
