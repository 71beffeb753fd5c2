/* The ports collector: finds the ports, sweeps them at a fixed rate, and publishes their rows. */
#include "quarantine.h"
#include "sweep.h"

#include "fabric-snmpd/host/discovery.h"
#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/util/heartbeat.h"

/* A healthy PMA answers well within this. The other ports are not kept waiting for one that does not. */
enum { PROMPT_REPLY_MS = 100 };

struct collector {
    const struct settings *settings;
    struct discovery discovery;
    struct port_list list;
    struct snapshot nic;
    struct publisher publisher;
    struct fault unmatched;
};

static void log_health(struct port *port, const struct verdict *verdict)
{
    enum health before = port->access.logged_health;
    if (verdict->health != before && (before || verdict->health > HEALTH_UNUSED))
        log_line("%s is %s: %s", port->description.name, health_name(verdict->health), verdict->reason);
    port->access.logged_health = verdict->health;
}

static void check_expectations(struct collector *collector)
{
    const struct port_rules *rules = &collector->settings->expected;
    const struct port_list *list = &collector->list;
    char *missing = collector->publisher.snapshot.report.missing;
    *missing = '\0';
    /* Until nicctl has been heard from, the port may be one of its. */
    collector->publisher.snapshot.report.is_partial = collector->nic.report.state == REPORT_STARTING;
    if (collector->publisher.snapshot.report.is_partial)
        return;
    for (const struct port_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        size_t i = 0;
        while (i < list->count && !port_rule_matches(rule, list->ports[i].description.name))
            i++;
        if (i == list->count) {
            fault_raise(&collector->unmatched, "--expect-rate %s matches no port", rule->glob);
            text_format(missing, MESSAGE_SIZE, "%s", collector->unmatched.text);
            return;
        }
    }
    fault_clear(&collector->unmatched, "every --expect-rate matches a port");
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
    check_expectations(collector);
}

static void add_rows(struct collector *collector, struct port *port, struct sampling now)
{
    struct snapshot *snapshot = &collector->publisher.snapshot;
    const struct port_rule *rule = port_rules_find(&collector->settings->expected, port->description.name);
    uint32_t expected_mbps = rule ? rule->rate_mbps : 0;
    struct verdict verdict = port_judge(port, expected_mbps, now.read_ms);
    struct port_label label = port_label(port);
    struct link_rows rows = {snapshot,      &port->link, &label,        &verdict,
                             expected_mbps, now.read_ms, now.expires_ms};
    log_health(port, &verdict);
    link_rows_add(&rows);
    if (port->has_if_mib_rows)
        link_rows_add_if_mib(&rows);
    if (port->roce.set && *port->description.device) {
        struct draft row = rows_add(snapshot_rows(snapshot, &fab_roce_table), &label.index);
        draft_set_text(row, FAB_ROCE_NAME, label.name);
        totals_fill_row(&port->roce, row, 1);
    }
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

static void collect(struct collector *collector, struct tick tick)
{
    const struct settings *settings = collector->settings;
    struct sweep sweep = {.list = &collector->list, .nic = &collector->nic, .tick = tick};
    snapshot_refresh(&collector->nic);
    if (!collector->nic.mapping)
        collector->nic.report.state = settings_has_nicctl(settings) ? REPORT_STARTING : REPORT_NO_HARDWARE;
    bool are_described_anew = false;
    for (int pass = 0; pass < 2; pass++) {
        are_described_anew = discovery_refresh(&collector->discovery, settings);
        if (fault_active(&collector->discovery.fault) && !collector->discovery.signature)
            break; /* Never having seen the devices is not having seen them vanish. */
        port_list_update(sweep.list, &collector->discovery.descriptions, sweep.nic, settings, clock_now_ms());
        if (!sweep_links(&sweep) || are_described_anew)
            break;
        collector->discovery.sweeps_left = 0;
    }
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
}

static void read_device(const char *device, const struct settings *settings)
{
    struct discovery discovery = {0};
    struct port_list list = {0};
    struct snapshot no_nic;
    snapshot_init(&no_nic, tables_schema(COLLECTOR_NIC), settings->run_dir);
    struct sweep sweep = {.list = &list, .nic = &no_nic, .tick = {clock_now_ms(), SECOND_MS}};
    no_nic.report.state = REPORT_NO_HARDWARE;
    discovery_add_device(&discovery, device, settings);
    port_list_update(&list, &discovery.descriptions, &no_nic, settings, clock_now_ms());
    for (size_t i = 0; i < list.count; i++)
        list.ports[i].port_info.is_refused = true;
    sweep_links(&sweep);
    sweep_start(&sweep, true);
    sweep_wait(&sweep, NEVER_MS);
    sweep_end(&sweep);
}

void ports_collector_run(const struct settings *settings)
{
    static struct collector collector;
    collector.settings = settings;
    snapshot_init(&collector.nic, tables_schema(COLLECTOR_NIC), settings->run_dir);
    publisher_init(&collector.publisher, tables_schema(COLLECTOR_PORTS), settings->run_dir);
    publisher_restore(&collector.publisher, port_list_restore, &collector.list);
    quarantine_start();
    struct tick tick = {clock_now_ms(), settings->ports_interval_ms};
    for (;;) {
        if (quarantine_review(tick, read_device, settings))
            collector.discovery.sweeps_left = 0;
        collect(&collector, tick);
        tick.scheduled_ms = clock_next_tick(tick.scheduled_ms, tick.interval_ms, clock_now_ms());
        heartbeat_rest(tick.scheduled_ms, SWEEP_DEADLINE_MS);
    }
}
