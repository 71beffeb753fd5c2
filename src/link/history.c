#include "fabric-snmpd/link/history.h"

#include "fabric-snmpd/link/window.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>

/* On Omni-Path the integrity counter counts ordinary retries. On Ethernet, receive errors include others'
 * faults. */
// clang-format off
const struct watch_traits watch_traits[WATCH_COUNT] = {
    [WATCH_LINK_DOWNS] = {"link-downs in 10 minutes", "link-down", "link-downs",
        PORT_LINK_DOWNED, 10 * MINUTE_MS, THRESHOLD_LINK_DOWNS, CAUSE_FLAPPING,
        .column = FAB_PORT_RECENT_LINK_DOWNS},
    [WATCH_DAILY_LINK_DOWNS] = {"link-downs in a day", "link-down", "link-downs",
        PORT_LINK_DOWNED, DAY_MS, THRESHOLD_DAILY_LINK_DOWNS, CAUSE_FLAPPING,
        .column = FAB_PORT_DAILY_LINK_DOWNS},
    [WATCH_SYMBOL_ERRORS] = {"symbol errors in an hour", "symbol error", "symbol errors",
        PORT_SYMBOL_ERRORS, HOUR_MS, THRESHOLD_SYMBOL_ERRORS, CAUSE_SYMBOL_ERRORS,
        .column = FAB_PORT_RECENT_SYMBOL_ERRORS, .is_vital = true},
    [WATCH_RCV_ERRORS] = {"receive errors in an hour", "receive error", "receive errors",
        PORT_RCV_ERRORS, HOUR_MS, THRESHOLD_RCV_ERRORS, CAUSE_RECEIVE_ERRORS,
        .column = FAB_PORT_RECENT_RCV_ERRORS, .not_on = TECHNOLOGY_ETHERNET, .is_vital = true},
    [WATCH_CRC_ERRORS] = {"CRC errors in an hour", "CRC error", "CRC errors",
        PORT_CRC_ERRORS, HOUR_MS, THRESHOLD_CRC_ERRORS, CAUSE_CRC_ERRORS,
        .column = FAB_PORT_RECENT_CRC_ERRORS},
    [WATCH_POST_FEC_ERRORS] = {"errors left after FEC in an hour", "error left after FEC", "errors left after FEC",
        PORT_POST_FEC_ERRORS, HOUR_MS, THRESHOLD_POST_FEC_ERRORS, CAUSE_POST_FEC_ERRORS,
        .column = FAB_PORT_RECENT_POST_FEC_ERRORS},
    [WATCH_OVERRUNS] = {"overruns in an hour", "buffer overrun", "buffer overruns",
        PORT_OVERRUNS, HOUR_MS, THRESHOLD_OVERRUNS, CAUSE_OVERRUNS,
        .column = FAB_PORT_RECENT_OVERRUNS, .not_on = TECHNOLOGY_OMNI_PATH},
    [WATCH_INTEGRITY_ERRORS] = {"integrity errors in an hour", "link integrity error", "link integrity errors",
        PORT_INTEGRITY_ERRORS, HOUR_MS, THRESHOLD_INTEGRITY_ERRORS, CAUSE_INTEGRITY_ERRORS,
        .column = FAB_PORT_RECENT_INTEGRITY_ERRORS, .not_on = TECHNOLOGY_OMNI_PATH},
    [WATCH_UNCORRECTABLE] = {"uncorrectable errors in an hour", "uncorrectable error", "uncorrectable errors",
        PORT_UNCORRECTABLE_ERRORS, HOUR_MS, THRESHOLD_UNCORRECTABLE, CAUSE_UNCORRECTABLE_ERRORS,
        .column = FAB_PORT_RECENT_UNCORRECTABLE},
    [WATCH_FEC_UNCORRECTABLE] = {"uncorrectable FEC words in an hour", "uncorrectable FEC word", "uncorrectable FEC words",
        PORT_FEC_UNCORRECTABLE, HOUR_MS, THRESHOLD_FEC_UNCORRECTABLE, CAUSE_UNCORRECTABLE_FEC,
        .column = FAB_PORT_RECENT_FEC_UNCORRECTABLE},
    [WATCH_PAUSE_STORMS] = {"pause storms in an hour", "pause storm error", "pause storm errors",
        PORT_PAUSE_STORMS, HOUR_MS, THRESHOLD_PAUSE_STORMS, CAUSE_PAUSE_STORMS,
        .column = FAB_PORT_RECENT_PAUSE_STORMS},
    [WATCH_LINK_RECOVERIES] = {"recoveries in a minute", "link recovery", "link recoveries",
        PORT_LINK_RECOVERIES, MINUTE_MS, THRESHOLD_LINK_RECOVERIES, CAUSE_LINK_RECOVERIES,
        .column = FAB_PORT_RECENT_RECOVERIES},
    [WATCH_FLAPS] = {"unexplained link-downs in 10 minutes", "link-down", "link-downs",
        PORT_NO_COUNTER, 10 * MINUTE_MS, THRESHOLD_LINK_DOWNS, .cause = CAUSE_FLAPPING},
    [WATCH_DAILY_FLAPS] = {"unexplained link-downs in a day", "link-down", "link-downs",
        PORT_NO_COUNTER, DAY_MS, THRESHOLD_DAILY_LINK_DOWNS, .cause = CAUSE_FLAPPING},
    [WATCH_OUTAGES] = {"outages in an hour", "outage", "outages",
        PORT_NO_COUNTER, HOUR_MS, THRESHOLD_OUTAGES, .cause = CAUSE_FLAPPING},
};
// clang-format on
_Static_assert(WATCH_COUNT <= 16, "a history has a bit for each watch");

const char *history_window_name(const struct watch_traits *watch)
{
    if (watch->window_ms >= HOUR_MS)
        return watch->window_ms == DAY_MS ? "day" : "hour";
    return watch->window_ms == MINUTE_MS ? "minute" : "10 minutes";
}

struct recent_events {
    struct recent_events *next;
    enum watch watch;
    bool is_seen; /* in the link's state, and not by its counter */
    uint64_t pending;
    struct window window;
};

static struct recent_events *find_or_add(struct history *history, enum watch watch, bool is_seen)
{
    struct recent_events **place = &history->first;
    while (*place && ((*place)->watch != watch || (*place)->is_seen != is_seen))
        place = &(*place)->next;
    if (!*place) {
        *place = array_new(1, sizeof **place);
        (*place)->watch = watch;
        (*place)->is_seen = is_seen;
    }
    return *place;
}

static void add(struct history *history, enum watch watch, bool is_seen, uint64_t events, int64_t now_ms)
{
    if (events)
        window_add(&find_or_add(history, watch, is_seen)->window, watch_traits[watch].window_ms, now_ms,
                   events);
}

void history_free(struct history *history)
{
    for (struct recent_events *recent = history->first, *next; recent; recent = next) {
        next = recent->next;
        free(recent);
    }
    *history = (struct history){.downs_excused_ms = history->downs_excused_ms};
}

void history_add(struct history *history, enum watch watch, uint64_t events, int64_t now_ms)
{
    add(history, watch, false, events, now_ms);
}

void history_forget(struct history *history, cause_set causes)
{
    for (struct recent_events *recent = history->first; recent; recent = recent->next)
        if (causes & CAUSE_BIT(watch_traits[recent->watch].cause))
            recent->window = (struct window){0};
}

size_t history_size(const struct history *history)
{
    size_t size = 0;
    for (const struct recent_events *recent = history->first; recent; recent = recent->next)
        size += sizeof *recent;
    return size;
}

void history_note_change(struct history *history)
{
    history->settled = 0;
    for (struct recent_events *recent = history->first; recent; recent = recent->next)
        recent->pending = 0;
}

void history_add_seen_downs(struct history *history, uint64_t downs, int64_t now_ms)
{
    for (enum watch watch = 0; watch < WATCH_COUNT && now_ms >= history->downs_excused_ms; watch++)
        if (watch_traits[watch].counter == PORT_LINK_DOWNED)
            add(history, watch, true, downs, now_ms);
}

/* Counts the line errors that no link-down has explained, and frees the windows that have emptied. */
static void release_pending(struct history *history, struct sample_span span)
{
    for (struct recent_events **place = &history->first, *recent; (recent = *place);) {
        int64_t window_ms = watch_traits[recent->watch].window_ms;
        if (history->pending_ms <= span.downs_known_ms) {
            window_add(&recent->window, window_ms, span.read_ms, recent->pending);
            recent->pending = 0;
        }
        if (recent->pending || window_count(&recent->window, window_ms, span.read_ms)) {
            place = &recent->next;
        } else {
            *place = recent->next;
            free(recent);
        }
    }
}

/* Where the interval is longer than the window, the window gets its share. After a break it gets nothing. */
static uint64_t within_window(uint64_t events, int64_t window_ms, struct sample_span span)
{
    int64_t elapsed_ms = span.read_ms - span.since_ms;
    if (elapsed_ms <= window_ms)
        return events;
    return span.is_unbroken ? (uint64_t)((double)events * (double)window_ms / (double)elapsed_ms) : 0;
}

bool history_take(struct history *history, enum technology technology, const struct changes *changes,
                  struct sample_span span)
{
    bool has_placed_all = true;
    release_pending(history, span);
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        const struct watch_traits *traits = &watch_traits[watch];
        if (!traits->counter)
            continue;
        uint32_t bit = 1U << watch;
        uint64_t rise = technology == traits->not_on ? 0 : changes_events(changes, traits->counter);
        uint64_t events = rise ? within_window(rise, traits->window_ms, span) : 0;
        has_placed_all &= span.is_unbroken || events == rise;
        if (traits->counter == PORT_LINK_DOWNED) {
            add(history, watch, false, span.since_ms < history->downs_excused_ms ? 0 : events, span.read_ms);
        } else if (events && history->settled & bit) {
            find_or_add(history, watch, false)->pending += events;
            history->pending_ms = span.read_ms;
        }
        /* A reading that was doubted holds its events back, so it settles nothing. */
        if (changes->outcomes[traits->counter] == OUTCOME_NONE)
            history->settled &= ~bit;
        else if (changes->outcomes[traits->counter] != OUTCOME_DOUBTED && span.is_steady)
            history->settled |= bit;
    }
    release_pending(history, span);
    return has_placed_all;
}

uint64_t history_count(const struct history *history, enum watch watch, int64_t now_ms)
{
    /* The counter and the state see the same link-downs at different moments, so they are not added. */
    uint64_t most = 0;
    for (const struct recent_events *recent = history->first; recent; recent = recent->next) {
        if (recent->watch == watch) {
            uint64_t count = window_count(&recent->window, watch_traits[watch].window_ms, now_ms);
            most = MAX(most, count);
        }
    }
    return most;
}

static int64_t slice_ms(enum watch watch)
{
    return watch_traits[watch].window_ms / WINDOW_SLICES;
}

uint64_t history_count_since(const struct history *history, enum watch watch, int64_t since_ms)
{
    return history_count(history, watch, since_ms + watch_traits[watch].window_ms);
}

int64_t history_passed_ms(const struct history *history, enum watch watch, uint64_t most)
{
    int64_t passed_ms = 0;
    for (const struct recent_events *recent = history->first; recent; recent = recent->next) {
        uint64_t count = 0;
        int64_t start_ms = 0;
        for (size_t nth = WINDOW_SLICES + 1; recent->watch == watch && count <= most && nth--;)
            count += window_slice(&recent->window, watch_traits[watch].window_ms, nth, &start_ms);
        passed_ms = count > most ? MAX(passed_ms, start_ms + slice_ms(watch)) : passed_ms;
    }
    return passed_ms;
}

/* A record of a watch is one slice of its window, or its pending errors. */
struct saved_events {
    int64_t time_ms;
    uint64_t count, pending;
    bool is_seen;
};

static const struct state_field event_fields[] = {
    STATE_FIELD("time", struct saved_events, time_ms),
    STATE_FIELD("count", struct saved_events, count),
    STATE_FIELD("pending", struct saved_events, pending),
    STATE_FIELD("seen", struct saved_events, is_seen),
    {0},
};

static void save_events(struct state_writer *writer, enum watch watch, struct saved_events saved)
{
    if (!saved.count && !saved.pending)
        return;
    state_begin(writer, watch_traits[watch].name);
    state_put_fields(writer, event_fields, &saved);
}

static void save_bits(struct state_writer *writer, const char *kind, unsigned bits)
{
    if (bits)
        state_begin(writer, kind);
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
        if (bits >> watch & 1)
            state_put(writer, watch_traits[watch].name, 1);
}

void history_save(const struct history *history, struct state_writer *writer)
{
    save_bits(writer, "settled", history->settled);
    for (const struct recent_events *recent = history->first; recent; recent = recent->next) {
        for (size_t nth = 0; nth <= WINDOW_SLICES; nth++) {
            struct saved_events saved = {.is_seen = recent->is_seen};
            saved.count =
                window_slice(&recent->window, watch_traits[recent->watch].window_ms, nth, &saved.time_ms);
            save_events(writer, recent->watch, saved);
        }
        save_events(writer, recent->watch,
                    (struct saved_events){history->pending_ms, .pending = recent->pending});
    }
}

void history_restore(struct history *history, struct state_record *record)
{
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        uint16_t bit = (uint16_t)(state_get(record, watch_traits[watch].name, &(uint64_t){0}) << watch);
        history->settled |= state_is(record, "settled") ? bit : 0;
        if (!state_is(record, watch_traits[watch].name))
            continue;
        struct saved_events saved = {0};
        state_get_fields(record, event_fields, &saved);
        add(history, watch, saved.is_seen, saved.count, saved.time_ms);
        if (saved.pending) {
            find_or_add(history, watch, false)->pending = saved.pending;
            history->pending_ms = saved.time_ms;
        }
    }
}
