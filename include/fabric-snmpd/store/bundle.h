/*
 * Many snapshots of one schema in one file, each under a key: one for each switch. They are written one by
 * one, so the writer holds only one switch's rows, and a reader checks only the one that it is asked for.
 */
#pragma once

#include "fabric-snmpd/store/snapshot.h"

struct bundle_entry {
    uint64_t key, offset, size;
};

struct bundle_writer {
    struct snapshot *snapshot;
    struct new_file file;
    struct bundle_entry *entries;
    size_t count, capacity, size;
};

/* The file is the snapshot's own. */
struct bundle_writer bundle_begin(struct snapshot *snapshot);

/* Writes the snapshot as it is now, and empties its rows. Keys must rise. */
void bundle_add(struct bundle_writer *writer, uint64_t key);

/* Replaces the file. Returns 0 or a negative errno. */
int bundle_commit(struct bundle_writer *writer);

struct bundle {
    struct snapshot member; /* the one that was last asked for; its file is the bundle's */
    const struct bundle_entry *entries, *current;
    size_t count;
    uint64_t keys_hash; /* it changes when the set of keys does */
};

void bundle_init(struct bundle *bundle, const struct schema *schema, const char *run_dir);
void bundle_free(struct bundle *bundle);

/* As snapshot_refresh. */
int bundle_refresh(struct bundle *bundle);

/* NULL if there is none, or it is damaged. The next call invalidates it. */
struct snapshot *bundle_find(struct bundle *bundle, uint64_t key);
