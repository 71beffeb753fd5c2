#include "fabric-snmpd/query/view.h"

#include "summary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const struct table *const view_tables[] = {
    &fab_node_scalars, &fab_collector_table, &fab_port_table,
    &fab_roce_table,   &opa_port_stat_table, &mellanox_table,
    &if_table,         &if_x_table,          &amd_scalars,
    &amd_card_table,   &amd_port_table,      &amd_lif_table,
    &amd_lif_qp_table, &amd_qp_table,        NULL,
};

void view_init(struct view *view, const char *run_dir, int64_t started_ms)
{
    *view = (struct view){.run_dir = run_dir, .started_ms = started_ms};
    snapshot_init(&view->sources[VIEW_PORTS].snapshot, &ports_schema, run_dir);
    snapshot_init(&view->sources[VIEW_NIC].snapshot, &nic_schema, run_dir);
    snapshot_init(&view->sources[VIEW_QP].snapshot, &qp_schema, run_dir);
    snapshot_init(&view->summary, &summary_schema, run_dir);
}

void view_free(struct view *view)
{
    for (size_t i = 0; i < VIEW_COLLECTORS; i++)
        snapshot_unmap(&view->sources[i].snapshot);
    snapshot_clear(&view->summary);
}

void view_begin(struct view *view, int64_t now_ms)
{
    view->now_ms = now_ms;
    view->summary_is_current = false;
    for (size_t i = 0; i < VIEW_COLLECTORS; i++)
        view->sources[i].is_current = false;
}

struct snapshot *view_snapshot(struct view *view, size_t collector)
{
    struct view_source *source = &view->sources[collector];
    struct snapshot *snapshot = &source->snapshot;
    if (source->is_current)
        return snapshot;
    source->is_current = true;

    int error = snapshot_refresh(snapshot);
    for (size_t i = 0; i < SNAPSHOT_MAX_TABLES; i++)
        if (snapshot->tables[i].damaged)
            error = -EBADMSG;
    if (error && error != -ENOENT)
        fault_raise(&source->fault, "%s: %s; waiting for the next", snapshot->path.text,
                    error == -EBADMSG ? "damaged, or from another version or boot" : strerror(-error));
    else if (!error && fault_active(&source->fault))
        fault_clear(&source->fault, "%s: readable again", snapshot->path.text);
    return snapshot;
}

struct rows *view_rows(struct view *view, const struct table *table)
{
    for (size_t i = 0; i < VIEW_COLLECTORS; i++)
        if (snapshot_rows(&view->sources[i].snapshot, table))
            return snapshot_rows(view_snapshot(view, i), table);
    if (!view->summary_is_current)
        summary_build(view);
    view->summary_is_current = true;
    return snapshot_rows(&view->summary, table);
}
