#include "fabric-snmpd/link/counter.h"

#include "fabric-snmpd/util/clock.h"

void counter_set_mark(const struct counter *counter, struct mark *mark, uint64_t value, int64_t read_ms)
{
    *mark = (struct mark){.reading = value,
                          .total = counter->total,
                          .read_s = (uint32_t)(read_ms / SECOND_MS),
                          .is_set = true,
                          .position = mark->position,
                          .source = mark->source};
}

/* Only the first of a run of zeros is sure to be as old as the real one, so the mark gets the total of that
 * moment. */
static enum outcome take_zero(struct counter *counter, struct mark *mark, const struct circumstances *when)
{
    bool is_expected = mark->is_set && mark->reading == 0;
    if (is_expected && mark->total == counter->total)
        return OUTCOME_RISE;
    if (when->is_late)
        return OUTCOME_DOUBTED;
    if (mark->zeros++ == 0) {
        mark->total = mark->is_set ? mark->total : counter->total;
        mark->rise_at_first_zero = (uint32_t)MIN(counter->total - mark->total, UINT32_MAX);
    }
    if (mark->zeros < READINGS_FOR_PROOF)
        return OUTCOME_DOUBTED;
    enum outcome outcome = mark->reading ? OUTCOME_CLEAR : OUTCOME_BASELINE;
    counter_set_mark(&(struct counter){.total = mark->total + mark->rise_at_first_zero}, mark, 0,
                     when->read_ms);
    counter->is_started = true;
    return outcome;
}

static bool could_have_carried(uint64_t amount, const struct mark *mark, const struct circumstances *when)
{
    /* The times are rounded, and so is a nominal rate. */
    uint64_t seconds = (uint64_t)MAX(0, when->read_ms / SECOND_MS - mark->read_s) + 2;
    return !when->most_per_second || amount / seconds <= when->most_per_second;
}

/* Says what a reading below its mark is, and gives its rise. */
static enum outcome explain_fall(struct mark *mark, const struct reading *reading,
                                 const struct circumstances *when, uint64_t *rise)
{
    *rise = (uint32_t)(reading->value - mark->reading);
    if (reading->wraps && !mark->device_is_new && !mark->zeros && *rise <= UINT32_C(1) << 31)
        return OUTCOME_RISE;
    *rise = reading->value;
    if (could_have_carried(reading->value, mark, when))
        return OUTCOME_CLEAR;
    *rise = 0;
    mark->doubts = MIN(mark->doubts + 1, READINGS_FOR_PROOF);
    return mark->doubts < READINGS_FOR_PROOF ? OUTCOME_DOUBTED : OUTCOME_BASELINE;
}

enum outcome counter_update(struct counter *counter, struct mark *mark, const struct reading *reading,
                            const struct circumstances *when)
{
    if (when->is_total && mark->is_set && reading->value < mark->reading)
        return OUTCOME_DOUBTED;
    if (reading->value == 0)
        return take_zero(counter, mark, when);

    uint64_t rise = reading->value - mark->reading;
    enum outcome outcome = mark->is_set ? OUTCOME_RISE : OUTCOME_BASELINE;
    if (mark->is_set && reading->value < mark->reading)
        outcome = explain_fall(mark, reading, when, &rise);
    /* A source that read zero when the total was zero may start it too, though another has done so since. */
    if (!counter->is_started || (!mark->is_set && mark->zeros && !mark->total))
        *counter = (struct counter){MAX(counter->total, reading->value), true};
    mark->zeros = 0;
    if (outcome >= OUTCOME_CLEAR)
        counter->total = MAX(counter->total, mark->total + MIN(rise, UINT64_MAX - mark->total));
    if (outcome != OUTCOME_DOUBTED && !when->is_late)
        counter_set_mark(counter, mark, reading->value, when->read_ms);
    return outcome;
}
