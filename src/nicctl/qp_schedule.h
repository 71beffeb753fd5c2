/* Which cards' QPs are listed in a round, and how long the rounds may be. The time is passed in. */
#pragma once

#include "command_list.h"

#include "fabric-snmpd/mib/tables.h"

struct qp_target {
    char key[AMD_ID_SIZE], id[AMD_ID_SIZE];
    int64_t listed_ms; /* when it last gave its QPs; 0 if it never did */
    struct backoff backoff;
    struct fault fault;
};

/* The caller sets the first two. */
struct qp_round {
    int64_t due_ms, configured_interval_ms;
    int64_t busy_ms, wasted_ms; /* in runs that gave a listing, and in those that did not */
};

/* Healthy cards first, then the failing one that has waited longest. */
void qp_schedule_sort(struct qp_target *targets, size_t count);

/* Once this is false for a target in that order, the round is over. */
bool qp_schedule_may_run(const struct qp_round *round, const struct qp_target *target);

void qp_schedule_note_run(struct qp_round *round, struct qp_target *target, bool has_listed,
                          int64_t started_ms, int64_t ended_ms);

/* The configured interval, or a multiple of it in which the commands run for at most a tenth of the time. */
int64_t qp_schedule_interval_ms(const struct qp_round *round);
