/* A link's recent events, for the health rules. It has a window only for a kind that it has had an event of.
 */
#pragma once

#include "fabric-snmpd/link/totals.h"

/* In the order in which they are judged. A saved finding has their numbers, so add a new one at the end. */
enum watch {
    WATCH_LINK_DOWNS,
    WATCH_DAILY_LINK_DOWNS,
    WATCH_SYMBOL_ERRORS,
    WATCH_RCV_ERRORS,
    WATCH_CRC_ERRORS,
    WATCH_POST_FEC_ERRORS,
    WATCH_OVERRUNS,
    WATCH_INTEGRITY_ERRORS,
    WATCH_UNCORRECTABLE,
    WATCH_FEC_UNCORRECTABLE,
    WATCH_PAUSE_STORMS,
    WATCH_LINK_RECOVERIES,
    /* On a switch, the link-downs that nothing explains are judged instead of all. */
    WATCH_FLAPS,
    WATCH_DAILY_FLAPS,
    WATCH_OUTAGES,
    WATCH_COUNT,
};

struct watch_traits {
    const char *name;          /* in the saved state */
    const char *one, *many;    /* its events, in a reason */
    enum port_counter counter; /* none where the link's owner adds the events */
    int64_t window_ms;
    enum threshold threshold;
    enum cause cause;
    size_t column;          /* its gauge in fabPortTable */
    enum technology not_on; /* where the counter means something else */
    bool is_vital;          /* a link cannot be judged while the counter is full */
};

extern const struct watch_traits watch_traits[WATCH_COUNT];

/* "hour", as in "in the last hour". */
const char *history_window_name(const struct watch_traits *watch);

/* All zeros is an empty history. */
struct history {
    struct recent_events *first;
    int64_t pending_ms; /* when the last line errors that still await judgement were read */
    uint16_t settled;   /* a bit for each watch whose counter has been read since the link last changed */
    int64_t downs_excused_ms; /* link-downs before this are not counted */
};

/* It keeps its excuse. */
void history_free(struct history *history);
size_t history_size(const struct history *history);

/* Line errors from around a change of the link say nothing of the cable, and are not counted. */
void history_note_change(struct history *history);

/* Link-downs that showed in the link's state, which the counter may have missed. */
void history_add_seen_downs(struct history *history, uint64_t downs, int64_t now_ms);

/* For a watch that has no counter. */
void history_add(struct history *history, enum watch watch, uint64_t events, int64_t now_ms);

/* Empties the windows of the watches with one of these causes. */
void history_forget(struct history *history, cause_set causes);

struct sample_span {
    int64_t since_ms, read_ms; /* the last sample, and this one */
    bool is_unbroken;          /* the last sample had not gone stale */
    int64_t
        downs_known_ms; /* every link-down before this has been counted; later line errors wait for that */
    bool is_steady;     /* the link is up, and has not changed since this sample was read */
};

/* False if it had events that it could not place in a window, since the last sample had gone stale. */
bool history_take(struct history *history, enum technology technology, const struct changes *changes,
                  struct sample_span span);

uint64_t history_count(const struct history *history, enum watch watch, int64_t now_ms);

/* The same for the slices of the window that end after `since_ms`. */
uint64_t history_count_since(const struct history *history, enum watch watch, int64_t since_ms);

/* The end of the latest slice from which on there are more events than `most`. There must be that many. */
int64_t history_passed_ms(const struct history *history, enum watch watch, uint64_t most);

void history_save(const struct history *history, struct state_writer *writer);

/* Takes a record that history_save wrote, and passes over any other. */
void history_restore(struct history *history, struct state_record *record);
