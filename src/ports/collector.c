/* The ports collector: finds the ports, sweeps them at a fixed rate, and publishes their rows. */
#include "fabric-snmpd/ports/collector.h"

#include "events.h"
#include "lldp_source.h"
#include "node_health.h"
#include "node_notices.h"
#include "old_alarms.h"
#include "port_health.h"
#include "port_rows.h"
#include "settings_health.h"
#include "sweep.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/device/quarantine.h"
#include "fabric-snmpd/link/notice_rows.h"
#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/store/requests.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <string.h>

/* A healthy PMA answers well within this. The other ports are not kept waiting for one that does not. */
enum { PROMPT_REPLY_MS = 100 };

struct collector {
    const struct settings *settings;
    struct discovery discovery;
    struct port_list list;
    struct node_notices notices;
    struct snapshot nic, modules;
    struct guid_file map;
    struct keys keys;
    struct publisher publisher;
    struct port_events events;
    struct fault lldp_fault;
    char logged_omissions[MESSAGE_SIZE];
    bool has_checked_excludes;
};

static void judge_node(struct collector *collector, struct sampling now)
{
    struct report *report = &collector->publisher.snapshot.report;
    struct verdict verdict;
    /* Until nicctl has been heard from, what seems to be lacking may be one of its ports. */
    bool is_starting = collector->nic.report.state == REPORT_STARTING;
    verdict_clear(&verdict);
    if (is_starting)
        verdict_add(&verdict, FINDING(COLLECTOR_STARTING));
    else
        node_judge(&collector->list, &collector->discovery.cards, collector->settings, now.read_ms, &verdict);
    struct reason reason = reason_of(&verdict, &(struct subject){0});
    report->health = verdict.health;
    report->cause = verdict_cause(&verdict);
    TEXT_COPY(report->reason, reason.text);
    node_notices_add_rows(&collector->notices, &collector->publisher.snapshot, now, &verdict);
    port_events_review_node(&collector->events, &verdict);
}

static void report(struct collector *collector, struct tick tick, struct sampling now)
{
    struct report *report = &collector->publisher.snapshot.report;
    char error[MESSAGE_SIZE];
    if (!quarantine_describe(error, sizeof error))
        TEXT_COPY(error, fault_active(&collector->discovery.fault) ? collector->discovery.fault.text
                                                                   : collector->list.overflow.text);
    publisher_report(&collector->publisher, collector->list.count > 0, error, now.read_ms);
    report->expires_ms = now.expires_ms;
    report->interval_ms = report->configured_interval_ms = tick.interval_ms;
    report->duration_ms = now.read_ms - tick.scheduled_ms;
    judge_node(collector, now);
    discovery_describe_omitted(&collector->discovery, true, report->unserved, sizeof report->unserved);
    TEXT_COPY(report->memory_fault, collector->list.memory.file.fault.text);
}

static void add_rows(struct collector *collector, struct port *port, struct sampling now)
{
    const struct settings *settings = collector->settings;
    port_rows_prepare(port, &collector->map, &collector->modules, settings, now.read_ms);
    struct verdict verdict;
    port_judge(port, &collector->list, settings, now.read_ms, &verdict);
    struct subject subject = port_subject(port, settings);
    struct reason reason = reason_of(&verdict, &subject);
    notice_rows_add(&collector->publisher.snapshot, &verdict, &subject,
                    (struct notice_place){.port = port->description.name}, now.expires_ms);
    port_events_review_port(&collector->events, port, &verdict, &subject);
    port_rows_add(port, (struct link_rows){&collector->publisher.snapshot, .verdict = &verdict,
                                           .reason = &reason, .boot_unix_ms = clock_boot_unix_ms(),
                                           .expected_mbps = port_expected_mbps(port, settings),
                                           .now_ms = now.read_ms, .expires_ms = now.expires_ms});
}

static void publish(struct collector *collector, struct tick tick)
{
    struct sampling now = tick_sampling(tick);
    for (size_t i = 0; i < collector->list.count; i++)
        add_rows(collector, &collector->list.ports[i], now);
    report(collector, tick, now);
    publisher_publish(&collector->publisher, port_list_save, &collector->list);
}

/* An early snapshot must not call a port unknown only because its first sample is still on its way. */
static bool waiting_ports_have_data(const struct sweep *sweep)
{
    for (const struct visit *visit = sweep->visits; visit < sweep->visits + sweep->list->count; visit++)
        if (!visit->is_over &&
            totals_sampling(&visit->port->link.totals).expires_ms <= clock_now_ms() + SECOND_MS)
            return false;
    return true;
}

/* Devices get their ports a moment after their names, so only what two searches agree on is logged. */
static void log_omissions(struct collector *collector)
{
    const struct port_rules *excluded = &collector->settings->excluded;
    const struct port_memory *memory = &collector->list.memory;
    char omissions[MESSAGE_SIZE];
    if (!collector->discovery.sweeps_left)
        return;
    discovery_describe_omitted(&collector->discovery, false, omissions, sizeof omissions);
    if (*omissions && strcmp(omissions, collector->logged_omissions) != 0)
        log_line("not served: %s", omissions);
    TEXT_COPY(collector->logged_omissions, omissions);

    if (collector->has_checked_excludes || settings_is_booting(collector->settings, clock_now_ms()))
        return;
    collector->has_checked_excludes = true;
    for (const struct port_rule *rule = excluded->items; rule < excluded->items + excluded->count; rule++) {
        bool has_match = discovery_has_match(&collector->discovery, rule);
        for (size_t i = 0; i < memory->count; i++)
            has_match |= port_rule_matches(rule, memory->ports[i].name, memory->ports[i].pci_address);
        if (!has_match)
            log_line("--exclude %s matches nothing on this node", rule->glob);
    }
}

/* It comes last, since a busy disk must not keep the rows waiting. */
static void remember(struct collector *collector, struct tick tick)
{
    struct port_list *list = &collector->list;
    struct requests requests;
    bool has_requests =
        requests_read(&requests, collector->settings->run_dir, collector_traits[COLLECTOR_PORTS].name);
    if (has_requests) {
        port_list_forget(list, &requests.globs, clock_now_ms());
        node_notices_accept(&collector->notices, &requests.globs);
        backoff_reset(&list->memory.file.backoff);
    }
    event_log_flush(&collector->events.log);
    for (size_t i = 0; i < list->count; i++)
        port_memory_note(&list->memory, &list->ports[i]);
    port_memory_save(&list->memory);
    node_notices_review(&collector->notices);
    if (has_requests) {
        publish(collector, tick);
        event_log_flush(&collector->events.log);
    }
    requests_end(&requests, true);
}

static void collect(struct collector *collector, struct tick tick)
{
    const struct settings *settings = collector->settings;
    struct sweep sweep = {.list = &collector->list,
                          .nic = &collector->nic,
                          .settings = settings,
                          .keys = &collector->keys,
                          .tick = tick};
    snapshot_refresh(&collector->nic);
    snapshot_refresh(&collector->modules);
    guid_file_refresh(&collector->map);
    keys_refresh(&collector->keys);
    if (!collector->nic.file.bytes)
        collector->nic.report.state = settings_has_nicctl(settings) ? REPORT_STARTING : REPORT_NO_HARDWARE;
    bool are_described_anew = false;
    for (int pass = 0; pass < 2; pass++) {
        are_described_anew = discovery_refresh(&collector->discovery, settings);
        if (fault_active(&collector->discovery.fault) && !collector->discovery.signature)
            break; /* Never having seen the devices is not having seen them vanish. */
        if (sweep.list->memory.is_awaiting) {
            port_list_retry_memory(sweep.list, settings, clock_now_ms());
            node_notices_review(&collector->notices);
        }
        port_list_update(sweep.list, &collector->discovery.descriptions, sweep.nic, settings, clock_now_ms());
        port_events_meet(&collector->events, sweep.list, &collector->map);
        for (size_t i = 0; i < sweep.list->count; i++)
            link_excuse_downs(&sweep.list->ports[i].link, settings_booted_ms(settings));
        if (!sweep_links(&sweep, are_described_anew) || are_described_anew)
            break;
        collector->discovery.sweeps_left = 0;
    }
    lldp_source_read(sweep.list, settings, &collector->lldp_fault, clock_now_ms());
    for (size_t i = 0; i < sweep.list->count; i++)
        settings_health_take(&sweep.list->ports[i], snapshot_rows(&collector->modules, &qos_table), settings,
                             are_described_anew, clock_now_ms());
    ports_review(sweep.list, settings, clock_now_ms());
    sweep_start(&sweep, are_described_anew);
    if (!sweep_wait(&sweep, clock_now_ms() + PROMPT_REPLY_MS)) {
        if (waiting_ports_have_data(&sweep))
            publish(collector, tick);
        sweep_wait(&sweep, NEVER_MS);
    }
    publish(collector, tick);
    /* What was read is safe in the state before the hardware forgets it. */
    if (settings->clear_full_counters && sweep_clear_full(&sweep))
        publish(collector, tick);
    sweep_end(&sweep);
    if (are_described_anew)
        log_omissions(collector);
    remember(collector, tick);
}

static void read_device(const char *device, const struct settings *settings)
{
    struct discovery discovery = {0};
    struct port_list list = {0};
    struct snapshot no_nic;
    static const struct keys no_keys;
    snapshot_init(&no_nic, tables_schema(COLLECTOR_NIC), settings->run_dir);
    struct sweep sweep = {.list = &list,
                          .nic = &no_nic,
                          .settings = settings,
                          .keys = &no_keys,
                          .tick = {clock_now_ms(), SECOND_MS}};
    no_nic.report.state = REPORT_NO_HARDWARE;
    discovery_add_device(&discovery, device, settings);
    port_list_update(&list, &discovery.descriptions, &no_nic, settings, clock_now_ms());
    for (size_t i = 0; i < list.count; i++)
        list.ports[i].port_info.is_refused = true;
    sweep_links(&sweep, true);
    sweep_start(&sweep, true);
    sweep_wait(&sweep, NEVER_MS);
    sweep_end(&sweep);
}

static struct collector *start(const struct settings *settings)
{
    static struct collector collector;
    if (collector.settings)
        return &collector;
    collector.settings = settings;
    snapshot_init(&collector.nic, tables_schema(COLLECTOR_NIC), settings->run_dir);
    snapshot_init(&collector.modules, tables_schema(COLLECTOR_MODULES), settings->run_dir);
    collector.map = (struct guid_file){GUID_FILE_NAMES, .path = settings->node_name_map,
                                       .is_quiet = settings->watched.count};
    keys_init(&collector.keys, settings->m_key_file);
    collector.keys.file.is_quiet = collector.keys.cables.is_quiet = settings->watched.count;
    publisher_init(&collector.publisher, tables_schema(COLLECTOR_PORTS), settings->run_dir);
    publisher_restore(&collector.publisher, port_list_restore, &collector.list);
    old_alarms_take(&collector.list, settings->run_dir);
    port_memory_open(&collector.list.memory, settings->state_dir,
                     settings_is_booting(settings, clock_now_ms()));
    collector.notices = (struct node_notices){settings, &collector.discovery.cards, .list = &collector.list};
    node_notices_review(&collector.notices);
    port_events_start(&collector.events, settings);
    return &collector;
}

void ports_collector_run_once(const struct settings *settings)
{
    collect(start(settings), (struct tick){clock_now_ms(), settings->ports_interval_ms});
}

void ports_collector_run(const struct settings *settings)
{
    struct collector *collector = start(settings);
    quarantine_start();
    struct tick tick = {clock_now_ms(), settings->ports_interval_ms};
    for (;;) {
        if (quarantine_review(tick.scheduled_ms, read_device, settings))
            collector->discovery.sweeps_left = 0;
        collect(collector, tick);
        tick.scheduled_ms = clock_next_tick(tick.scheduled_ms, tick.interval_ms, clock_now_ms());
        heartbeat_rest(tick.scheduled_ms, SWEEP_DEADLINE_MS);
    }
}
