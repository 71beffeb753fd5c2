/* All tables as a reader sees them at one moment: the agent's and the commands' way to the snapshots. */
#pragma once

#include "fabric-snmpd/query/snapshots.h"
#include "fabric-snmpd/store/bundle.h"

struct view {
    struct snapshots snapshots;
    int64_t now_ms;
    struct snapshot summary;
    bool summary_is_current, notices_are_current;
    struct bundle switches;
    bool switches_are_current;
    struct snapshot *context; /* the switch whose tables these are; NULL for the node's */
};

/* A collector that has published nothing within its deadline after `started_ms` is failing. */
void view_init(struct view *view, const char *run_dir, int64_t started_ms);
void view_free(struct view *view);

/* Starts a new moment, after which older rows must not be used. Each file is checked when next needed. */
void view_begin(struct view *view, int64_t now_ms);

static inline struct snapshot *view_snapshot(struct view *view, enum writer collector)
{
    return snapshots_get(&view->snapshots, collector);
}

struct bundle *view_switches(struct view *view);

/* Makes the view that of one switch, until the next moment. False if there is no such switch, or it is dead;
 * its rows are then there all the same.
 */
bool view_enter_switch(struct view *view, uint64_t guid);

static inline void view_leave_switch(struct view *view)
{
    view->context = NULL;
}

/* Without a snapshot the table is empty, and so is one that a switch does not have. */
struct rows *view_rows(struct view *view, const struct table *table);

#define ABSENT UINT64_MAX

/* A row, as it is at one moment. */
struct row_ref {
    struct rows *rows;
    size_t position;
    int64_t now_ms;
};

static inline uint64_t number_at(struct row_ref row, size_t column)
{
    return rows_number(row.rows, row.position, column, row.now_ms, ABSENT);
}

/* However stale it is, and also of a column that is not served. 0 if there is none. */
static inline uint64_t stored_at(struct row_ref row, size_t column)
{
    uint64_t number;
    return rows_stored(row.rows, row.position, column, &number) ? number : 0;
}

#define TEXT_AT(array, row, column)                                                                          \
    rows_text((row).rows, (row).position, column, (row).now_ms, array, sizeof(array))

/* The parts of a reason, so that a command can leave one out. */
struct reason_parts {
    char statement[MESSAGE_SIZE];
    char far_end[MESSAGE_SIZE]; /* ", to leaf1 port 3", or "" */
    char remarks[MESSAGE_SIZE]; /* each starts with "; "; the advice to run `forget` is left out */
    enum forget_effect effect;
    char forget_name[MESSAGE_SIZE]; /* as a shell takes it; "" if it is not advised, or the name was cut short
                                     */
};

/* Of a notice, the columns are NOTICE_TEXT and NOTICE_TEXT_PARTS. */
struct reason_parts view_reason(struct row_ref row, size_t text_column, size_t parts_column);

static inline struct reason_parts view_port_reason(const struct view *view, struct rows *ports,
                                                   size_t position)
{
    return view_reason((struct row_ref){ports, position, view->now_ms}, FAB_PORT_HEALTH_REASON,
                       FAB_PORT_REASON_PARTS);
}
