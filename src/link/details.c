#include "fabric-snmpd/link/details.h"

#include "fabric-snmpd/link/bit_rate.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>

/* The best first. Both count the same errors, so a link takes only one. */
static const struct fec_measure {
    enum port_counter counter;
    enum watch watch;
} fec_measures[] = {{BIT_ERRORS_LEFT, WATCH_POST_FEC_ERRORS},
                    {BIT_UNCORRECTABLE_BLOCKS, WATCH_FEC_UNCORRECTABLE}};

/* A total before a sample is taken. */
struct earlier {
    enum port_counter counter;
    bool was_read;
    uint64_t value;
};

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

    /* Of errors left after FEC that the link has from nowhere else. */
    const struct fec_measure *measure; /* NULL if there are none */
    uint64_t uncounted;                /* not in its total yet */
    uint64_t unjudged;                 /* not in its history yet, since a link-down may explain them */
    int64_t unjudged_since_ms, unjudged_until_ms;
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

static struct earlier note_earlier(const struct totals *totals, enum port_counter counter)
{
    return (struct earlier){counter, totals_serves(totals, counter), totals_value(totals, counter)};
}

/* What a total starts with is old. A rise from a zero is new, though the zero was not yet believed. */
static uint64_t new_events(const struct totals *totals, struct earlier earlier, const struct changes *changes)
{
    return earlier.was_read ? totals_value(totals, earlier.counter) - earlier.value
                            : changes_events(changes, earlier.counter);
}

static void take_pcie_errors(struct detail *detail, const struct sample_list *list,
                             const struct detail_sample *given, struct link *link)
{
    struct totals *totals = &detail->totals;
    struct earlier fatal = note_earlier(totals, AER_FATAL), others = note_earlier(totals, AER_NON_FATAL);
    struct changes changes;
    totals_take(totals, list, &changes);
    link_note_events(link, CAUSE_NONFATAL_PCIE_ERRORS, new_events(totals, others, &changes),
                     given->when.read_ms);
    if (given->excuses_fatal_errors)
        open_findings_drop(&link->open, CAUSE_BIT(CAUSE_FATAL_PCIE_ERRORS));
    else
        link_note_events(link, CAUSE_FATAL_PCIE_ERRORS, new_events(totals, fatal, &changes),
                         given->when.read_ms);
}

static const struct fec_measure *find_fec_measure(const struct sample *sample)
{
    for (size_t i = 0; i < COUNT_OF(fec_measures); i++)
        if (sample_find(sample, fec_measures[i].counter))
            return &fec_measures[i];
    return NULL;
}

static void take_bit_errors(struct detail *detail, const struct sample_list *list,
                            const struct detail_sample *given, const struct link *link)
{
    struct totals *totals = &detail->totals;
    const struct fec_measure *measure = given->has_links_fec_errors ? find_fec_measure(list->samples) : NULL;
    struct earlier earlier = note_earlier(totals, measure ? measure->counter : PORT_NO_COUNTER);
    int64_t last_ms = totals->events.read_ms;
    struct changes changes;
    totals_take(totals, list, &changes);
    if (changes.has_events || changes.has_traffic)
        follow_bit_errors(detail, &changes, link, given->when.read_ms);
    detail->measure = measure;
    if (!measure)
        return;
    uint64_t events = new_events(totals, earlier, &changes);
    /* The link's total starts with its fellows, and must not jump if it starts later. */
    detail->uncounted +=
        last_ms || link->totals.events.read_ms ? events : totals_value(totals, measure->counter);
    if (link->changed_ms > last_ms || given->when.read_ms - last_ms > watch_traits[measure->watch].window_ms)
        return;
    if (!detail->unjudged || link->changed_ms > detail->unjudged_since_ms) {
        detail->unjudged = 0;
        detail->unjudged_since_ms = last_ms;
        detail->unjudged_until_ms = given->when.read_ms;
    }
    detail->unjudged += events;
}

void details_pass_fec_errors(struct details *details, struct link *link, int64_t now_ms)
{
    struct detail *detail = details->first;
    while (detail && !detail->measure)
        detail = detail->next;
    if (!detail || now_ms >= detail->totals.events.expires_ms)
        return;
    enum port_counter counter = watch_traits[detail->measure->watch].counter;
    uint64_t total = totals_value(&link->totals, counter);
    /* The first call renews a mark that was forgotten, which would otherwise cost the rise. */
    totals_derive(&link->totals, counter, total);
    totals_derive(&link->totals, counter, total + MIN(detail->uncounted, UINT64_MAX - 1 - total));
    detail->uncounted = 0;

    /* Only the link's own counters show a short link-down. */
    const struct sampling *events = &link->totals.events;
    if (events->read_ms < detail->unjudged_until_ms && now_ms < events->expires_ms)
        return;
    if (link->status.state == LINK_ACTIVE && link->changed_ms <= detail->unjudged_since_ms)
        link_add_events(link, detail->measure->watch, detail->unjudged, now_ms);
    detail->unjudged = 0;
}

static void take_one(struct details *details, enum detail_kind kind, unsigned number,
                     const struct detail_sample *given, struct link *link)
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
    if (kind == DETAIL_AER) {
        take_pcie_errors(detail, &list, given, link);
    } else if (kind == DETAIL_BITS) {
        take_bit_errors(detail, &list, given, link);
    } else {
        struct changes changes;
        totals_take(&detail->totals, &list, &changes);
        if (kind == DETAIL_PAUSE)
            measure_shares(detail, &changes);
    }
}

void details_take(struct details *details, const struct detail_sample *sample, struct link *link)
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
