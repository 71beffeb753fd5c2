/* Totals in the saved state. A counter's record, and each of its marks', has the counter's name for a kind.
 */
#include "marks.h"
#include "totals_format.h"

#include "fabric-snmpd/util/array.h"

static const struct state_field set_fields[] = {
    STATE_FIELD("events read", struct totals, events.read_ms),
    STATE_FIELD("events expire", struct totals, events.expires_ms),
    STATE_FIELD("traffic read", struct totals, traffic.read_ms),
    STATE_FIELD("traffic expires", struct totals, traffic.expires_ms),
    STATE_FIELD("oldest due", struct totals, due_ms[0]),
    STATE_FIELD("older due", struct totals, due_ms[1]),
    STATE_FIELD("newest due", struct totals, due_ms[2]),
    STATE_FIELD("source", struct totals, source),
    STATE_FIELD("traffic source", struct totals, traffic_source),
    STATE_FIELD("stand-in", struct totals, stand_in),
    {0},
};

static const struct state_field mark_fields[] = {
    STATE_FIELD("mark of", struct mark, source),
    STATE_FIELD("reading", struct mark, reading),
    STATE_FIELD("total", struct mark, total),
    STATE_FIELD("read", struct mark, read_s),
    STATE_FIELD("rise at first zero", struct mark, rise_at_first_zero),
    STATE_FIELD("zeros", struct mark, zeros),
    STATE_FIELD("doubts", struct mark, doubts),
    STATE_FIELD("set", struct mark, is_set),
    STATE_FIELD("new device", struct mark, device_is_new),
    {0},
};

struct saved_counter {
    uint32_t flags, plain_read_s;
    uint64_t total, last_rise, rise_before, joined_with;
};

static const struct state_field counter_fields[] = {
    STATE_FIELD("flags", struct saved_counter, flags),
    STATE_FIELD("total", struct saved_counter, total),
    STATE_FIELD("plain mark read", struct saved_counter, plain_read_s),
    STATE_FIELD("last rise", struct saved_counter, last_rise),
    STATE_FIELD("rise before", struct saved_counter, rise_before),
    STATE_FIELD("joined with", struct saved_counter, joined_with),
    {0},
};

/* Most counters are errors that are zero. Those that have these flags are saved with no value. */
static const char usual_flags_name[] = "usual flags";

static uint16_t find_usual_flags(const struct totals *totals)
{
    for (size_t position = totals->set->count; position-- > 0;)
        if (!totals->values[position] && all_flags(totals)[position] &&
            all_flags(totals)[position] <= UINT16_MAX)
            return (uint16_t)all_flags(totals)[position];
    return 0;
}

void totals_save(const struct totals *totals, struct state_writer *writer)
{
    const struct counter_set *set = totals->set;
    state_begin(writer, set->name);
    state_put_fields(writer, set_fields, totals);
    uint16_t usual_flags = find_usual_flags(totals);
    if (usual_flags)
        state_put(writer, usual_flags_name, usual_flags);
    for (size_t position = 0; position < set->count; position++) {
        unsigned id = set->id_at[position];
        uint32_t flags = all_flags(totals)[position];
        if (!flags)
            continue;
        state_begin(writer, set->traits[id].name);
        if (!totals->values[position]) {
            if (flags != usual_flags)
                state_put(writer, counter_fields[0].name, flags);
            continue;
        }
        uint64_t samples[PACED_SAMPLES];
        totals_samples(totals, id, samples);
        struct saved_counter saved = {flags,
                                      position < set->traffic_count ? plain_read_seconds(totals)[position]
                                                                    : 0,
                                      samples[2],
                                      samples[2] - samples[1],
                                      samples[1] - samples[0],
                                      totals_joined_with(totals, id)};
        state_put_fields(writer, counter_fields, &saved);
    }
    for (size_t i = 0; i < totals->mark_count; i++) {
        state_begin(writer, set->traits[set->id_at[totals->marks[i].position]].name);
        state_put_fields(writer, mark_fields, &totals->marks[i]);
    }
}

static void restore_counter(struct totals *totals, size_t position, struct state_record *record)
{
    struct saved_counter saved = {.flags = record->count ? 0 : totals->usual_flags};
    state_get_fields(record, counter_fields, &saved);
    all_flags(totals)[position] = saved.flags;
    totals->has_full |= saved.flags & IS_FULL;
    totals->values[position] = saved.total;
    if (position < totals->set->traffic_count) {
        plain_read_seconds(totals)[position] = saved.plain_read_s;
        earlier_samples(totals, 1)[position] = saved.total - saved.last_rise;
        earlier_samples(totals, 2)[position] = saved.total - saved.last_rise - saved.rise_before;
    }
    if (saved.joined_with && !totals->joined_with)
        totals->joined_with = array_new(totals->set->count, sizeof *totals->joined_with);
    if (saved.joined_with)
        totals->joined_with[position] = saved.joined_with;
}

/* A later version may know more sources. */
static uint8_t if_known(uint8_t source)
{
    return source < SOURCE_COUNT ? source : SOURCE_NONE;
}

void totals_restore(struct totals *totals, struct state_record *record)
{
    const struct counter_set *set = totals->set;
    if (state_is(record, set->name)) {
        uint64_t usual_flags;
        state_get_fields(record, set_fields, totals);
        totals->usual_flags = state_get(record, usual_flags_name, &usual_flags) ? (uint16_t)usual_flags : 0;
        totals->source = if_known(totals->source);
        totals->stand_in = if_known(totals->stand_in);
        return;
    }
    for (size_t position = 0; position < set->count; position++) {
        if (!state_is(record, set->traits[set->id_at[position]].name))
            continue;
        struct mark mark = {.position = (uint8_t)position};
        state_get_fields(record, mark_fields, &mark);
        if (!mark.source)
            restore_counter(totals, position, record);
        else if (if_known(mark.source))
            marks_put(totals, &mark);
        return;
    }
}
