#include "fabric-snmpd/query/snapshots.h"

#include <errno.h>
#include <string.h>

void snapshots_init(struct snapshots *snapshots, const char *run_dir, int64_t started_ms)
{
    *snapshots = (struct snapshots){.run_dir = run_dir, .started_ms = started_ms};
    for (enum writer collector = 0; collector < COLLECTOR_COUNT; collector++)
        snapshot_init(&snapshots->of[collector].snapshot, tables_schema(collector), run_dir);
}

void snapshots_free(struct snapshots *snapshots)
{
    for (size_t i = 0; i < COLLECTOR_COUNT; i++)
        snapshot_free(&snapshots->of[i].snapshot);
}

void snapshots_doubt(struct snapshots *snapshots)
{
    for (size_t i = 0; i < COLLECTOR_COUNT; i++)
        snapshots->of[i].is_current = false;
}

struct snapshot *snapshots_get(struct snapshots *snapshots, enum writer collector)
{
    struct followed_snapshot *followed = &snapshots->of[collector];
    struct snapshot *snapshot = &followed->snapshot;
    if (followed->is_current)
        return snapshot;
    followed->is_current = true;

    int error = snapshot_refresh(snapshot);
    for (size_t i = 0; i < snapshot->schema->table_count; i++)
        if (snapshot->tables[i].damaged)
            error = -EBADMSG;
    if (error && error != -ENOENT)
        fault_raise(&followed->fault, "%s: %s; waiting for the next", snapshot->file.path.text,
                    error == -EBADMSG ? "damaged, or from another version or boot" : strerror(-error));
    else if (!error && fault_active(&followed->fault))
        fault_clear(&followed->fault, "%s: readable again", snapshot->file.path.text);
    return snapshot;
}
