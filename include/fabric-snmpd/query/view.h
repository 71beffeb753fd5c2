/* All tables as a reader sees them at one moment: the agent's and the commands' way to the snapshots. */
#pragma once

#include "fabric-snmpd/mib/tables.h"

/* A collector's row in fabCollectorTable is its number here plus one. */
enum { VIEW_PORTS, VIEW_NIC, VIEW_QP, VIEW_COLLECTORS };

struct view_source {
    struct snapshot snapshot;
    struct fault fault;
    bool is_current;
};

struct view {
    const char *run_dir;
    int64_t started_ms;
    int64_t now_ms;
    struct view_source sources[VIEW_COLLECTORS];
    struct snapshot summary;
    bool summary_is_current;
};

/* A collector that has published nothing within its deadline after `started_ms` is failing. */
void view_init(struct view *view, const char *run_dir, int64_t started_ms);
void view_free(struct view *view);

/* Starts a new moment, after which older rows must not be used. Each file is checked when next needed. */
void view_begin(struct view *view, int64_t now_ms);

struct snapshot *view_snapshot(struct view *view, size_t collector);

/* Never NULL for a table of tables.h. Without a snapshot the table is empty. */
struct rows *view_rows(struct view *view, const struct table *table);

/* Every table of tables.h, ended by NULL. */
extern const struct table *const view_tables[];
