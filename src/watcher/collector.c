/* The subnet collector: sweeps each subnet at a fixed rate, and publishes a snapshot for each switch. */
#include "fabric-snmpd/watcher/collector.h"

#include "protocol.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/store/bundle.h"
#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/store/requests.h"
#include "fabric-snmpd/subnet/events.h"
#include "fabric-snmpd/subnet/memory.h"
#include "fabric-snmpd/subnet/notifications.h"
#include "fabric-snmpd/subnet/retire.h"
#include "fabric-snmpd/subnet/roots.h"
#include "fabric-snmpd/subnet/rows.h"
#include "fabric-snmpd/subnet/state.h"
#include "fabric-snmpd/watcher/entrances.h"

#include <malloc.h>
#include <string.h>

/* Between sweeps it looks this often for requests of `forget`. */
enum { REQUESTS_MS = 2000 };

struct collector {
    const struct settings *settings;
    struct topology topology;
    struct topology_restoring restoring;
    struct topology_memory memory;
    struct discovery discovery;
    struct entrances entrances;
    struct judge judge;
    struct guid_file map;
    struct keys keys;
    struct plan_check plan;
    struct fault plan_fault;
    char logged_plan_notice[MESSAGE_SIZE];
    struct roots roots;
    struct notifications notifications;
    struct event_log events;
    struct publisher publisher;
    struct snapshot one_switch;
    bool has_swept;
    uint32_t judged_sweep;
};

static void save(struct state_writer *writer, const void *context)
{
    const struct collector *collector = context;
    notifications_save(&collector->notifications, writer);
    roots_save(&collector->roots, writer);
    topology_save(&collector->topology, writer);
}

static void restore(struct state_record *record, void *context)
{
    struct collector *collector = context;
    notifications_restore(&collector->notifications, record);
    roots_restore(&collector->roots, record);
    topology_restore(&collector->restoring, record);
}

static int write_switches(void *context)
{
    struct collector *collector = context;
    struct snapshot *snapshot = &collector->publisher.snapshot;
    struct topology *topology = &collector->topology;
    struct bundle_writer bundle = bundle_begin(&collector->one_switch);
    for (size_t i = 0; i < topology->count; i++) {
        if (topology->switches[i]->is_forgotten)
            continue;
        heartbeat_promise(SWEEP_DEADLINE_MS);
        subnet_rows_add_switch(snapshot, &collector->one_switch, &collector->judge, topology->switches[i]);
        bundle_add(&bundle, topology->switches[i]->guid);
    }
    subnet_rows_add(snapshot, &collector->judge);
    roots_add_rows(&collector->roots, &collector->judge, snapshot);
    notifications_add_rows(&collector->notifications, snapshot);
    return bundle_commit(&bundle);
}

static void log_plan(struct collector *collector)
{
    const struct plan_check *plan = &collector->plan;
    if (plan->unmatched)
        fault_raise(&collector->plan_fault,
                    "the plan %s matches no %s; check its names against fabric-snmpd links --all",
                    plan->file.path, plan->unmatched);
    else
        fault_clear(&collector->plan_fault, "the plan fits the fabric now");
    if (*plan->notice && strcmp(plan->notice, collector->logged_plan_notice) != 0)
        log_line("%s", plan->notice);
    TEXT_COPY(collector->logged_plan_notice, plan->notice);
}

/* It comes before the state is written, which then has the notifications and the times of the findings. */
static void judge(struct collector *collector)
{
    collector->judge = (struct judge){&collector->topology, &collector->map, collector->settings,
                                      moment_now(), &collector->plan};
    verdicts_judge_all(&collector->judge);
    if (!collector->has_swept)
        return;
    log_plan(collector);
    notifications_review(&collector->notifications, &collector->judge);
    subnet_events_review(&collector->events, &collector->judge);
    if (collector->judged_sweep != collector->topology.sweep)
        roots_review(&collector->roots, &collector->judge, &collector->events);
    collector->judged_sweep = collector->topology.sweep;
}

static void publish(struct collector *collector)
{
    struct report *report = &collector->publisher.snapshot.report;
    const struct fault *faults[] = {&collector->entrances.fault, &collector->keys.file.fault,
                                    &collector->map.fault, &collector->plan.file.fault,
                                    &collector->plan_fault};
    const char *error = "";
    heartbeat_promise(SWEEP_DEADLINE_MS);
    judge(collector);
    for (size_t i = 0; i < COUNT_OF(faults) && !*error; i++)
        error = faults[i]->text;
    int64_t now_ms = clock_now_ms(), interval_ms = collector->settings->subnet_interval_ms;
    if (collector->has_swept)
        publisher_report(&collector->publisher, true, error, now_ms);
    /* The first discovery of a large subnet takes far longer than a sweep. */
    report->expires_ms =
        clock_expiry(now_ms, interval_ms, collector->has_swept ? SWEEP_DEADLINE_MS : 5 * MINUTE_MS);
    report->interval_ms = report->configured_interval_ms = interval_ms;
    TEXT_COPY(report->memory_fault, collector->memory.file.fault.text);
    TEXT_COPY(report->unserved, collector->entrances.unwatched);
    publisher_publish_with(&collector->publisher, save, collector, write_switches, collector);
    event_log_flush(&collector->events);
}

static void answer_requests(struct collector *collector)
{
    struct requests requests;
    if (requests_read(&requests, collector->settings->run_dir, collector_traits[COLLECTOR_SUBNET].name)) {
        retire_forget(&collector->topology, &requests.globs, clock_now_ms());
        backoff_reset(&collector->memory.file.backoff);
        judge(collector);
        topology_memory_save(&collector->memory, &collector->topology);
        publish(collector);
    }
    requests_end(&requests, true);
}

static struct collector *start(const struct settings *settings)
{
    static struct collector collector;
    if (collector.settings)
        return &collector;
    collector.settings = settings;
    collector.restoring.topology = &collector.topology;
    collector.map = (struct guid_file){GUID_FILE_NAMES, .path = settings->node_name_map};
    keys_init(&collector.keys, settings->m_key_file);
    snapshot_init(&collector.one_switch, tables_schema(WRITER_SWITCH), settings->run_dir);
    publisher_init(&collector.publisher, tables_schema(COLLECTOR_SUBNET), settings->run_dir);
    heartbeat_promise(MINUTE_MS);
    publisher_restore(&collector.publisher, restore, &collector);
    while (settings_is_booting(settings, clock_now_ms()) &&
           topology_memory_awaits_a_card(settings->state_dir))
        heartbeat_rest(clock_now_ms() + 5 * SECOND_MS, MINUTE_MS);
    topology_memory_open(&collector.memory, &collector.topology, settings->state_dir, moment_now());
    topology_connect_all(&collector.topology);
    guid_file_refresh(&collector.map);
    collector.plan.file.path = settings->plan;
    plan_file_refresh(&collector.plan.file);
    names_index(&collector.topology);
    event_log_open(&collector.events, "subnet", settings->run_dir, settings->state_dir);
    subnet_events_start(&collector.events, &collector.topology);
    return &collector;
}

void subnet_collector_run_once(const struct settings *settings)
{
    struct collector *collector = start(settings);
    if (collector->topology.count)
        publish(collector);
    answer_requests(collector);
}

void subnet_collector_run(const struct settings *settings)
{
    struct collector *collector = start(settings);
    /* What is known is served before any discovery: a manager takes a context with no rows for a switch with
     * no ports. */
    publish(collector);
    for (int64_t tick_ms = clock_now_ms();;) {
        discovery_refresh(&collector->discovery, settings);
        entrances_sweep(&collector->entrances, &collector->discovery.descriptions, &collector->topology,
                        &collector->keys, settings);
        guid_file_refresh(&collector->map);
        plan_file_refresh(&collector->plan.file);
        names_assign(&collector->topology, &collector->map);
        names_index(&collector->topology);
        collector->has_swept = true;
        collector->publisher.snapshot.report.duration_ms = clock_now_ms() - tick_ms;
        publish(collector);
        topology_memory_save(&collector->memory, &collector->topology);
        malloc_trim(0);
        tick_ms = clock_next_tick(tick_ms, settings->subnet_interval_ms, clock_now_ms());
        do {
            answer_requests(collector);
            heartbeat_rest(MIN(tick_ms, clock_now_ms() + REQUESTS_MS), SWEEP_DEADLINE_MS);
        } while (clock_now_ms() < tick_ms);
    }
}
