#include "summary.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/text.h"

#include <inttypes.h>

/* The longest that a first result can take: one sweep; two nicctl runs; those, and one card's QPs. */
static const int64_t first_snapshot_ms[VIEW_COLLECTORS] = {12 * SECOND_MS, 25 * SECOND_MS, 160 * SECOND_MS};

struct verdict {
    uint64_t health;
    size_t equals; /* how many other things are as bad */
    char reason[2 * MESSAGE_SIZE];
};

static void weigh(struct verdict *worst, uint64_t health, const char *subject, const char *reason)
{
    if (health > HEALTH_UNUSED && health == worst->health)
        worst->equals++;
    if (health <= MAX(worst->health, HEALTH_UNUSED))
        return;
    *worst = (struct verdict){.health = health};
    TEXT_FORMAT(worst->reason, "%s: %s", subject, reason);
}

/* The collector's report, corrected for its own silence. */
static struct report judge_collector(struct view *view, size_t collector)
{
    const struct snapshot *snapshot = view_snapshot(view, collector);
    const struct fault *fault = &view->sources[collector].fault;
    struct report report = snapshot->report;
    if (!snapshot->mapping) {
        if (view->now_ms < view->started_ms + first_snapshot_ms[collector])
            return report;
        TEXT_FORMAT(report.error, "no snapshot in %s; see the daemon's log", view->run_dir);
    } else if (view->now_ms >= report.expires_ms) {
        TEXT_FORMAT(report.error, "no new data for %" PRId64 " s; see the daemon's log",
                    (view->now_ms - report.published_ms) / SECOND_MS);
    } else {
        return report;
    }
    if (fault_active(fault))
        TEXT_COPY(report.error, fault->text);
    report.state = REPORT_FAILING;
    return report;
}

static void add_collector(struct view *view, size_t collector, struct verdict *worst)
{
    struct report report = judge_collector(view, collector);
    const char *name = view->sources[collector].snapshot.schema->name;
    struct draft row =
        rows_add(snapshot_rows(&view->summary, &fab_collector_table), &(uint32_t){(uint32_t)collector + 1});
    draft_set_text(row, COLLECTOR_NAME, name);
    draft_set(row, COLLECTOR_STATE, (uint64_t)report.state);
    draft_set_text(row, COLLECTOR_LAST_ERROR, report.error);
    draft_set_known(row, COLLECTOR_SUCCESS_AGE, (uint64_t)report.succeeded_ms);
    if (report.interval_ms) {
        draft_set(row, COLLECTOR_INTERVAL, howmany((uint64_t)report.interval_ms, SECOND_MS));
        draft_set(row, COLLECTOR_CONFIGURED_INTERVAL,
                  howmany((uint64_t)report.configured_interval_ms, SECOND_MS));
        draft_set(row, COLLECTOR_DURATION, (uint64_t)report.duration_ms);
    }

    /* QP statistics say nothing about whether a job can run. */
    if (collector == VIEW_QP)
        return;
    char subject[32];
    TEXT_FORMAT(subject, "%s collector", name);
    if (report.state == REPORT_FAILING || report.state == REPORT_STARTING || report.is_partial)
        weigh(worst, HEALTH_UNKNOWN, subject, report.state == REPORT_FAILING ? report.error : "starting");
    if (report.missing[0] && view->now_ms < report.expires_ms)
        weigh(worst, HEALTH_MISSING, "expected port", report.missing);
}

static void weigh_ports(struct rows *ports, int64_t now_ms, struct verdict *worst)
{
    for (size_t i = 0; i < ports->summary.count; i++) {
        uint64_t health = rows_number(ports, i, FAB_PORT_HEALTH, now_ms, HEALTH_UNKNOWN);
        if (health <= HEALTH_UNUSED)
            continue;
        char name[PORT_NAME_SIZE], reason[MESSAGE_SIZE];
        rows_text(ports, i, FAB_PORT_NAME, now_ms, name, sizeof name);
        rows_text(ports, i, FAB_PORT_HEALTH_REASON, now_ms, reason, sizeof reason);
        weigh(worst, health, *name ? name : "a port", *name ? reason : "its row in the snapshot is damaged");
    }
}

void summary_build(struct view *view)
{
    snapshot_clear(&view->summary);
    struct rows *ports = view_rows(view, &fab_port_table);
    struct verdict worst = {.health = HEALTH_OK};
    TEXT_COPY(worst.reason, ports->summary.count ? "no port has a problem" : "no fabric ports");
    for (size_t i = 0; i < VIEW_COLLECTORS; i++)
        add_collector(view, i, &worst);
    weigh_ports(ports, view->now_ms, &worst);

    char reason[MESSAGE_SIZE];
    if (worst.equals)
        TEXT_FORMAT(reason, "%.230s (and %zu more)", worst.reason, worst.equals);
    struct draft row = rows_add(snapshot_rows(&view->summary, &fab_node_scalars), &(uint32_t){0});
    draft_set(row, NODE_HEALTH, worst.health);
    draft_set_text(row, NODE_HEALTH_REASON, worst.equals ? reason : worst.reason);
    if (view->sources[VIEW_PORTS].snapshot.mapping)
        draft_set(row, NODE_PORT_COUNT, ports->summary.count);
    draft_set_text(row, NODE_VERSION, FABRIC_SNMPD_VERSION);
    rows_seal(snapshot_rows(&view->summary, &fab_node_scalars));
    rows_seal(snapshot_rows(&view->summary, &fab_collector_table));
}
