/* Time, always in milliseconds since boot, and when to ask a source next. */
#pragma once

#include "fabric-snmpd/util/base.h"

#define SECOND_MS INT64_C(1000)
#define MINUTE_MS (60 * SECOND_MS)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)
#define NEVER_MS INT64_MAX

int64_t clock_now_ms(void);

/* The wall clock, which may jump. It serves only to carry an age across a reboot. */
uint32_t clock_unix_s(void);

/* What to add to a time since boot to get one since 1970. It changes only when the wall clock is set. */
int64_t clock_boot_unix_ms(void);

/* The time by both clocks. */
struct moment {
    int64_t now_ms, boot_unix_ms;
};

static inline struct moment moment_now(void)
{
    return (struct moment){clock_now_ms(), clock_boot_unix_ms()};
}

void clock_sleep_until(int64_t time_ms);

/* The wait until `time_ms`, as poll() takes it. */
int clock_timeout_ms(int64_t time_ms);

/* The first of start + n * interval after now. A late run skips ticks and never shifts them. */
int64_t clock_next_tick(int64_t start_ms, int64_t interval_ms, int64_t now_ms);

/* The last of start + n * interval that is not after now. */
int64_t clock_last_tick(int64_t start_ms, int64_t interval_ms, int64_t now_ms);

/* When a sample goes stale: after three intervals and its source's deadline. */
int64_t clock_expiry(int64_t sampled_ms, int64_t interval_ms, int64_t deadline_ms);

/* Halves how often a failing source is asked. All zeros is a source in good standing. */
struct backoff {
    int64_t retry_ms;
    int64_t delay_ms;
};

/* Notes a failure of the attempt that was scheduled for `tick_ms`. */
void backoff_fail(struct backoff *backoff, int64_t tick_ms, int64_t interval_ms, int64_t longest_ms);

static inline bool backoff_due(const struct backoff *backoff, int64_t tick_ms)
{
    return tick_ms >= backoff->retry_ms;
}

static inline void backoff_reset(struct backoff *backoff)
{
    *backoff = (struct backoff){0};
}

/* Lets a burst of things happen, and then one in each period. All zeros is a whole allowance. */
struct allowance {
    int64_t whole_ms; /* when it will be whole again */
};

struct allowance_rate {
    int64_t burst, period_ms;
};

static inline bool allowance_has_room(const struct allowance *allowance, struct allowance_rate rate,
                                      int64_t now_ms)
{
    return allowance->whole_ms <= now_ms + (rate.burst - 1) * rate.period_ms;
}

static inline void allowance_spend(struct allowance *allowance, struct allowance_rate rate, int64_t now_ms)
{
    allowance->whole_ms = MAX(allowance->whole_ms, now_ms) + rate.period_ms;
}
