#include "fabric-snmpd/util/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

int64_t clock_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * SECOND_MS + now.tv_nsec / 1000000;
}

uint32_t clock_unix_s(void)
{
    return (uint32_t)time(NULL);
}

int64_t clock_boot_unix_ms(void)
{
    /* The two clocks are read a moment apart, which must not move a served time to and fro. */
    static int64_t boot_ms;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t measured_ms = now.tv_sec * SECOND_MS + now.tv_nsec / 1000000 - clock_now_ms();
    if (llabs(measured_ms - boot_ms) > 2 * SECOND_MS)
        boot_ms = measured_ms;
    return boot_ms;
}

void clock_sleep_until(int64_t time_ms)
{
    struct timespec until = {.tv_sec = time_ms / SECOND_MS, .tv_nsec = time_ms % SECOND_MS * 1000000};
    while (clock_nanosleep(CLOCK_BOOTTIME, TIMER_ABSTIME, &until, NULL) == EINTR)
        continue;
}

int clock_timeout_ms(int64_t time_ms)
{
    int64_t left_ms = time_ms - clock_now_ms();
    return (int)MAX(0, MIN(left_ms, DAY_MS));
}

int64_t clock_next_tick(int64_t start_ms, int64_t interval_ms, int64_t now_ms)
{
    return start_ms + ((now_ms - start_ms) / interval_ms + 1) * interval_ms;
}

int64_t clock_last_tick(int64_t start_ms, int64_t interval_ms, int64_t now_ms)
{
    return clock_next_tick(start_ms, interval_ms, now_ms) - interval_ms;
}

int64_t clock_expiry(int64_t sampled_ms, int64_t interval_ms, int64_t deadline_ms)
{
    return sampled_ms + 3 * interval_ms + deadline_ms;
}

void backoff_fail(struct backoff *backoff, int64_t tick_ms, int64_t interval_ms, int64_t longest_ms)
{
    backoff->delay_ms = MIN(2 * MAX(backoff->delay_ms, interval_ms), longest_ms);
    backoff->retry_ms = tick_ms + backoff->delay_ms;
}
