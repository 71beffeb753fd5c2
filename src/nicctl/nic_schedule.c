#include "nic_schedule.h"

/* What seldom changes is read every so many intervals, and whenever the statistics show that it has. */
enum { CARDS_PERIOD = 20, CARDS_PERIOD_WITH_NONE = 4, LIFS_PERIOD = 4 };

/* However quiet a card seems, it is asked this often: no sign shows a module's temperature, or a new name. */
enum { QUIET_PORTS_PERIOD = 4, QUIET_LIFS_PERIOD = 12 };

bool nic_schedule_has_cards(const struct nic_schedule *schedule)
{
    for (size_t i = 0; i < schedule->inventory->card_count; i++)
        if (!schedule->inventory->cards[i].missing_since_ms)
            return true;
    return false;
}

size_t nic_schedule_host_jobs(const struct nic_schedule *schedule)
{
    if (!nic_schedule_has_cards(schedule))
        return SHOW_CARDS + 1;
    for (size_t i = 0; i < schedule->inventory->port_count; i++)
        if (schedule->inventory->ports[i].number > 1 && !schedule->inventory->ports[i].member.gone_since_ms)
            return SHOW_DEVICES + 1;
    return SHOW_DEVICES;
}

int64_t nic_schedule_period_ms(const struct nic_schedule *schedule, enum command command)
{
    int64_t cards_period = nic_schedule_has_cards(schedule) ? CARDS_PERIOD : CARDS_PERIOD_WITH_NONE;
    int64_t intervals = command == SHOW_CARDS                             ? cards_period
                        : command == SHOW_LIFS || command == SHOW_DEVICES ? LIFS_PERIOD
                                                                          : 1;
    return intervals * schedule->interval_ms;
}

static int64_t due_ms(const struct job *job)
{
    return MAX(job->due_ms, job->backoff.retry_ms);
}

static struct turn host_turn(struct nic_schedule *schedule, enum command first, int64_t now_ms)
{
    for (enum command command = first; command < nic_schedule_host_jobs(schedule); command++)
        if (due_ms(&schedule->jobs[command]) <= now_ms)
            return (struct turn){&schedule->jobs[command], command, NULL};
    return (struct turn){0};
}

struct turn nic_schedule_due_on(struct card *card, enum command command, int64_t now_ms)
{
    struct job *job = command == SHOW_PORTS ? &card->jobs.ports : &card->jobs.lifs;
    return !card->missing_since_ms && due_ms(job) <= now_ms ? (struct turn){job, command, card}
                                                            : (struct turn){0};
}

/* The one that has waited longest. */
static struct turn card_turn(struct inventory *inventory, int64_t now_ms)
{
    struct turn next = {0};
    for (size_t i = 0; i < inventory->card_count; i++) {
        for (enum command command = SHOW_PORTS; command <= SHOW_LIFS; command++) {
            struct turn turn = nic_schedule_due_on(&inventory->cards[i], command, now_ms);
            if (turn.job && (!next.job || due_ms(turn.job) < due_ms(next.job)))
                next = turn;
        }
    }
    return next;
}

struct turn nic_schedule_next(struct nic_schedule *schedule, int64_t now_ms)
{
    struct turn turn = host_turn(schedule, schedule->next_command, now_ms);
    if (!turn.job)
        turn = card_turn(schedule->inventory, now_ms);
    if (!turn.job)
        turn = host_turn(schedule, SHOW_CARDS, now_ms);
    if (!turn.job)
        schedule->next_command = SHOW_CARDS;
    return turn;
}

static void end_turn(struct nic_schedule *schedule, struct turn turn, int64_t next_due_ms)
{
    turn.job->due_ms = next_due_ms;
    schedule->next_command = turn.card ? SHOW_CARDS : turn.command + 1;
}

int64_t nic_schedule_skip(struct nic_schedule *schedule, struct turn turn, uint64_t sign, int64_t now_ms)
{
    struct job *job = turn.job;
    if (sign == NO_SIGN || sign != job->sign)
        job->same_runs = 0;
    job->sign = sign;
    /* nicctl may lag behind the netdev, and a count of link-downs is believed only after some readings. */
    bool are_ports = turn.command == SHOW_PORTS;
    unsigned runs_needed = are_ports ? READINGS_FOR_PROOF : 1;
    int64_t longest_ms = (are_ports ? QUIET_PORTS_PERIOD : QUIET_LIFS_PERIOD) * schedule->interval_ms;
    if (job->same_runs < runs_needed || now_ms >= job->ran_ms + longest_ms)
        return 0;
    job->due_ms = clock_last_tick(schedule->start_ms, schedule->interval_ms, now_ms) +
                  nic_schedule_period_ms(schedule, turn.command);
    return now_ms + job->lifetime_ms;
}

/* When one command works again, those that failed with it probably do too. */
static void forgive(struct nic_schedule *schedule, const struct card *recovered)
{
    for (size_t i = 0; i < COUNT_OF(schedule->jobs) && !recovered; i++)
        schedule->jobs[i].backoff.retry_ms = 0;
    for (size_t i = 0; i < schedule->inventory->card_count; i++) {
        struct card *card = &schedule->inventory->cards[i];
        if (!recovered || card == recovered)
            card->jobs.ports.backoff.retry_ms = card->jobs.lifs.backoff.retry_ms = 0;
    }
}

void nic_schedule_succeed(struct nic_schedule *schedule, struct turn turn, int64_t started_ms,
                          int64_t ended_ms, bool is_doubtful)
{
    if (turn.job->backoff.delay_ms)
        forgive(schedule, turn.card);
    backoff_reset(&turn.job->backoff);
    int64_t period_ms = is_doubtful ? CARDS_PERIOD_WITH_NONE * schedule->interval_ms
                                    : nic_schedule_period_ms(schedule, turn.command);
    turn.job->same_runs++;
    turn.job->ran_ms = clock_last_tick(schedule->start_ms, schedule->interval_ms, started_ms);
    turn.job->lifetime_ms = nic_schedule_expiry(schedule, turn, started_ms, ended_ms) - ended_ms;
    end_turn(schedule, turn, turn.job->ran_ms + period_ms);
}

/* The wait counts from the end of the run, so that a hang is not followed straight by another. */
void nic_schedule_fail(struct nic_schedule *schedule, struct turn turn, int64_t ended_ms)
{
    int64_t interval_ms = schedule->interval_ms;
    backoff_fail(&turn.job->backoff, clock_last_tick(schedule->start_ms, interval_ms, ended_ms), interval_ms,
                 MAX(interval_ms, NICCTL_LONGEST_BACKOFF_MS));
    turn.job->same_runs = 0;
    end_turn(schedule, turn, 0);
}

int64_t nic_schedule_expiry(const struct nic_schedule *schedule, struct turn turn, int64_t started_ms,
                            int64_t ended_ms)
{
    /* A card stays fresh through its statistics. */
    int64_t period_ms =
        turn.command == SHOW_CARDS ? schedule->interval_ms : nic_schedule_period_ms(schedule, turn.command);
    if (turn.card)
        period_ms = MAX(period_ms, 3 * (int64_t)schedule->inventory->card_count * (ended_ms - started_ms));
    return clock_expiry(ended_ms, period_ms, NICCTL_DEADLINE_MS);
}
