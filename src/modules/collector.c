/* The modules collector: follows the ports collector's list, and reads each port's cable or optic now and
 * then, and a RoCE port's PFC settings. */
#include "qos.h"
#include "reader.h"

#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>
#include <string.h>

/* It looks for link-ups this often; and sooner while it waits for the first list of ports. */
enum { LOOK_MS = 10000, FIRST_LOOK_MS = 100 };

struct collector {
    const struct settings *settings;
    struct snapshot ports, nic;
    struct publisher publisher;
    struct keys keys;
    struct cage *cages;
    struct qos *qos; /* one for each cage */
    size_t count, capacity;
    int64_t qos_waits_until_ms;
    char hung_on[DEVICE_NAME_SIZE]; /* the device that its predecessor was reading */
};

static void save(struct state_writer *writer, const void *context)
{
    const struct collector *collector = context;
    for (size_t i = 0; i < collector->count; i++)
        cage_save(&collector->cages[i], writer);
}

static void restore(struct state_record *record, void *context)
{
    struct collector *collector = context;
    if (!state_is(record, "cage") || collector->count == MAX_PORTS)
        return;
    collector->cages =
        array_grow(collector->cages, collector->count, &collector->capacity, sizeof(struct cage));
    struct cage *cage = &collector->cages[collector->count++];
    cage_restore(cage, record);
    /* The interval may have changed. */
    if (!cage->retry_ms)
        cage->due_ms = MIN(cage->due_ms, cage->when.read_ms + collector->settings->modules_interval_ms);
}

/* rows_text reads only a column that has a name, so it is shown a copy of the table in which this one has. */
static void read_device(struct rows *ports, size_t position, struct cage_port *port)
{
    rows_stored_text(ports, position, FAB_PORT_DEVICE, port->device, sizeof port->device);
    uint64_t number = 0;
    rows_stored(ports, position, FAB_PORT_NUMBER, &number);
    port->number = (uint8_t)number;
}

/* Returns whether the port's module may be read. */
static bool describe_port(struct rows *ports, size_t position, int64_t now_ms, struct cage_port *port)
{
    uint64_t changed_ms = 0, state = rows_number(ports, position, FAB_PORT_STATE, now_ms, LINK_UNKNOWN);
    bool has_cable = rows_stored(ports, position, FAB_PORT_CABLE_CHANGED, &changed_ms);
    memset(port, 0, sizeof *port);
    port->index = rows_at(ports, position)->index[0];
    port->netdev_index = (uint32_t)rows_number(ports, position, FAB_PORT_NETDEV_IF_INDEX, now_ms, 0);
    port->technology = rows_number(ports, position, FAB_PORT_TECHNOLOGY, now_ms, 0);
    port->lid = (uint16_t)rows_number(ports, position, FAB_PORT_LID, now_ms, 0);
    port->is_up = state == LINK_ACTIVE;
    port->changed_ms = (int64_t)changed_ms;
    rows_text(ports, position, FAB_PORT_NAME, now_ms, port->name, sizeof port->name);
    read_device(ports, position, port);
    char causes[MESSAGE_SIZE];
    rows_text(ports, position, FAB_PORT_CAUSES, now_ms, causes, sizeof causes);
    port->is_in_alarm = strstr(causes, cause_name(CAUSE_MODULE_ALARM));
    port->has_changed_settings = strstr(causes, cause_name(CAUSE_SETTINGS_CHANGED));
    rows_text(ports, position, FAB_PORT_NETDEV, now_ms, port->netdev, sizeof port->netdev);
    rows_text(ports, position, FAB_PORT_DRIVER, now_ms, port->driver, sizeof port->driver);
    rows_text(ports, position, FAB_PORT_PCI_ADDRESS, now_ms, port->pci_address, sizeof port->pci_address);
    return has_cable && state != LINK_UNKNOWN;
}

/* Returns whether any port has changed. */
static bool follow_ports(struct collector *collector, int64_t now_ms)
{
    struct rows *ports = snapshot_rows(&collector->ports, &fab_port_table);
    size_t count = MIN(ports->summary.count, MAX_PORTS);
    struct cage *cages = array_new(count, sizeof *cages);
    struct qos *qos = array_new(count, sizeof *qos);
    bool has_changed = count != collector->count;
    for (size_t i = 0; i < count; i++) {
        struct cage *cage = &cages[i];
        for (size_t old = 0; old < collector->count; old++) {
            if (collector->cages[old].port.index == rows_at(ports, i)->index[0]) {
                *cage = collector->cages[old];
                qos[i] = collector->qos[old];
            }
        }
        const struct cage_port before = cage->port;
        if (describe_port(ports, i, now_ms, &cage->port))
            cage->port.route = reader_route(cage, collector->settings, &collector->nic);
        has_changed |= before.changed_ms != cage->port.changed_ms || before.is_up != cage->port.is_up ||
                       before.is_in_alarm != cage->port.is_in_alarm ||
                       strcmp(before.name, cage->port.name) != 0;
    }
    free(collector->cages);
    free(collector->qos);
    collector->cages = cages;
    collector->qos = qos;
    collector->count = collector->capacity = count;
    return has_changed;
}

/* Returns whether it has a module. */
static bool add_rows(const struct cage *cage, struct snapshot *snapshot)
{
    struct module module;
    bool is_known = cage_module(cage, &module), has_nothing = cage_has_nothing_to_judge(cage);
    /* A row with no cell to serve is there only to end a finding. */
    if (!is_known && !(has_nothing && cage->port.is_in_alarm))
        return false;
    struct draft row = is_known ? module_add_rows(&module, cage->port.index, cage->port.name, snapshot)
                                : rows_add(snapshot_rows(snapshot, &module_table), &cage->port.index);
    if (*module.serial)
        draft_set(row, MODULE_IDENTITY, (uint32_t)hash_text(0, module.serial) ?: 1);
    if (has_nothing)
        draft_set_expiry(row, FRESH_DERIVED, NEVER_MS);
    else if (!cage->was_up || !module_is_judged(&module))
        return is_known;
    char warning[MESSAGE_SIZE];
    module_describe_warnings(&module, warning, sizeof warning);
    draft_set_known_text(row, MODULE_WARNING, warning);
    draft_set(row, MODULE_EXCESSES, has_nothing ? 0 : module_kinds(module.excesses));
    draft_set(row, MODULE_ALARMS, has_nothing ? 0 : module_kinds(module.alarms));
    draft_set(row, MODULE_LINK, (uint64_t)cage->link_ms);
    return is_known;
}

static void publish(struct collector *collector, int64_t tick_ms)
{
    struct snapshot *snapshot = &collector->publisher.snapshot;
    int64_t now_ms = clock_now_ms(), interval_ms = collector->settings->modules_interval_ms;
    bool has_hardware = false;
    cages_share_lanes(collector->cages, collector->count);
    for (size_t i = 0; i < collector->count; i++)
        has_hardware |= add_rows(&collector->cages[i], snapshot);
    for (size_t i = 0; i < collector->count; i++)
        has_hardware |= qos_add_row(&collector->qos[i], &collector->cages[i].port, snapshot);
    publisher_report(&collector->publisher, has_hardware, NULL, now_ms);
    snapshot->report.expires_ms =
        interval_ms ? clock_expiry(now_ms, interval_ms, SWEEP_DEADLINE_MS) : NEVER_MS;
    snapshot->report.interval_ms = snapshot->report.configured_interval_ms = interval_ms;
    snapshot->report.duration_ms = now_ms - tick_ms;
    publisher_publish(&collector->publisher, interval_ms ? save : NULL, collector);
}

/* Returns whether it read any. A hang is put down to the device, by the heartbeat. */
static bool read_modules(struct collector *collector, int64_t tick_ms)
{
    int64_t interval_ms = collector->settings->modules_interval_ms;
    bool has_read = false;
    for (struct cage *cage = collector->cages; cage < collector->cages + collector->count; cage++) {
        const char *device = cage->port.device;
        enum cage_work work = cage_work(cage, tick_ms);
        /* The hang may have stalled the ports collector too, so that there is no work for now. */
        bool has_hung = *collector->hung_on && !strcmp(device, collector->hung_on);
        if (has_hung) {
            log_line("%s: a read of its module did not return; asking half as often each time, after an hour "
                     "at first",
                     cage->port.name);
            cage_take_hang(cage, tick_ms, interval_ms);
            publish(collector, tick_ms); /* A successor must know of it, even if the next one hangs too. */
        } else if (work) {
            heartbeat_promise(SWEEP_DEADLINE_MS);
            heartbeat_working_on(device);
            reader_read(cage, work, &collector->nic, &collector->keys, interval_ms);
            heartbeat_working_on("");
            /* It is due on a tick, which the time of the read must not make it miss. */
            cage->due_ms = tick_ms + cage_wait_ms(cage, interval_ms);
        }
        has_read |= work != CAGE_NOTHING;
    }
    return has_read;
}

/* Returns whether it read any. What hangs one read is a lock that all would need. */
static bool read_qos(struct collector *collector, int64_t tick_ms)
{
    if (!strcmp(collector->hung_on, QOS_WORK)) {
        log_line("a read of a port's PFC settings did not return; reading none for an hour");
        collector->qos_waits_until_ms = tick_ms + HOUR_MS;
    }
    bool has_read = false;
    for (size_t i = 0; i < collector->count && tick_ms >= collector->qos_waits_until_ms; i++)
        has_read |= qos_read(&collector->qos[i], &collector->cages[i].port, tick_ms,
                             collector->settings->modules_interval_ms);
    return has_read;
}

/* Returns whether it has the list of this daemon's ports collector, or has waited long enough for that. */
static bool await_ports(struct collector *collector, int64_t started_ms)
{
    snapshot_refresh(&collector->ports);
    return collector->ports.report.published_ms >= started_ms - SECOND_MS ||
           clock_now_ms() > started_ms + SWEEP_DEADLINE_MS;
}

void modules_collector_run(const struct settings *settings)
{
    static struct collector collector;
    collector.settings = settings;
    publisher_init(&collector.publisher, tables_schema(COLLECTOR_MODULES), settings->run_dir);
    if (!settings->modules_interval_ms) {
        publish(&collector, clock_now_ms());
        return;
    }
    snapshot_init(&collector.ports, tables_schema(COLLECTOR_PORTS), settings->run_dir);
    snapshot_init(&collector.nic, tables_schema(COLLECTOR_NIC), settings->run_dir);
    keys_init(&collector.keys, settings->m_key_file);
    collector.keys.file.is_quiet = collector.keys.cables.is_quiet = true; /* Another collector logs them. */
    publisher_restore(&collector.publisher, restore, &collector);
    collector.qos = array_new(collector.count, sizeof *collector.qos);
    TEXT_COPY(collector.hung_on, heartbeat->working_on);
    heartbeat_working_on("");
    for (int64_t started_ms = clock_now_ms(); !await_ports(&collector, started_ms);) {
        heartbeat_promise(SWEEP_DEADLINE_MS);
        clock_sleep_until(clock_now_ms() + FIRST_LOOK_MS);
    }

    /* A whole number of looks makes an interval. */
    int64_t interval_ms = settings->modules_interval_ms,
            look_ms = howmany(interval_ms, howmany(interval_ms, LOOK_MS));
    for (int64_t tick_ms = clock_now_ms(), due_ms = 0;; snapshot_refresh(&collector.ports)) {
        bool has_changed = collector.ports.file.bytes && follow_ports(&collector, clock_now_ms());
        has_changed |= read_modules(&collector, tick_ms);
        has_changed |= read_qos(&collector, tick_ms);
        collector.hung_on[0] = '\0';
        if (has_changed || tick_ms >= due_ms || fault_active(&collector.publisher.fault) ||
            !run_dir_has_snapshot(settings->run_dir, collector.publisher.snapshot.schema->name)) {
            publish(&collector, tick_ms);
            due_ms = tick_ms + interval_ms;
        }
        tick_ms = clock_next_tick(tick_ms, look_ms, clock_now_ms());
        heartbeat_rest(tick_ms, SWEEP_DEADLINE_MS);
    }
}
