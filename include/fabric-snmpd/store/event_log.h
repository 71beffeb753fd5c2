/*
 * The history: events.jsonl in the state directory, to which each collector adds its events. When it is full
 * it becomes events.jsonl.1, in place of the last one.
 */
#pragma once

#include "fabric-snmpd/store/event.h"
#include "fabric-snmpd/store/logged.h"

enum { EVENT_FILE_BYTES = 8 << 20 };

/* One collector's. All zeros sends events only to the log. */
struct event_log {
    const char *name, *run_dir, *state_dir;
    struct logged_set logged;
    char *waiting; /* whole lines, after one byte that can end a torn line */
    size_t waiting_size;
    uint32_t first_time, last_time; /* of those */
    struct fault fault;
};

/* Reads what the collector's predecessor has logged. The texts must last. */
void event_log_open(struct event_log *log, const char *name, const char *run_dir, const char *state_dir);
void event_log_close(struct event_log *log);

/* Logs the event at once, and keeps it for the file. */
void event_log_add(struct event_log *log, const struct event *event);

/* Writes the events that wait, and so may wait for the disk. Those that cannot be written become a gap. */
void event_log_flush(struct event_log *log);

/* What could not be read. */
struct event_reading {
    size_t damaged, later_version; /* lines */
    bool has_file;
    int error; /* the errno of a file that is there, or 0 */
};

typedef void event_taker(const struct event *event, void *context);

/* Gives the events from `since` on, in the order in which they were written. Each is only lent. */
struct event_reading event_log_read(const char *state_dir, int64_t since, event_taker *take, void *context);

/* Gives the gap that this collector has not been able to write yet, if there is one from `since` on. */
void event_log_read_gap(const char *name, const char *run_dir, int64_t since, event_taker *take,
                        void *context);
