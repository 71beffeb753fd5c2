/* The ports collector: finds the ports, sweeps them at a fixed rate, and publishes their rows. */
#include "amd.h"
#include "discovery.h"
#include "port_rows.h"
#include "quarantine.h"
#include "sweep.h"

#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <string.h>

/* Raise this when a field of struct port changes its meaning. Sizes and counters are noticed by themselves.
 */
enum { STATE_VERSION = 1 };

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

static void restore(struct collector *collector)
{
    uint64_t layout = sizeof(struct port) << 8 | STATE_VERSION;
    for (size_t i = PORT_NO_COUNTER + 1; i < PORT_COUNTER_COUNT; i++)
        layout = hash_text(layout, port_counter_traits[i].name);
    publisher_init(&collector->publisher, &ports_schema, collector->settings->run_dir, layout);
    struct iovec part;
    publisher_restore(&collector->publisher, &part, 1);
    collector->list = (struct port_list){.ports = part.iov_base, .count = part.iov_len / sizeof(struct port)};
    for (size_t i = 0; i < collector->list.count; i++)
        collector->list.ports[i].session = (struct port_session){0};
}

static void log_health(struct port *port, const struct verdict *verdict)
{
    enum health before = port->session.logged_health;
    if (verdict->health != before && (before || verdict->health > HEALTH_UNUSED))
        log_line("%s is %s: %s", port->site.name, label_name(health_labels, verdict->health),
                 verdict->reason);
    port->session.logged_health = verdict->health;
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
        while (i < list->count && !port_rule_matches(rule, list->ports[i].site.name))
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
    publisher_report(&collector->publisher, collector->list.count > 0, error, now.sampled_ms);
    report->expires_ms = now.expires_ms;
    report->interval_ms = report->configured_interval_ms = tick.interval_ms;
    report->duration_ms = now.sampled_ms - tick.scheduled_ms;
    check_expectations(collector);
}

static void publish(struct collector *collector, struct tick tick)
{
    const struct port_list *list = &collector->list;
    struct sampling now = tick_sampling(tick);
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        const struct port_rule *rule = port_rules_find(&collector->settings->expected, port->site.name);
        struct port_rows rows = {.snapshot = &collector->publisher.snapshot,
                                 .port = port,
                                 .expected_mbps = rule ? rule->rate_mbps : 0,
                                 .now_ms = now.sampled_ms,
                                 .expires_ms = now.expires_ms};
        rows.verdict = health_judge(port, rows.expected_mbps, now.sampled_ms);
        log_health(port, &rows.verdict);
        port_rows_add(&rows);
        if (!collector->settings->no_if_mib)
            port_rows_add_if_mib(&rows);
    }
    report(collector, tick, now);
    publisher_publish(&collector->publisher, &(struct iovec){list->ports, list->count * sizeof *list->ports},
                      1);
}

/* An early snapshot must not call a port unknown only because its first sample is still on its way. */
static bool waiting_ports_have_data(const struct sweep *sweep)
{
    for (size_t i = 0; i < sweep->list->count; i++)
        if (!sweep->queries[i].done && sweep->list->ports[i].wire.expires_ms <= clock_now_ms() + SECOND_MS)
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
    bool are_sites_new = false;
    for (int pass = 0; pass < 2; pass++) {
        are_sites_new = discovery_refresh(&collector->discovery, settings);
        if (fault_active(&collector->discovery.fault) && !collector->discovery.signature)
            break; /* Never having seen the devices is not having seen them vanish. */
        port_list_update(sweep.list, &collector->discovery.sites, sweep.nic, settings, clock_now_ms());
        if (!sweep_links(&sweep) || are_sites_new)
            break;
        collector->discovery.sweeps_left = 0;
    }
    sweep_start(&sweep, are_sites_new);
    if (!sweep_finish(&sweep, clock_now_ms() + PROMPT_REPLY_MS)) {
        if (waiting_ports_have_data(&sweep))
            publish(collector, tick);
        sweep_finish(&sweep, NEVER_MS);
    }
    publish(collector, tick);
    /* What was read is safe in the state before the hardware forgets it. */
    if (settings->clear_full_counters && sweep_clear_full(&sweep))
        publish(collector, tick);
}

static void probe_device(const char *device, const struct settings *settings)
{
    struct sites sites = {0};
    struct port_list list = {0};
    struct snapshot no_nic;
    snapshot_init(&no_nic, &nic_schema, settings->run_dir);
    struct sweep sweep = {.list = &list, .nic = &no_nic, .tick = {clock_now_ms(), SECOND_MS}};
    no_nic.report.state = REPORT_NO_HARDWARE;
    discovery_add_device(&sites, device, settings);
    port_list_update(&list, &sites, &no_nic, settings, clock_now_ms());
    for (size_t i = 0; i < list.count; i++)
        list.ports[i].info_was_refused = true;
    sweep_links(&sweep);
    sweep_start(&sweep, true);
    sweep_finish(&sweep, NEVER_MS);
}

void ports_collector_run(const struct settings *settings)
{
    static struct collector collector;
    collector.settings = settings;
    snapshot_init(&collector.nic, &nic_schema, settings->run_dir);
    restore(&collector);
    quarantine_start();
    struct tick tick = {clock_now_ms(), settings->ports_interval_ms};
    for (;;) {
        if (quarantine_review(tick, probe_device, settings))
            collector.discovery.sweeps_left = 0;
        collect(&collector, tick);
        tick.scheduled_ms = clock_next_tick(tick.scheduled_ms, tick.interval_ms, clock_now_ms());
        heartbeat_rest(tick.scheduled_ms, SWEEP_DEADLINE_MS);
    }
}
