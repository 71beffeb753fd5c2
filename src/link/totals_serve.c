/* What is served of totals, and what sources ask of them. */
#include "marks.h"
#include "totals_format.h"

#include "fabric-snmpd/util/text.h"

#include <string.h>

size_t totals_size(const struct totals *totals)
{
    return values_size(totals->set) + totals->mark_count * sizeof *totals->marks +
           (totals->joined_with ? totals->set->count * sizeof *totals->joined_with : 0);
}

bool totals_has_fallen(const struct totals *totals, enum counter_source source, const struct reading *reading)
{
    size_t position = totals->set->position_of[reading->counter];
    if (!reading->value || position == NO_POSITION)
        return false;
    return reading->value < (all_flags(totals)[position] >> PLAIN_SOURCE_BIT == source
                                 ? totals->values[position]
                                 : marks_get(totals, source, position).reading);
}

bool totals_any_has_fallen(const struct totals *totals, const struct sample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        if (sample->readings[i].value && totals_has_fallen(totals, sample->source, &sample->readings[i]))
            return true;
    return false;
}

void totals_check_sample(const struct totals *totals, struct sample_list *list, bool is_good,
                         bool *is_confirming)
{
    *is_confirming =
        is_good && !*is_confirming && totals_any_has_fallen(totals, &list->samples[list->count - 1]);
    list->count -= !is_good || *is_confirming;
}

bool totals_last_reading(const struct totals *totals, enum counter_source source, unsigned counter,
                         uint64_t *value)
{
    size_t position = totals->set->position_of[counter];
    if (position == NO_POSITION)
        return false;
    *value = 0;
    if (marks_is_zero(totals, source, position))
        return true;
    struct mark mark = marks_get(totals, source, position);
    *value = mark.reading;
    return mark.is_set && !mark.zeros && !mark.doubts;
}

bool totals_has_mark(const struct totals *totals, enum counter_source source, unsigned counter)
{
    size_t position = totals->set->position_of[counter];
    return position != NO_POSITION && marks_get(totals, source, position).is_set;
}

bool totals_serves(const struct totals *totals, unsigned counter)
{
    return (flags_of(totals, counter) & (IS_READ | IS_FULL)) == IS_READ;
}

bool totals_is_full(const struct totals *totals, unsigned counter)
{
    return flags_of(totals, counter) & IS_FULL;
}

bool totals_has_full(const struct totals *totals)
{
    return totals->has_full;
}

bool totals_spoils_sum(const struct totals *totals, unsigned counter)
{
    uint32_t flags = flags_of(totals, counter);
    return (flags & (IS_FULL | IS_SMALL)) == IS_FULL ||
           (flags & (WAS_EVER_READ | UNKNOWNS)) == (WAS_EVER_READ | UNKNOWNS);
}

uint64_t totals_value(const struct totals *totals, unsigned counter)
{
    size_t position = totals->set->position_of[counter];
    return position == NO_POSITION ? 0 : totals->values[position];
}

void totals_samples(const struct totals *totals, unsigned counter, uint64_t samples[PACED_SAMPLES])
{
    size_t position = totals->set->position_of[counter];
    samples[PACED_SAMPLES - 1] = totals_value(totals, counter);
    for (size_t age = 1; age < PACED_SAMPLES; age++)
        samples[PACED_SAMPLES - 1 - age] = position < totals->set->traffic_count
                                               ? earlier_samples(totals, age)[position]
                                               : samples[PACED_SAMPLES - 1];
}

uint64_t totals_joined_with(const struct totals *totals, unsigned counter)
{
    size_t position = totals->set->position_of[counter];
    return totals->joined_with && position != NO_POSITION ? totals->joined_with[position] : 0;
}

struct sampling totals_sampling(const struct totals *totals)
{
    return (struct sampling){MAX(totals->events.read_ms, totals->traffic.read_ms),
                             MAX(totals->events.expires_ms, totals->traffic.expires_ms)};
}

void totals_list_full(const struct totals *totals, char *text, size_t size)
{
    text[0] = '\0';
    for (size_t position = 0; totals->has_full && position < totals->set->count; position++) {
        if (!(all_flags(totals)[position] & IS_FULL))
            continue;
        const char *name = totals->set->traits[totals->set->id_at[position]].name;
        if (strlen(text) + strlen(name) + sizeof ", , ..." > size) {
            text_append(text, size, ", ...");
            return;
        }
        text_append(text, size, "%s%s", *text ? ", " : "", name);
    }
}

void totals_set_times(const struct totals *totals, struct draft row)
{
    /* Where a source has only traffic, what is said about the counters stays fresh with that. */
    const struct sampling *events = totals->events.read_ms ? &totals->events : &totals->traffic;
    draft_set_expiry(row, FRESH_COUNTERS, events->expires_ms);
    draft_set_expiry(row, FRESH_TRAFFIC, totals->traffic.expires_ms);
    draft_set_due(row, totals->due_ms);
}

void totals_fill_row(const struct totals *totals, struct draft row, unsigned words_per_unit)
{
    const struct table *table = row.rows->table;
    totals_set_times(totals, row);
    for (size_t column = 0; column < table->column_count; column++) {
        unsigned counter = table->columns[column].counter;
        if (!counter || (flags_of(totals, counter) & (IS_READ | IS_FULL | IS_DERIVED)) != IS_READ)
            continue;
        if (totals->set->position_of[counter] >= totals->set->traffic_count) {
            draft_set(row, column, totals_value(totals, counter));
            continue;
        }
        uint64_t samples[PACED_SAMPLES];
        totals_samples(totals, counter, samples);
        for (size_t i = 0; i < PACED_SAMPLES && totals->set->traits[counter].kind == COUNTER_WORDS; i++)
            samples[i] /= words_per_unit;
        draft_set_samples(row, column, samples);
    }
}
