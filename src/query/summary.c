#include "summary.h"

#include "fabric-snmpd/mib/worst.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/text.h"

#include <inttypes.h>
#include <string.h>

/* The collector's report, corrected for its own silence. */
static struct report judge_collector(struct snapshots *snapshots, enum writer collector, int64_t now_ms)
{
    const struct snapshot *snapshot = snapshots_get(snapshots, collector);
    const struct fault *fault = &snapshots->of[collector].fault;
    struct report report = snapshot->report;
    int write_error = run_dir_failure(snapshots->run_dir, snapshot->schema->name);
    int64_t first_result_ms = snapshots->started_ms + collector_traits[collector].first_result_s * SECOND_MS;
    if (!write_error && now_ms < (snapshot->file.bytes ? report.expires_ms : first_result_ms))
        return report;
    if (write_error)
        TEXT_FORMAT(report.error, "cannot write to %s: %s", snapshots->run_dir, strerror(-write_error));
    else if (fault_active(fault))
        TEXT_COPY(report.error, fault->text);
    else if (!snapshot->file.bytes)
        TEXT_FORMAT(report.error, "no snapshot in %s; see the daemon's log", snapshots->run_dir);
    else
        TEXT_FORMAT(report.error, "no new data for %" PRId64 " s; see the daemon's log",
                    (now_ms - report.published_ms) / SECOND_MS);
    report.state = REPORT_FAILING;
    return report;
}

static void add_collector(struct rows *rows, const struct collector_traits *collector, struct report report)
{
    struct draft row = rows_add(rows, &collector->index);
    draft_set_text(row, FAB_COLLECTOR_NAME, collector->name);
    draft_set(row, FAB_COLLECTOR_STATE, (uint64_t)report.state);
    draft_set_text(row, FAB_COLLECTOR_LAST_ERROR, report.error);
    draft_set_known(row, FAB_COLLECTOR_SUCCESS_AGE, (uint64_t)report.succeeded_ms);
    if (report.interval_ms) {
        draft_set(row, FAB_COLLECTOR_INTERVAL, howmany((uint64_t)report.interval_ms, SECOND_MS));
        draft_set(row, FAB_COLLECTOR_CONFIGURED_INTERVAL,
                  howmany((uint64_t)report.configured_interval_ms, SECOND_MS));
        draft_set(row, FAB_COLLECTOR_DURATION, (uint64_t)report.duration_ms);
    }
}

static void weigh_collector(const char *name, const struct report *report, int64_t now_ms,
                            struct worst *worst)
{
    char subject[32];
    TEXT_FORMAT(subject, "%s collector", name);
    if (report->state == REPORT_FAILING)
        worst_add(worst, HEALTH_UNKNOWN, CAUSE_COLLECTOR_FAILING, subject, report->error);
    if (report->state == REPORT_STARTING)
        worst_add(worst, HEALTH_UNKNOWN, CAUSE_STARTING, subject, "starting");
    /* As for a port, what is known to be bad outlasts the data. */
    if (report->health <= HEALTH_MISSING && (now_ms < report->expires_ms || report->health >= HEALTH_DOWN))
        worst_add(worst, (enum health)MAX(report->health, 0), (enum cause)report->cause, "", report->reason);
}

static void weigh_ports(struct rows *ports, int64_t now_ms, struct worst *worst)
{
    for (size_t i = 0; i < ports->summary.count; i++) {
        enum health health = rows_number(ports, i, FAB_PORT_HEALTH, now_ms, HEALTH_UNKNOWN);
        if (health <= HEALTH_UNUSED)
            continue;
        char name[PORT_NAME_SIZE], reason[MESSAGE_SIZE];
        rows_text(ports, i, FAB_PORT_NAME, now_ms, name, sizeof name);
        rows_text(ports, i, FAB_PORT_HEALTH_REASON, now_ms, reason, sizeof reason);
        worst_add(worst, health, rows_number(ports, i, FAB_PORT_CAUSE, now_ms, CAUSE_NO_FRESH_DATA),
                  *name ? name : "a port", *name ? reason : "its row in the snapshot is damaged");
    }
}

void summary_build(struct snapshot *summary, struct snapshots *snapshots, int64_t now_ms)
{
    snapshot_clear(summary);
    struct snapshot *host = snapshots_get(snapshots, COLLECTOR_PORTS);
    struct rows *ports = snapshot_rows(host, &fab_port_table);
    char no_ports[MESSAGE_SIZE] = "no fabric ports";
    if (*host->report.unserved)
        TEXT_FORMAT(no_ports, "no port is judged; not served: %s", host->report.unserved);
    struct worst worst = worst_start(ports->summary.count ? "no port has a problem" : no_ports);
    for (enum writer collector = 0; collector < COLLECTOR_COUNT; collector++) {
        const struct collector_traits *traits = &collector_traits[collector];
        if (traits->needs_subnet && !snapshots_get(snapshots, collector)->file.bytes &&
            !run_dir_failure(snapshots->run_dir, traits->name))
            continue;
        struct report report = judge_collector(snapshots, collector, now_ms);
        add_collector(snapshot_rows(summary, &fab_collector_table), traits, report);
        if (traits->affects_health)
            weigh_collector(traits->name, &report, now_ms, &worst);
    }
    weigh_ports(ports, now_ms, &worst);
    worst_finish(&worst);

    struct draft row = rows_add(snapshot_rows(summary, &fab_node_scalars), &(uint32_t){0});
    draft_set_expiry(row, FRESH_DERIVED, NEVER_MS);
    draft_set(row, NODE_HEALTH, worst.health);
    draft_set_text(row, NODE_HEALTH_REASON, worst.reason);
    draft_set(row, NODE_CAUSE, worst.cause);
    if (host->file.bytes) {
        draft_set(row, NODE_PORT_COUNT, ports->summary.count);
        draft_set_text(row, NODE_UNSERVED, host->report.unserved);
    }
    draft_set_text(row, NODE_VERSION, FABRIC_SNMPD_VERSION);
    rows_seal(snapshot_rows(summary, &fab_node_scalars));
    rows_seal(snapshot_rows(summary, &fab_collector_table));
}

void summary_add_notices(struct snapshot *summary, struct snapshots *snapshots, int64_t now_ms)
{
    static const enum writer collectors[] = {COLLECTOR_PORTS, COLLECTOR_SUBNET};
    struct rows *served = snapshot_rows(summary, &notice_table);
    for (size_t i = 0; i < COUNT_OF(collectors); i++) {
        struct rows *listed = snapshot_rows(snapshots_get(snapshots, collectors[i]), &notice_table);
        for (size_t at = 0; at < listed->summary.count && served->summary.count < MOST_SERVED_NOTICES; at++) {
            struct value value;
            if (!rows_read(listed, at, NOTICE_KIND, now_ms, &value))
                continue;
            struct draft row = rows_add(served, &(uint32_t){(uint32_t)served->summary.count + 1});
            draft_set_expiry(row, FRESH_DERIVED, NEVER_MS);
            draft_set(row, NOTICE_KIND, value.number);
            for (size_t column = NOTICE_SWITCH; column <= NOTICE_TEXT; column++)
                if (rows_read(listed, at, column, now_ms, &value))
                    draft_set_text(row, column, value.text);
        }
    }
    rows_seal(served);
}
