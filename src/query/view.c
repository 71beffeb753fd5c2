#include "fabric-snmpd/query/view.h"

#include "summary.h"

void view_init(struct view *view, const char *run_dir, int64_t started_ms)
{
    *view = (struct view){0};
    snapshots_init(&view->snapshots, run_dir, started_ms);
    snapshot_init(&view->summary, tables_schema(WRITER_SUMMARY), run_dir);
}

void view_free(struct view *view)
{
    snapshots_free(&view->snapshots);
    snapshot_free(&view->summary);
}

void view_begin(struct view *view, int64_t now_ms)
{
    view->now_ms = now_ms;
    view->summary_is_current = false;
    snapshots_doubt(&view->snapshots);
}

struct rows *view_rows(struct view *view, const struct table *table)
{
    if (table->writer != WRITER_SUMMARY)
        return snapshot_rows(view_snapshot(view, table->writer), table);
    if (!view->summary_is_current)
        summary_build(&view->summary, &view->snapshots, view->now_ms);
    view->summary_is_current = true;
    return snapshot_rows(&view->summary, table);
}
