/* The latest snapshot of each collector, mapped when it is first needed. */
#pragma once

#include "fabric-snmpd/mib/tables.h"

struct snapshots {
    const char *run_dir;
    int64_t started_ms; /* when the daemon was */
    struct followed_snapshot {
        struct snapshot snapshot;
        struct fault fault; /* why the file cannot be used */
        bool is_current;
    } of[COLLECTOR_COUNT];
};

void snapshots_init(struct snapshots *snapshots, const char *run_dir, int64_t started_ms);
void snapshots_free(struct snapshots *snapshots);

/* Has each file looked at again when it is next asked for. */
void snapshots_doubt(struct snapshots *snapshots);

struct snapshot *snapshots_get(struct snapshots *snapshots, enum writer collector);
