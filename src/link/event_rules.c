#include "event_rules.h"

#include "fabric-snmpd/util/clock.h"

/* A link that was out by itself has been repaired once it has run clean for this long. */
#define TRIAL_MS (15 * MINUTE_MS)

/* False if that watch is not judged on this link. */
static bool get_most(const struct link *link, const struct expectation *expected, enum watch watch,
                     uint32_t *most)
{
    const struct watch_traits *traits = &watch_traits[watch];
    return link->technology != traits->not_on &&
           !(expected->is_on_a_switch && traits->counter == PORT_LINK_DOWNED) &&
           thresholds_get(expected->thresholds, traits->threshold, most);
}

static bool can_fill(enum watch watch)
{
    return watch_traits[watch].counter && watch_traits[watch].counter != PORT_LINK_DOWNED;
}

static enum watch first_watch(unsigned watches)
{
    return (enum watch)MIN(__builtin_ctz(watches | 1U << WATCH_COUNT), WATCH_COUNT - 1);
}

static void renew_filled(struct link *link, unsigned watches, int64_t now_ms)
{
    open_findings_renew(&link->open, (struct excess){CAUSE_COUNTER_FILLED, now_ms, 0}, now_ms)->watches |=
        (uint16_t)watches;
}

static void review_watch(struct link *link, const struct expectation *expected, enum watch watch,
                         int64_t now_ms)
{
    const struct watch_traits *traits = &watch_traits[watch];
    uint64_t count = history_count(&link->history, watch, now_ms);
    uint32_t most;
    if (!count || !get_most(link, expected, watch, &most))
        return;
    /* A link on trial may have its share of the threshold. Its own outage is no fault. */
    if (link->is_on_trial && can_fill(watch) &&
        history_count_since(&link->history, watch, link->oper_changed_ms) >
            (uint64_t)(most * MIN(TRIAL_MS, traits->window_ms) / traits->window_ms))
        link->is_on_trial = false;
    if (count <= most)
        return;
    struct excess excess = {traits->cause, history_passed_ms(&link->history, watch, most), traits->window_ms};
    struct open_finding *finding = open_findings_renew(&link->open, excess, now_ms);
    if (!finding->watches || traits->window_ms > watch_traits[first_watch(finding->watches)].window_ms) {
        finding->watches = (uint16_t)(1U << watch);
        finding->count = 0;
    }
    if (finding->watches == 1U << watch)
        finding->count = (uint32_t)MIN(MAX(count, finding->count), UINT32_MAX);
    if (can_fill(watch) && totals_is_full(&link->totals, traits->counter))
        renew_filled(link, 1U << watch, now_ms);
}

/* A bit for each of these watches whose counter is full. */
static unsigned still_full(const struct link *link, unsigned watches)
{
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
        if (watches >> watch & 1 && !totals_is_full(&link->totals, watch_traits[watch].counter))
            watches &= ~(1U << watch);
    return watches;
}

/* Whether the limits that hold now would have opened it. */
static bool is_past_limits(const struct link *link, const struct expectation *expected,
                           const struct open_finding *finding)
{
    uint32_t most;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
        if (finding->watches >> watch & 1 && get_most(link, expected, watch, &most) &&
            (finding->cause == CAUSE_COUNTER_FILLED || finding->count > most))
            return true;
    return !finding->watches;
}

/* A full counter is no evidence that its events have ended. A node sees its link-downs in its state too. */
static bool is_unobservable(const struct link *link, const struct open_finding *finding)
{
    enum watch watch = first_watch(finding->watches);
    return finding->watches && (watch == WATCH_FLAPS || watch == WATCH_DAILY_FLAPS
                                    ? totals_is_full(&link->totals, PORT_LINK_DOWNED)
                                    : can_fill(watch) && still_full(link, finding->watches));
}

/* An outage is what a flapping link does, so once flapping has returned it proves no repair. */
static void end_repaired(struct link *link)
{
    FOR_EACH_OPEN (finding, &link->open) {
        if (finding->phase != PHASE_EVENTS || !finding->watches ||
            (finding->cause == CAUSE_FLAPPING && finding->has_returned) || is_unobservable(link, finding))
            continue;
        history_forget(&link->history, CAUSE_BIT(finding->cause));
        open_finding_end(finding);
    }
}

void event_rules_review(struct link *link, const struct expectation *expected, int64_t now_ms)
{
    for (enum watch watch = 0; watch < WATCH_COUNT && link->history.first; watch++)
        review_watch(link, expected, watch, now_ms);
    cause_set allowed = 0;
    FOR_EACH_OPEN (finding, &link->open)
        if (finding->phase == PHASE_EVENTS && !is_past_limits(link, expected, finding))
            allowed |= CAUSE_BIT(finding->cause);
    if (allowed)
        open_findings_drop(&link->open, allowed);
    const struct open_finding *filled = open_findings_find(&link->open, CAUSE_COUNTER_FILLED);
    if (filled && still_full(link, filled->watches))
        renew_filled(link, 0, now_ms);
    FOR_EACH_OPEN (finding, &link->open)
        if (finding->phase == PHASE_EVENTS && is_unobservable(link, finding))
            open_findings_renew(&link->open, (struct excess){finding->cause, now_ms, 0}, now_ms);

    if (!link->is_on_trial || link->totals.events.read_ms - link->oper_changed_ms < TRIAL_MS)
        return;
    link->is_on_trial = false;
    int64_t out_since_ms = link->oper_changed_ms - link->absence_ms;
    if (expected->siblings_changed_ms < out_since_ms - MINUTE_MS && !event_rules_find_blind(link, expected))
        end_repaired(link);
}

/* The first watch with the cause that is past its threshold now gives the words. */
static struct finding describe_watched(const struct link *link, const struct expectation *expected,
                                       const struct open_finding *open, int64_t now_ms)
{
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        uint32_t most;
        uint64_t count =
            watch_traits[watch].cause == open->cause ? history_count(&link->history, watch, now_ms) : 0;
        if (count && get_most(link, expected, watch, &most) && count > most)
            return FINDING(TOO_MANY_EVENTS, .cause = open->cause, .numbers = {count, watch});
    }
    enum watch watch = first_watch(open->watches);
    uint64_t back_ms = (uint64_t)(MAX(now_ms - open->since_ms, 0) + watch_traits[watch].window_ms);
    return FINDING(HAD_TOO_MANY_EVENTS, .cause = open->cause,
                   .numbers = {open->count, watch, back_ms, open->left_ms});
}

static struct finding describe(const struct link *link, const struct expectation *expected,
                               const struct open_finding *open, int64_t now_ms)
{
    if (!open->watches)
        return finding_complete((struct finding){finding_kind_of(open->cause), open->cause,
                                                 .numbers = {open->count, [3] = open->left_ms}});
    if (open->cause != CAUSE_COUNTER_FILLED)
        return describe_watched(link, expected, open, now_ms);
    unsigned full = still_full(link, open->watches);
    enum port_counter counter = watch_traits[first_watch(full ?: open->watches)].counter;
    return full ? FINDING(COUNTER_FILLED, .numbers = {counter})
                : FINDING(COUNTER_HAD_FILLED, .numbers = {counter, [3] = open->left_ms});
}

void event_rules_add(const struct link *link, const struct expectation *expected, int64_t now_ms,
                     struct verdict *verdict)
{
    /* In the order of their causes, which does not change while they last. */
    for (unsigned after = 0;;) {
        const struct open_finding *next = NULL;
        FOR_EACH_OPEN (open, &link->open)
            if (open->phase == PHASE_EVENTS && open->cause > after && (!next || open->cause < next->cause))
                next = open;
        if (!next)
            return;
        verdict_add(verdict, describe(link, expected, next, now_ms));
        after = next->cause;
    }
}

enum port_counter event_rules_find_blind(const struct link *link, const struct expectation *expected)
{
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
        if (watch_traits[watch].is_vital && totals_is_full(&link->totals, watch_traits[watch].counter) &&
            get_most(link, expected, watch, &(uint32_t){0}))
            return watch_traits[watch].counter;
    return PORT_NO_COUNTER;
}

enum port_counter event_rules_find_full(const struct link *link)
{
    if (!totals_has_full(&link->totals))
        return PORT_NO_COUNTER;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
        if (watch_traits[watch].counter && totals_is_full(&link->totals, watch_traits[watch].counter))
            return watch_traits[watch].counter;
    return totals_is_full(&link->totals, PORT_XMIT_DISCARDS) ? PORT_XMIT_DISCARDS : PORT_NO_COUNTER;
}
