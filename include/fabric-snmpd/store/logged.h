/*
 * What a collector's events have last said of each subject, so that its successor neither repeats that nor
 * misses a change. It is kept as NAME.logged in the state directory, and in the run directory too, which
 * still works when the disk is full.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

/* All zeros but for the key is a subject of which there is nothing to remember. */
struct logged {
    uint64_t key;
    uint64_t causes[2]; /* a bit for each, those of notices too */
    uint32_t detail;    /* of those causes whose numbers matter, such as a slow link's rate */
    uint8_t health;
    bool is_down; /* a host's link, whatever its health */
};

/* Events that could not be written. */
struct event_gap {
    uint32_t count;
    uint32_t first, last; /* their times */
    char error[64];
};

/* All zeros is empty. */
struct logged_set {
    struct logged *items; /* in the order of their keys */
    size_t count, capacity;
    struct event_gap gap;
    bool has_changed;
    bool is_behind_on_disk;
};

struct logged logged_get(const struct logged_set *set, uint64_t key);

/* Returns whether the set has the subject now. */
bool logged_put(struct logged_set *set, struct logged item);

void logged_free(struct logged_set *set);

/* Fills an empty set. What is damaged is passed over, and at worst is logged a second time. */
void logged_load(struct logged_set *set, const char *name, const char *run_dir, const char *state_dir);

/* Writes it if it has changed. After a failure, the next call tries again. */
void logged_save(struct logged_set *set, const char *name, const char *run_dir, const char *state_dir);
