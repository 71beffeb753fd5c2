#include "marks.h"

#include "totals_format.h"

#include "fabric-snmpd/util/array.h"

static unsigned zeros_shift(unsigned source)
{
    return FIRST_ZEROS_BIT + 2 * source;
}

static struct mark *find(const struct totals *totals, unsigned source, size_t position)
{
    for (size_t i = 0; i < totals->mark_count; i++)
        if (totals->marks[i].position == position && totals->marks[i].source == source)
            return &totals->marks[i];
    return NULL;
}

struct mark marks_get(const struct totals *totals, enum counter_source source, size_t position)
{
    unsigned zeros = all_flags(totals)[position] >> zeros_shift(source) & 3;
    const struct mark *listed = zeros ? NULL : find(totals, source, position);
    if (listed)
        return *listed;
    return (struct mark){.zeros = zeros % READINGS_FOR_PROOF,
                         .is_set = zeros == READINGS_FOR_PROOF,
                         .position = (uint8_t)position,
                         .source = source};
}

void marks_put(struct totals *totals, const struct mark *mark)
{
    uint32_t *flags = &all_flags(totals)[mark->position], zeros_mask = 3U << zeros_shift(mark->source);
    struct mark *listed = *flags & zeros_mask ? NULL : find(totals, mark->source, mark->position);
    *flags &= ~zeros_mask;
    if (mark->reading || mark->total || mark->rise_at_first_zero) {
        if (!listed) {
            totals->marks = array_resize(totals->marks, totals->mark_count + 1U, sizeof *mark);
            listed = &totals->marks[totals->mark_count++];
        }
        *listed = *mark;
        return;
    }
    *flags |= (uint32_t)(mark->is_set ? READINGS_FOR_PROOF : mark->zeros) << zeros_shift(mark->source);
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
