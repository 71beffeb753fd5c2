#include "fabric-snmpd/query/view.h"

#include "summary.h"

#include <string.h>

void view_init(struct view *view, const char *run_dir, int64_t started_ms)
{
    *view = (struct view){0};
    snapshots_init(&view->snapshots, run_dir, started_ms);
    snapshot_init(&view->summary, tables_schema(WRITER_SUMMARY), run_dir);
    bundle_init(&view->switches, tables_schema(WRITER_SWITCH), run_dir);
}

void view_free(struct view *view)
{
    snapshots_free(&view->snapshots);
    snapshot_free(&view->summary);
    bundle_free(&view->switches);
}

void view_begin(struct view *view, int64_t now_ms)
{
    view->now_ms = now_ms;
    view->summary_is_current = view->notices_are_current = view->switches_are_current = false;
    view->context = NULL;
    snapshots_doubt(&view->snapshots);
}

struct bundle *view_switches(struct view *view)
{
    if (!view->switches_are_current)
        bundle_refresh(&view->switches);
    view->switches_are_current = true;
    return &view->switches;
}

bool view_enter_switch(struct view *view, uint64_t guid)
{
    view->context = bundle_find(view_switches(view), guid);
    return view->context && view->context->report.state != REPORT_FAILING;
}

struct reason_parts view_port_reason(const struct view *view, struct rows *ports, size_t position)
{
    struct reason_parts parts = {"", "", ""};
    uint64_t starts;
    rows_text(ports, position, FAB_PORT_HEALTH_REASON, view->now_ms, parts.statement, sizeof parts.statement);
    if (view->now_ms >= rows_expiry(ports, position, FRESH_DERIVED) ||
        !rows_stored(ports, position, FAB_PORT_REASON_PARTS, &starts))
        return parts;
    char *remarks = parts.statement + strnlen(parts.statement, starts >> REASON_PART_BITS);
    TEXT_COPY(parts.remarks, remarks);
    *remarks = '\0';
    char *far_end = parts.statement + strnlen(parts.statement, starts & ((1U << REASON_PART_BITS) - 1));
    TEXT_COPY(parts.far_end, far_end);
    *far_end = '\0';
    return parts;
}

struct rows *view_rows(struct view *view, const struct table *table)
{
    static struct rows none;
    for (size_t i = 0; view->context && i < view->context->schema->table_count; i++)
        if (view->context->tables[i].table == table)
            return &view->context->tables[i];
    if (view->context) {
        none.table = table;
        return &none;
    }
    if (table->writer != WRITER_SUMMARY)
        return snapshot_rows(view_snapshot(view, table->writer), table);
    if (!view->summary_is_current)
        summary_build(&view->summary, &view->snapshots, view->now_ms);
    view->summary_is_current = true;
    if (table == &notice_table && !view->notices_are_current)
        summary_add_notices(&view->summary, &view->snapshots, view->now_ms);
    view->notices_are_current |= table == &notice_table;
    return snapshot_rows(&view->summary, table);
}
