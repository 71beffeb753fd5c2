#include "marks.h"

#include "totals_format.h"

#include "fabric-snmpd/util/array.h"

static struct mark *find(const struct totals *totals, unsigned source, size_t position)
{
    for (size_t i = 0; i < totals->mark_count; i++)
        if (totals->marks[i].position == position && totals->marks[i].source == source)
            return &totals->marks[i];
    return NULL;
}

static unsigned plain_source(const struct totals *totals, size_t position)
{
    return all_flags(totals)[position] >> PLAIN_SOURCE_BIT;
}

static void set_plain_source(struct totals *totals, size_t position, unsigned source)
{
    uint32_t *flags = &all_flags(totals)[position];
    *flags = (*flags & ((1U << PLAIN_SOURCE_BIT) - 1)) | source << PLAIN_SOURCE_BIT;
}

struct mark marks_get(const struct totals *totals, enum counter_source source, size_t position)
{
    /* Only a reading of traffic is checked against the time since its mark. */
    if (source && plain_source(totals, position) == source)
        return (struct mark){totals->values[position],
                             totals->values[position],
                             position < totals->set->traffic_count ? plain_read_seconds(totals)[position] : 0,
                             .is_set = true,
                             .position = (uint8_t)position,
                             .source = source};
    unsigned zeros = all_flags(totals)[position] >> zeros_shift(source) & 3;
    const struct mark *listed = zeros ? NULL : find(totals, source, position);
    if (listed)
        return *listed;
    return (struct mark){.zeros = zeros % READINGS_FOR_PROOF,
                         .is_set = zeros == READINGS_FOR_PROOF,
                         .position = (uint8_t)position,
                         .source = source};
}

static void append(struct totals *totals, const struct mark *mark)
{
    totals->marks = array_resize(totals->marks, totals->mark_count + 1U, sizeof *mark);
    totals->marks[totals->mark_count++] = *mark;
}

void marks_list_plain(struct totals *totals, size_t position)
{
    unsigned source = plain_source(totals, position);
    if (!source)
        return;
    struct mark mark = marks_get(totals, source, position);
    append(totals, &mark);
    set_plain_source(totals, position, SOURCE_NONE);
}

void marks_set_total(struct totals *totals, const struct mark *mark, uint64_t total)
{
    if (total != totals->values[mark->position] && plain_source(totals, mark->position) != mark->source)
        marks_list_plain(totals, mark->position);
    totals->values[mark->position] = total;
    marks_put(totals, mark);
}

static bool is_plain(const struct totals *totals, const struct mark *mark)
{
    return mark->is_set && mark->reading && mark->reading == mark->total &&
           mark->total == totals->values[mark->position] && !mark->rise_at_first_zero && !mark->zeros &&
           !mark->doubts && !mark->device_is_new;
}

void marks_put(struct totals *totals, const struct mark *mark)
{
    size_t position = mark->position;
    uint32_t *flags = &all_flags(totals)[position], zeros_mask = 3U << zeros_shift(mark->source);
    bool was_plain = plain_source(totals, position) == mark->source;
    struct mark *listed = *flags & zeros_mask || was_plain ? NULL : find(totals, mark->source, position);
    *flags &= ~zeros_mask;
    if (was_plain)
        set_plain_source(totals, position, SOURCE_NONE);
    if (!plain_source(totals, position) && is_plain(totals, mark)) {
        set_plain_source(totals, position, mark->source);
        if (position < totals->set->traffic_count)
            plain_read_seconds(totals)[position] = mark->read_s;
    } else if (mark->reading || mark->total || mark->rise_at_first_zero) {
        if (listed)
            *listed = *mark;
        else
            append(totals, mark);
        return;
    } else {
        *flags |= (uint32_t)(mark->is_set ? READINGS_FOR_PROOF : mark->zeros) << zeros_shift(mark->source);
    }
    if (listed) {
        *listed = totals->marks[--totals->mark_count];
        totals->marks = array_resize(totals->marks, totals->mark_count, sizeof *mark);
    }
}

void marks_forget(struct totals *totals, enum counter_source source, size_t end)
{
    for (size_t position = 0; position < end; position++)
        marks_put(totals, &(struct mark){.position = (uint8_t)position, .source = source});
}
