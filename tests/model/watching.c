#include "watching.h"

#include "fabric-snmpd/subnet/events.h"
#include "fabric-snmpd/subnet/names.h"
#include "fabric-snmpd/subnet/retire.h"
#include "fabric-snmpd/subnet/state.h"
#include "fabric-snmpd/util/name_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct watching watching;

static const struct guid_file no_map;
static struct keys no_keys;
static char folder[] = "/dev/shm/fab-model-XXXXXX";

void watching_reset(void)
{
    static struct port_rule all = {.glob = "*"};
    log_mute();
    topology_free(&watching.topology);
    entrances_free(&watching.entrances);
    event_log_close(&watching.events);
    plan_check_free(&watching.plan);
    roots_free(&watching.roots);
    keys_init(&no_keys, NULL);
    watching = (struct watching){{.subnet_interval_ms = 30 * SECOND_MS, .watched = {&all, 1}},
                                 .tick_ms = clock_now_ms()};
}

static struct judge judge_now(void)
{
    return (struct judge){&watching.topology,
                          &no_map,
                          &watching.settings,
                          {clock_now_ms(), clock_boot_unix_ms()},
                          &watching.plan};
}

static void remove_files(void)
{
    unlink(run_dir_path(folder, "subnet", "json").text);
    unlink(run_dir_path(folder, "subnet", "state").text);
    unlink(run_dir_path(folder, "subnet", "logged").text);
    unlink(run_dir_path(folder, "events", "jsonl").text);
    unlink(run_dir_path(folder, "events", "jsonl.1").text);
}

static void remove_folder(void)
{
    remove_files();
    rmdir(folder);
}

static void open_memory(void)
{
    topology_memory_open(&watching.memory, &watching.topology, folder, moment_now());
    topology_connect_all(&watching.topology);
    event_log_close(&watching.events);
    event_log_open(&watching.events, "subnet", "/nonexistent", folder);
    subnet_events_start(&watching.events, &watching.topology);
    watching.has_memory = true;
}

void watching_keep_memory(void)
{
    static bool has_folder;
    if (!has_folder && (!mkdtemp(folder) || atexit(remove_folder)))
        abort();
    has_folder = true;
    remove_files();
    open_memory();
}

static void save(struct state_writer *writer, UNUSED const void *context)
{
    notifications_save(&watching.notifications, writer);
    roots_save(&watching.roots, writer);
    topology_save(&watching.topology, writer);
}

static void restore(struct state_record *record, void *restoring)
{
    notifications_restore(&watching.notifications, record);
    roots_restore(&watching.roots, record);
    topology_restore(restoring, record);
}

static void end_process(void)
{
    topology_free(&watching.topology);
    entrances_free(&watching.entrances);
    roots_free(&watching.roots);
    watching.notifications = (struct notifications){0};
}

void watching_restart(void)
{
    struct run_path path = run_dir_path(folder, "subnet", "state");
    if (state_write(path.text, save, NULL))
        abort();
    end_process();
    if (state_read(path.text, restore, &(struct topology_restoring){.topology = &watching.topology}))
        abort();
    open_memory();
}

void watching_reboot(void)
{
    end_process();
    model.boot_us += model.now_us;
    model.now_us = 1000;
    watching.tick_ms = 0;
    open_memory();
}

void watching_plan(const char *text)
{
    plan_free(&watching.plan.file.plan);
    watching.plan.file.version++;
    watching.plan.file.path = "plan";
    if (plan_parse(&watching.plan.file.plan, strdup(text), strlen(text)))
        abort();
}

void watching_forget(const char *glob)
{
    char name[NODE_TEXT_SIZE], request[NODE_TEXT_SIZE];
    TEXT_FORMAT(name, "%.*s", (int)strcspn(glob, "/"), glob);
    for (size_t i = 0; i < watching.topology.count; i++) {
        const struct fabric_switch *sw = watching.topology.switches[i];
        TEXT_FORMAT(request, "0x%" PRIx64 "%s", sw->guid, glob + strlen(name));
        if (name_item_matches(name, sw->name))
            retire_forget(&watching.topology, &(struct port_rules){&(struct port_rule){.glob = request}, 1},
                          clock_now_ms());
    }
}

void watching_sweep(void)
{
    struct port_description port = {.key = "model",
                                    .name = "model/1",
                                    .device = "model",
                                    .number = 1,
                                    .technology =
                                        model.is_omni_path ? TECHNOLOGY_OMNI_PATH : TECHNOLOGY_INFINIBAND,
                                    .guid = model.local->guid + 1};
    watching.tick_ms =
        clock_next_tick(watching.tick_ms, watching.settings.subnet_interval_ms, clock_now_ms());
    model.now_us = watching.tick_ms * 1000;
    model.smps = 0;
    entrances_sweep(&watching.entrances, &(struct descriptions){&port, 1, 1}, &watching.topology, &no_keys,
                    &watching.settings);
    watching.duration_ms = clock_now_ms() - watching.tick_ms;
    names_assign(&watching.topology, &no_map);
    struct judge judge = judge_now();
    verdicts_judge_all(&judge);
    notifications_review(&watching.notifications, &judge);
    subnet_events_review(&watching.events, &judge);
    roots_review(&watching.roots, &judge, &watching.events);
    event_log_flush(&watching.events);
    if (watching.has_memory)
        topology_memory_save(&watching.memory, &watching.topology);
}

struct fabric_switch *watching_switch(const struct model_node *node)
{
    return topology_find(&watching.topology, node->guid);
}

struct switch_port *watching_port(const struct model_port *port)
{
    struct fabric_switch *sw = port->node->is_switch ? watching_switch(port->node) : NULL;
    return sw ? &sw->ports[port->number - 1] : NULL;
}

enum health watching_health(const struct model_port *port)
{
    const struct switch_port *near = watching_port(port),
                             *far = port->peer ? watching_port(port->peer) : NULL;
    return MAX(near ? near->health : 0, far ? far->health : 0) ?: HEALTH_UNKNOWN;
}

struct finding watching_judge_subnet(void)
{
    struct judge judge = judge_now();
    static struct subnet_census census;
    census = verdicts_count(&judge, watching.topology.subnets);
    return verdicts_judge_subnet(&judge, watching.topology.subnets, &census);
}

struct finding watching_notice_of(const struct model_node *sw)
{
    struct judge judge = judge_now();
    return verdicts_notice_of_switch(&judge, watching_switch(sw));
}

const struct port_verdict *watching_explain(const struct model_port *port)
{
    static struct port_verdict result;
    struct judge judge = judge_now();
    verdicts_explain_port(&judge, watching_port(port), &result);
    return &result;
}
