/* Folding samples into totals. */
#include "marks.h"
#include "totals_format.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>
#include <string.h>

/* Stands in for the rate of a link whose own is not known. */
enum { HIGHEST_RATE_MBPS = 3200000 };

/* What the best sample that has a counter says of it. */
enum sighting { NOT_FOUND, FOUND_UNKNOWN, FOUND_DOUBTED, FOUND_FULL, FOUND_SMALL_FULL, FOUND_GOOD };

struct update {
    struct totals *totals;
    const struct sample_list *list;
    struct changes *changes;
    struct sampling before;         /* of any counter */
    uint8_t sightings[COUNTER_IDS]; /* by position */
    uint64_t *traffic_before;
    int64_t events_ms, traffic_ms; /* when each kind was read */
    uint8_t source, traffic_source;
    bool traffic_has_moved, traffic_is_doubted;
};

void totals_init(struct totals *totals, const struct counter_set *set)
{
    *totals = (struct totals){.set = set, .values = array_new(1, values_size(set))};
}

void totals_free(struct totals *totals)
{
    free(totals->values);
    free(totals->marks);
    free(totals->joined_with);
    *totals = (struct totals){0};
}

static enum outcome update_counter(struct totals *totals, size_t position, enum counter_source source,
                                   const struct reading *reading, const struct circumstances *when)
{
    uint32_t *flags = &all_flags(totals)[position];
    /* Most readings are one more zero of a counter that has never moved. */
    if (!reading->value && !totals->values[position] && marks_is_zero(totals, source, position) &&
        (*flags & (IS_STARTED | WAS_EVER_READ)) == (IS_STARTED | WAS_EVER_READ))
        return OUTCOME_RISE;
    struct counter counter = {totals->values[position], *flags & IS_STARTED};
    struct mark mark = marks_get(totals, source, position);
    enum outcome outcome = counter_update(&counter, &mark, reading, when);
    marks_set_total(totals, &mark, counter.total);
    /* What a total starts with is no traffic of the last interval. */
    for (size_t age = 1;
         age < PACED_SAMPLES && !(*flags & IS_STARTED) && position < totals->set->traffic_count; age++)
        earlier_samples(totals, age)[position] = counter.total;
    *flags |= (counter.is_started ? IS_STARTED : 0) | WAS_EVER_READ;
    return outcome;
}

static void note_late_start(struct totals *totals, size_t position)
{
    bool is_traffic = position < totals->set->traffic_count;
    if (!totals->values[position] || !(is_traffic ? totals->traffic : totals->events).read_ms)
        return;
    if (!totals->joined_with)
        totals->joined_with = array_new(totals->set->count, sizeof *totals->joined_with);
    totals->joined_with[position] = totals->values[position];
}

static enum sighting sighting_of(const struct reading *reading, enum outcome outcome)
{
    if (outcome == OUTCOME_DOUBTED)
        return FOUND_DOUBTED;
    if (reading->wraps || reading->value != reading_maximum(reading->bits))
        return FOUND_GOOD;
    return reading->bits < 16 ? FOUND_SMALL_FULL : FOUND_FULL;
}

static void take_reading(struct update *update, const struct sample *sample, const struct reading *reading,
                         size_t position)
{
    struct totals *totals = update->totals;
    struct changes *changes = update->changes;
    enum counter_kind kind = totals->set->traits[reading->counter].kind;
    uint64_t octets_per_second = (update->list->rate_mbps ?: HIGHEST_RATE_MBPS) * UINT64_C(125000);
    struct circumstances when = {.read_ms = sample->read_ms,
                                 .most_per_second = kind ? octets_per_second / kind : 0,
                                 .is_late = sample->read_ms < update->before.read_ms,
                                 .is_total = sample->has_totals};
    uint64_t before = totals->values[position];
    uint32_t flags = all_flags(totals)[position];
    enum outcome outcome = update_counter(totals, position, sample->source, reading, &when);
    if (!(flags & WAS_EVER_READ))
        note_late_start(totals, position);

    uint64_t events = outcome >= OUTCOME_CLEAR ? totals->values[position] - before : 0;
    changes->events[reading->counter] = changes_events(changes, reading->counter) + events;
    changes->outcomes[reading->counter] = MAX(changes->outcomes[reading->counter], outcome);
    changes->was_cleared |= outcome == OUTCOME_CLEAR;
    if (update->sightings[position] <= FOUND_UNKNOWN)
        update->sightings[position] = sighting_of(reading, outcome);
    update->source = update->source ?: sample->source;
    if (kind == COUNTER_EVENTS) {
        update->events_ms = MAX(update->events_ms, sample->read_ms);
        return;
    }
    if (!(flags & IS_STARTED))
        update->traffic_before[position] = totals->values[position];
    update->traffic_ms = update->traffic_ms ?: sample->read_ms;
    update->traffic_source = update->traffic_source ?: sample->source;
    update->traffic_has_moved |= events > 0;
    update->traffic_is_doubted |= outcome == OUTCOME_DOUBTED && flags & IS_STARTED;
}

/* A source that counts elsewhere stands in only once the traffic would otherwise go stale. */
static bool must_wait(const struct update *update, const struct sample *sample)
{
    const struct totals *totals = update->totals;
    return sample->counts_elsewhere && totals->traffic_source && totals->traffic_source != sample->source &&
           sample->read_ms + update->list->interval_ms + SECOND_MS < totals->traffic.expires_ms;
}

/* Its mark from the start of the outage lets it take over with no gap. */
static void prepare_stand_in(struct totals *totals, const struct sample *sample,
                             const struct reading *reading, size_t position)
{
    struct mark mark = marks_get(totals, sample->source, position);
    if (mark.is_set || !reading->value || !(all_flags(totals)[position] & IS_STARTED))
        return;
    counter_set_mark(&(struct counter){.total = totals->values[position]}, &mark, reading->value,
                     sample->read_ms);
    marks_put(totals, &mark);
}

static void take_sample(struct update *update, const struct sample *sample)
{
    struct totals *totals = update->totals;
    bool is_waiting = must_wait(update, sample);
    for (const struct reading *reading = sample->readings; reading < sample->readings + sample->count;
         reading++) {
        size_t position = totals->set->position_of[reading->counter];
        bool is_traffic = position < totals->set->traffic_count;
        if (position == NO_POSITION)
            continue;
        if (is_traffic && sample->counts_elsewhere)
            totals->stand_in = sample->source;
        if (reading->value == READING_UNKNOWN)
            update->sightings[position] = MAX(update->sightings[position], FOUND_UNKNOWN);
        else if (is_traffic && is_waiting)
            prepare_stand_in(totals, sample, reading, position);
        else
            take_reading(update, sample, reading, position);
    }
}

static uint32_t flags_after(uint32_t flags, enum sighting sighting)
{
    static const uint32_t set_by[] = {[FOUND_FULL] = IS_READ | IS_FULL,
                                      [FOUND_SMALL_FULL] = IS_READ | IS_FULL | IS_SMALL,
                                      [FOUND_GOOD] = IS_READ};
    /* Like a zero, an unknown reading or two may be bogus. */
    if (sighting == FOUND_UNKNOWN) {
        flags += (flags & UNKNOWNS) == UNKNOWNS ? 0 : ONE_UNKNOWN;
        return (flags & UNKNOWNS) == UNKNOWNS ? flags & ~(uint32_t)(IS_READ | IS_FULL) : flags;
    }
    flags &= ~(uint32_t)(UNKNOWNS | IS_DERIVED);
    if (sighting == FOUND_DOUBTED)
        return flags | IS_READ;
    return (flags & ~(uint32_t)(IS_READ | IS_FULL | IS_SMALL)) | set_by[sighting];
}

/* A sample is due once the next one is sure to have reached the agent. With three kept, that can be an
 * interval more. */
static void pace(struct update *update)
{
    struct totals *totals = update->totals;
    const struct sample_list *list = update->list;
    size_t size = totals->set->traffic_count * sizeof(uint64_t);
    int64_t due_ms = update->traffic_ms + list->interval_ms + MIN(list->transit_ms, list->interval_ms);
    memcpy(earlier_samples(totals, 2), earlier_samples(totals, 1), size);
    memcpy(earlier_samples(totals, 1), update->traffic_before, size);
    totals->due_ms[0] = totals->due_ms[1];
    totals->due_ms[1] = totals->due_ms[2];
    totals->due_ms[2] = MAX(due_ms, totals->due_ms[1]);
}

static void finish_traffic(struct update *update)
{
    struct totals *totals = update->totals;
    /* Where all that a sample did was to raise doubts, it counts as lost, and the next one covers the gap. */
    if (update->traffic_has_moved || !update->traffic_is_doubted) {
        if (update->traffic_source == totals->traffic_source &&
            update->traffic_ms < totals->traffic.expires_ms)
            update->changes->traffic_ms = MAX(0, update->traffic_ms - totals->traffic.read_ms);
        pace(update);
        totals->traffic.read_ms = MAX(totals->traffic.read_ms, update->traffic_ms);
    }
    totals->traffic.expires_ms = update->list->expires_ms;
    totals->traffic_source = update->traffic_source;
    if (totals->stand_in && totals->stand_in != totals->traffic_source) {
        marks_forget(totals, totals->stand_in, totals->set->traffic_count);
        totals->stand_in = SOURCE_NONE;
    }
}

void totals_take(struct totals *totals, const struct sample_list *list, struct changes *changes)
{
    const struct counter_set *set = totals->set;
    uint64_t traffic_before[COUNTER_IDS];
    struct update update = {totals, list, changes, totals_sampling(totals), .traffic_before = traffic_before};
    memcpy(update.traffic_before, totals->values, set->traffic_count * sizeof(uint64_t));
    memset(changes->outcomes, OUTCOME_NONE, sizeof changes->outcomes);
    changes->was_cleared = false;
    changes->traffic_ms = 0;

    for (size_t i = 0; i < list->count; i++)
        take_sample(&update, &list->samples[i]);
    changes->has_events = update.events_ms;
    changes->has_traffic = update.traffic_ms;
    uint32_t *flags = all_flags(totals), any = 0;
    for (size_t position = 0; position < set->count; position++) {
        if (position < set->traffic_count ? changes->has_traffic : changes->has_events)
            flags[position] = flags_after(flags[position], update.sightings[position]);
        any |= flags[position];
    }
    totals->has_full = any & IS_FULL;
    if (changes->has_events)
        totals->events = (struct sampling){MAX(totals->events.read_ms, update.events_ms), list->expires_ms};
    if (changes->has_traffic)
        finish_traffic(&update);
    totals->source = update.source ?: totals->source;
}

void totals_derive(struct totals *totals, unsigned counter, uint64_t value)
{
    size_t position = totals->set->position_of[counter];
    struct circumstances when = {.read_ms = totals->traffic.read_ms, .is_total = true};
    update_counter(totals, position, SOURCE_DERIVED, &(struct reading){.value = value, .bits = 64}, &when);
    all_flags(totals)[position] |= IS_READ | IS_DERIVED;
}

void totals_note_clear(struct totals *totals, enum counter_source source, unsigned counter, int64_t now_ms)
{
    size_t position = totals->set->position_of[counter];
    struct mark mark = marks_get(totals, source, position);
    counter_set_mark(&(struct counter){.total = totals->values[position]}, &mark, 0, now_ms);
    marks_put(totals, &mark);
}

void totals_note_new_device(struct totals *totals)
{
    for (size_t position = 0; totals->set && position < totals->set->count; position++)
        marks_list_plain(totals, position);
    for (size_t i = 0; i < totals->mark_count; i++)
        totals->marks[i].device_is_new = true;
}

void totals_forget_marks(struct totals *totals)
{
    for (enum counter_source source = 0; source < SOURCE_COUNT; source++)
        marks_forget(totals, source, totals->set->count);
    /* What is being served must go on, so the next reading may not start a total. */
    for (size_t position = 0; position < totals->set->count; position++)
        if (all_flags(totals)[position] & WAS_EVER_READ)
            all_flags(totals)[position] |= IS_STARTED;
    totals->traffic_source = SOURCE_NONE;
}
