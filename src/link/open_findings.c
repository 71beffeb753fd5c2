#include "fabric-snmpd/link/open_findings.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>

void open_findings_free(struct open_findings *open)
{
    free(open->items);
    *open = (struct open_findings){0};
}

struct open_finding *open_findings_find(const struct open_findings *open, enum cause cause)
{
    FOR_EACH_OPEN (finding, open)
        if (finding->cause == cause)
            return finding;
    return NULL;
}

static struct open_finding *find_or_add(struct open_findings *open, enum cause cause, int64_t since_ms)
{
    struct open_finding *finding = open_findings_find(open, cause);
    if (finding)
        return finding;
    open->items = array_resize(open->items, open->count + 1U, sizeof *open->items);
    open->items[open->count] = (struct open_finding){since_ms, .cause = (uint8_t)cause};
    return &open->items[open->count++];
}

void open_findings_put(struct open_findings *open, const struct open_finding *finding)
{
    if (open->count < MOST_FINDINGS / 2 && cause_name(finding->cause) && finding->phase <= PHASE_ENDED)
        *find_or_add(open, finding->cause, 0) = *finding;
}

void open_findings_drop(struct open_findings *open, cause_set causes)
{
    uint8_t kept = 0;
    FOR_EACH_OPEN (finding, open)
        if (!(causes & CAUSE_BIT(finding->cause)))
            open->items[kept++] = *finding;
    open->count = kept;
    if (!kept)
        open_findings_free(open);
}

struct open_finding *open_findings_renew(struct open_findings *open, struct excess excess, int64_t now_ms)
{
    struct open_finding *finding = find_or_add(open, excess.cause, now_ms);
    bool is_new = finding->phase != PHASE_EVENTS;
    if (is_new)
        *finding = (struct open_finding){now_ms, .cause = finding->cause, .phase = PHASE_EVENTS,
                                         .has_returned = finding->phase == PHASE_ENDED};
    /* So a drained node is not resumed and drained by turns. */
    int64_t least_ms = finding->has_returned ? DAY_MS : HOUR_MS;
    int64_t left_ms = excess.passed_ms + MAX(excess.window_ms, least_ms) - now_ms;
    finding->left_ms = (uint32_t)MAX(left_ms, is_new ? least_ms : finding->left_ms);
    return finding;
}

void open_finding_end(struct open_finding *finding)
{
    bool may_return = finding->phase == PHASE_EVENTS && finding->cause < FIRST_NOTICE;
    *finding = (struct open_finding){.cause = finding->cause,
                                     .phase = may_return ? PHASE_ENDED : PHASE_SHOWN,
                                     .left_ms = may_return ? DAY_MS : 0};
}

void open_findings_pass_time(struct open_findings *open, int64_t elapsed_ms, unsigned full)
{
    FOR_EACH_OPEN (finding, open) {
        if (finding->phase < PHASE_EVENTS ||
            (finding->cause == CAUSE_COUNTER_FILLED && finding->watches & full))
            continue;
        finding->left_ms -= finding->ends_a_break ? 0 : (uint32_t)MIN(elapsed_ms, finding->left_ms);
        finding->ends_a_break = false;
        if (!finding->left_ms)
            open_finding_end(finding);
    }
}

/* All links lower theirs in the same sweep, so that a subnet's memory is written once for all. */
static void review_kept_times(struct open_findings *open, int64_t now_ms)
{
    uint32_t period = (uint32_t)(now_ms / (10 * MINUTE_MS));
    FOR_EACH_OPEN (finding, open)
        if (finding->left_ms > finding->kept_ms || period != open->kept_period)
            finding->kept_ms =
                (uint32_t)roundup(finding->left_ms, finding->phase == PHASE_ENDED ? HOUR_MS : 5 * MINUTE_MS);
    open->kept_period = period;
}

void open_findings_follow(struct open_findings *open, struct verdict *verdict, cause_set unread,
                          int64_t now_ms)
{
    cause_set shown = 0, ended = 0;
    for (struct finding *finding = verdict->findings; finding < verdict->findings + verdict->count;
         finding++) {
        if (finding->cause == CAUSE_NONE)
            continue;
        struct open_finding *item = find_or_add(open, finding->cause, finding->since_ms ?: now_ms);
        finding->since_ms = item->since_ms;
        shown |= CAUSE_BIT(finding->cause);
        if (item->phase < PHASE_EVENTS && finding->severity == HEALTH_DEGRADED) {
            item->phase = PHASE_STATE;
            item->count = (uint32_t)MIN(finding->numbers[0], UINT32_MAX);
        }
    }
    FOR_EACH_OPEN (item, open)
        if (item->phase == PHASE_SHOWN || (item->phase == PHASE_STATE && !(unread & CAUSE_BIT(item->cause))))
            ended |= CAUSE_BIT(item->cause);
    if (ended & ~shown)
        open_findings_drop(open, ended & ~shown);
    review_kept_times(open, now_ms);
}

static const struct state_field fields[] = {
    STATE_FIELD("cause", struct open_finding, cause),
    STATE_FIELD("since", struct open_finding, since_ms),
    STATE_FIELD("phase", struct open_finding, phase),
    STATE_FIELD("count", struct open_finding, count),
    STATE_FIELD("left", struct open_finding, left_ms),
    STATE_FIELD("kept", struct open_finding, kept_ms),
    STATE_FIELD("watches", struct open_finding, watches),
    STATE_FIELD("has returned", struct open_finding, has_returned),
    {0},
};

void open_findings_save(const struct open_findings *open, struct state_writer *writer)
{
    FOR_EACH_OPEN (finding, open) {
        state_begin(writer, "finding");
        state_put_fields(writer, fields, finding);
    }
}

bool open_findings_restore(struct open_findings *open, struct state_record *record)
{
    struct open_finding finding = {0};
    if (!state_is(record, "finding"))
        return false;
    state_get_fields(record, fields, &finding);
    open_findings_put(open, &finding);
    return true;
}
