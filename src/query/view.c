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

struct reason_parts view_reason(struct row_ref row, size_t text_column, size_t parts_column)
{
    struct reason_parts parts = {.statement = ""};
    char *text = parts.statement;
    uint64_t cell;
    TEXT_AT(parts.statement, row, text_column);
    if (row.now_ms >= rows_expiry(row.rows, row.position, FRESH_DERIVED) ||
        !rows_stored(row.rows, row.position, parts_column, &cell))
        return parts;
    struct reason_marks marks = reason_marks_unpack(cell);
    if (marks.effect && marks.effect < FORGET_EFFECT_COUNT) {
        char *name = text + strnlen(text, marks.name), *end = text + strnlen(text, marks.advice_end);
        parts.effect = marks.effect;
        /* Part of a name may be another's. */
        if (name < end && marks.advice_end < REASON_SIZE - 1)
            TEXT_FORMAT(parts.forget_name, "%.*s", (int)(end - name), name);
        memmove(text + strnlen(text, MIN(marks.advice, marks.advice_end)), end, strlen(end) + 1);
    }
    char *remarks = text + strnlen(text, marks.remarks);
    TEXT_COPY(parts.remarks, remarks);
    *remarks = '\0';
    char *far_end = text + strnlen(text, marks.far_end);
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
