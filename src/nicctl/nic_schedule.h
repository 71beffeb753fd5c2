/* Which of the nic collector's commands runs when. The time is passed in. */
#pragma once

#include "command_list.h"
#include "inventory.h"

/* The caller sets the first three. Each card holds its own jobs. */
struct nic_schedule {
    struct inventory *inventory;
    int64_t start_ms, interval_ms;
    struct job jobs[SHOW_PORTS]; /* the commands about all cards */
    enum command next_command;   /* of those, in the present pass */
};

struct turn {
    struct job *job; /* NULL for no turn */
    enum command command;
    struct card *card; /* NULL for a command about all cards */
};

bool nic_schedule_has_cards(const struct nic_schedule *schedule);

/* The commands about all cards that are in use, which come first: without a card there are no statistics. */
size_t nic_schedule_host_jobs(const struct nic_schedule *schedule);

int64_t nic_schedule_period_ms(const struct nic_schedule *schedule, enum command command);

/*
 * The turn that is due, if any. The statistics get theirs between any two cards, so hung cards cannot starve
 * them, nor they the cards.
 */
struct turn nic_schedule_next(struct nic_schedule *schedule, int64_t now_ms);

/* The turn of SHOW_PORTS or SHOW_LIFS for a card, if it is due. */
struct turn nic_schedule_due_on(struct card *card, enum command command, int64_t now_ms);

/*
 * Takes the sign that was read just before such a turn. If that shows the run to be needless, the turn is
 * over, and the result is when the last run's output now goes stale. Otherwise it is 0.
 */
int64_t nic_schedule_skip(struct nic_schedule *schedule, struct turn turn, uint64_t sign, int64_t now_ms);

/* `is_doubtful`: the list of cards may be incomplete, and so is soon asked for again. */
void nic_schedule_succeed(struct nic_schedule *schedule, struct turn turn, int64_t started_ms,
                          int64_t ended_ms, bool is_doubtful);

void nic_schedule_fail(struct nic_schedule *schedule, struct turn turn, int64_t ended_ms);

/* When what a run gave goes stale. Where nicctl is too slow to get round the cards, that follows its pace. */
int64_t nic_schedule_expiry(const struct nic_schedule *schedule, struct turn turn, int64_t started_ms,
                            int64_t ended_ms);
