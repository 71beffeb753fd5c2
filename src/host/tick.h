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

static inline void tick_back_off(struct tick tick, struct backoff *backoff)
{
    backoff_fail(backoff, tick.scheduled_ms, tick.interval_ms, MINUTE_MS);
}
