#include "fabric-snmpd/link/details.h"

#include "fabric-snmpd/link/bit_rate.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

enum { WHOLE_SHARE = 10000 };

struct detail {
    struct detail *next;
    enum detail_kind kind;
    uint32_t number;
    struct totals totals;

    /* Of pauses. */
    uint32_t shares[WAY_COUNT];
    bool has_share[WAY_COUNT];

    /* Of bit errors. */
    struct bit_window *window;
    bool counts_blocks;
};

static const struct table *const tables[DETAIL_KINDS] = {[DETAIL_BITS] = &bit_table,
                                                         [DETAIL_LANE] = &lane_table,
                                                         [DETAIL_PAUSE] = &pause_table,
                                                         [DETAIL_VL] = &vl_table};

void detail_sample_add(struct detail_sample *sample, enum port_counter counter, unsigned number,
                       uint64_t value, unsigned bits)
{
    for (size_t i = 0; i < sample->count; i++)
        if (sample->readings[i].counter == counter && sample->readings[i].number == number)
            return;
    if (sample->count < MOST_DETAIL_READINGS)
        sample->readings[sample->count++] =
            (struct detail_reading){value, (uint8_t)counter, (uint8_t)bits, (uint8_t)number};
}

void details_free(struct details *details)
{
    for (struct detail *detail = details->first, *next; detail; detail = next) {
        next = detail->next;
        totals_free(&detail->totals);
        free(detail->window);
        free(detail);
    }
    details->first = NULL;
}

/* A new one goes to the front. */
static struct detail *find_or_add(struct details *details, enum detail_kind kind, uint32_t number)
{
    struct detail *detail = details->first;
    while (detail && (detail->kind != kind || detail->number != number))
        detail = detail->next;
    if (detail)
        return detail;
    detail = array_new(1, sizeof *detail);
    *detail = (struct detail){details->first, kind, .number = number};
    totals_init(&detail->totals, counter_set_of_detail(kind));
    return details->first = detail;
}

static void measure_shares(struct detail *detail, const struct changes *changes)
{
    for (enum way way = WAY_IN; way < WAY_COUNT; way++) {
        enum port_counter counter = way == WAY_IN ? PAUSE_TIME_IN : PAUSE_TIME_OUT;
        bool is_known = changes->outcomes[counter] == OUTCOME_RISE || !totals_value(&detail->totals, counter);
        detail->has_share[way] = changes->traffic_ms && totals_serves(&detail->totals, counter) && is_known;
        double share = (double)changes_events(changes, counter) / (double)MAX(changes->traffic_ms, 1) *
                       WHOLE_SHARE / 1e3;
        detail->shares[way] = (uint32_t)MIN(share + 0.5, WHOLE_SHARE);
    }
}

static enum port_counter raw_counter(const struct detail *detail)
{
    return detail->counts_blocks ? BIT_CORRECTED_BLOCKS : BIT_CORRECTED;
}

static enum port_counter effective_counter(const struct detail *detail)
{
    return detail->counts_blocks ? BIT_UNCORRECTABLE_BLOCKS : BIT_ERRORS_LEFT;
}

/* What a total starts with, and the errors of a link's training, are none of the window's. */
static void follow_bit_errors(struct detail *detail, const struct changes *changes, const struct link *link,
                              int64_t read_ms)
{
    const struct totals *totals = &detail->totals;
    struct bit_window *window = detail->window = detail->window ?: array_new(1, sizeof *window);
    bool counted_blocks = detail->counts_blocks;
    detail->counts_blocks = !totals_serves(totals, BIT_CORRECTED);
    struct bit_totals now = {read_ms, totals_value(totals, raw_counter(detail)),
                             totals_value(totals, effective_counter(detail))};
    if (detail->counts_blocks != counted_blocks || link->changed_ms > window->starts[0].read_ms ||
        now.raw - window->newest.raw != changes_events(changes, raw_counter(detail)) ||
        now.effective - window->newest.effective != changes_events(changes, effective_counter(detail)))
        window->count = 0;
    if (link->status.state == LINK_ACTIVE)
        bit_window_add(window, now);
}

static void take_one(struct details *details, enum detail_kind kind, unsigned number,
                     const struct detail_sample *given, const struct link *link)
{
    struct sample_list list;
    list.expires_ms = given->when.expires_ms;
    list.interval_ms = given->interval_ms;
    list.transit_ms = given->transit_ms;
    list.rate_mbps = list.count = 0;
    struct sample *sample = sample_list_add(&list, given->source, given->when.read_ms);
    sample->has_totals = given->has_totals;
    const struct counter_set *set = counter_set_of_detail(kind);
    for (const struct detail_reading *reading = given->readings; reading < given->readings + given->count;
         reading++)
        if (reading->number == number && set->position_of[reading->counter] != NO_POSITION)
            sample_add(sample, reading->counter, reading->value, reading->bits);
    if (!sample->count)
        return;

    struct detail *detail = find_or_add(details, kind, number);
    struct changes changes;
    totals_take(&detail->totals, &list, &changes);
    if (kind == DETAIL_PAUSE)
        measure_shares(detail, &changes);
    if (kind == DETAIL_BITS && (changes.has_events || changes.has_traffic))
        follow_bit_errors(detail, &changes, link, given->when.read_ms);
}

void details_take(struct details *details, const struct detail_sample *sample, const struct link *link)
{
    unsigned numbers = 0;
    for (size_t i = 0; i < sample->count; i++)
        numbers |= 1U << sample->readings[i].number;
    for (unsigned number = 0; numbers >> number; number++)
        for (enum detail_kind kind = 0; kind < DETAIL_KINDS && numbers >> number & 1; kind++)
            take_one(details, kind, number, sample, link);
}

void details_forget_marks(struct details *details)
{
    for (struct detail *detail = details->first; detail; detail = detail->next) {
        totals_forget_marks(&detail->totals);
        if (detail->window)
            detail->window->count = 0;
    }
}

static void set_bit_rates(struct draft row, const struct detail *detail, const struct link *link)
{
    struct bit_rates rates;
    if (!detail->window || link->status.state != LINK_ACTIVE ||
        link->changed_ms > detail->window->starts[0].read_ms ||
        !bit_window_rates(detail->window, link->status.rate_mbps, &rates))
        return;
    draft_set_expiry(row, FRESH_DERIVED, totals_sampling(&detail->totals).expires_ms);
    if (totals_serves(&detail->totals, raw_counter(detail)))
        draft_set(row, BIT_RAW_RATE, rates.raw);
    if (totals_serves(&detail->totals, effective_counter(detail)))
        draft_set(row, BIT_EFFECTIVE_RATE, rates.effective);
    draft_set(row, BIT_WINDOW, (uint64_t)(rates.window_ms + SECOND_MS / 2) / SECOND_MS);
    draft_set(row, BIT_BASIS, detail->counts_blocks ? BASIS_BLOCKS : BASIS_BITS);
}

/* An HFI answers for every VL that it could have. */
static bool is_an_idle_vl(const struct detail *detail)
{
    const struct counter_set *set = detail->totals.set;
    bool is_idle = detail->kind == DETAIL_VL;
    for (size_t position = 0; position < set->count && is_idle; position++)
        is_idle = !totals_value(&detail->totals, set->id_at[position]);
    return is_idle;
}

void details_add_rows(const struct details *details, const struct link *link, struct draft adapter,
                      struct snapshot *snapshot, const char *name, int64_t now_ms)
{
    for (const struct detail *detail = details->first; detail; detail = detail->next) {
        if (now_ms >= totals_sampling(&detail->totals).expires_ms || is_an_idle_vl(detail))
            continue;
        if (detail->kind == DETAIL_AER) {
            totals_fill_row(&detail->totals, adapter, 1);
            continue;
        }
        struct draft row = rows_add(snapshot_rows(snapshot, tables[detail->kind]),
                                    (uint32_t[]){adapter.row->index[0], detail->number});
        draft_set_text(row, NAME_COLUMN, name);
        totals_fill_row(&detail->totals, row, 1);
        set_bit_rates(row, detail, link);
        for (enum way way = WAY_IN; way < WAY_COUNT; way++)
            if (detail->has_share[way])
                draft_set(row, way == WAY_IN ? PAUSE_SHARE_IN : PAUSE_SHARE_OUT, detail->shares[way]);
    }
}

/* The first record names the set, and gives the detail's number under that name. */
void details_save(const struct details *details, struct state_writer *writer)
{
    for (const struct detail *detail = details->first; detail; detail = detail->next) {
        state_begin(writer, "detail");
        state_put(writer, detail->totals.set->name, detail->number);
        totals_save(&detail->totals, writer);
    }
}

bool details_restore(struct details *details, struct state_record *record)
{
    uint64_t number;
    for (enum detail_kind kind = 0; kind < DETAIL_KINDS && state_is(record, "detail"); kind++)
        if (state_get(record, counter_set_of_detail(kind)->name, &number) && number <= MOST_DETAIL_NUMBER)
            find_or_add(details, kind, (uint32_t)number);
    if (details->first)
        totals_restore(&details->first->totals, record);
    return details->first;
}
