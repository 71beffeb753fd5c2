#include "qp_schedule.h"

#include <stdlib.h>

enum { DUTY_DIVISOR = 10 };

static int compare_urgency(const void *a, const void *b)
{
    return compare_numbers((uint64_t)((const struct qp_target *)a)->backoff.retry_ms,
                           (uint64_t)((const struct qp_target *)b)->backoff.retry_ms);
}

void qp_schedule_sort(struct qp_target *targets, size_t count)
{
    qsort(targets, count, sizeof *targets, compare_urgency);
}

/* One hang a round leaves the healthy cards' samples fresh. Several would not. */
bool qp_schedule_may_run(const struct qp_round *round, const struct qp_target *target)
{
    return backoff_due(&target->backoff, round->due_ms) &&
           !(target->backoff.delay_ms && round->wasted_ms > NICCTL_DEADLINE_MS);
}

/* A failure has its own backoff, and must not stretch the other cards' interval. */
void qp_schedule_note_run(struct qp_round *round, struct qp_target *target, bool has_listed,
                          int64_t started_ms, int64_t ended_ms)
{
    int64_t interval_ms = round->configured_interval_ms;
    if (has_listed) {
        round->busy_ms += ended_ms - started_ms;
        target->listed_ms = ended_ms;
        backoff_reset(&target->backoff);
        return;
    }
    round->wasted_ms += ended_ms - started_ms;
    /* The wait counts from the end of the run, so that a hang is not followed straight by another. */
    backoff_fail(&target->backoff, clock_last_tick(round->due_ms, interval_ms, ended_ms), interval_ms,
                 NICCTL_LONGEST_BACKOFF_MS);
}

int64_t qp_schedule_interval_ms(const struct qp_round *round)
{
    return MAX(1, howmany(DUTY_DIVISOR * round->busy_ms, round->configured_interval_ms)) *
           round->configured_interval_ms;
}
