#include "fabric-snmpd/link/counter.h"

uint64_t counter_maximum(unsigned bits)
{
    return bits == 0 || bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

/* Finds what a new source would have read at the last sample. False if its reading is lower than that. */
static bool baseline_in_new_source(const struct counter *counter, struct reading reading,
                                   enum counter_kind kind, uint64_t *baseline)
{
    if (kind == COUNTER_TRAFFIC || counter->source == SOURCE_NONE) {
        *baseline = reading.value;
        /* A bogus zero as the baseline would make the next reading a jump. */
        return reading.value > 0 || counter->last == 0;
    }
    uint64_t maximum = counter_maximum(reading.bits);
    uint64_t last = MIN(counter->last, maximum);
    bool is_back = counter->other_source == reading.source;
    if (counter->full && !is_back)
        last = MAX(last, reading.value); /* Nothing says when the events past the narrow maximum came. */

    /* The wide and the narrow copy can be cleared apart, so each source's own last value counts too. */
    uint64_t other = is_back ? MIN(counter->other, maximum) : last;
    *baseline = MAX(last, other) <= reading.value ? MAX(last, other) : MIN(last, other);
    return *baseline <= reading.value && (reading.value > 0 || other == 0);
}

uint64_t counter_update(struct counter *counter, struct reading reading, enum counter_kind kind)
{
    if (!counter->started)
        *counter = (struct counter){
            .total = reading.value, .last = reading.value, .source = reading.source, .started = true};

    bool same_source = reading.source == counter->source;
    uint64_t baseline = counter->last;
    bool is_low =
        same_source ? reading.value < baseline : !baseline_in_new_source(counter, reading, kind, &baseline);
    if (is_low) {
        if (counter->low_count++ == 0)
            counter->first_low = reading.value;
        if (counter->low_count < LOW_READINGS_FOR_A_CLEAR)
            return 0;
        /* In a new source a low value need not be a clear, and may hold events that were counted before. */
        baseline = same_source ? 0 : MIN(counter->first_low, reading.value);
    }
    if (!same_source) {
        counter->other = counter->last;
        counter->other_source = counter->source;
        counter->source = reading.source;
    }
    uint64_t events = reading.value - baseline;
    counter->total += events;
    counter->other += events;
    counter->last = reading.value;
    counter->bits = reading.bits;
    counter->low_count = 0;
    counter->full = reading.bits && reading.value == counter_maximum(reading.bits);
    return events;
}

void counter_cleared(struct counter *counter)
{
    counter->last = 0;
    counter->low_count = 0;
    counter->other_source = SOURCE_NONE;
}

void counter_rebase(struct counter *counter)
{
    *counter = (struct counter){.total = counter->total, .started = counter->started};
}
