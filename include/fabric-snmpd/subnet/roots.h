/* The roots of congestion from sweep to sweep: since when each has lasted, its events, and its row. */
#pragma once

#include "fabric-snmpd/subnet/congestion.h"
#include "fabric-snmpd/subnet/events.h"

/* All zeros is none. */
struct roots {
    struct followed_root {
        struct root root;
        int64_t since_ms, seen_ms;
        bool is_present; /* in the last sweep */
        bool has_event;
    } * items; /* in the order of congestion_compare */
    size_t count, capacity;
};

/* Finds those of the sweep that has just been judged. One that has lasted is an event, and so is its end. */
void roots_review(struct roots *roots, const struct judge *judge, struct event_log *events);

/* The worst come first. */
void roots_add_rows(const struct roots *roots, const struct judge *judge, struct snapshot *snapshot);

void roots_save(const struct roots *roots, struct state_writer *writer);
void roots_restore(struct roots *roots, struct state_record *record);
void roots_free(struct roots *roots);
