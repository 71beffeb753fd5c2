#include "watching.h"

#include "fabric-snmpd/subnet/names.h"

struct watching watching;

static const struct guid_file no_map;
static struct keys no_keys;

void watching_reset(void)
{
    static struct port_rule all = {.glob = "*"};
    log_mute();
    topology_free(&watching.topology);
    entrances_free(&watching.entrances);
    keys_init(&no_keys, NULL);
    watching = (struct watching){{.subnet_interval_ms = 30 * SECOND_MS, .watched = {&all, 1}},
                                 .tick_ms = clock_now_ms()};
}

static struct judge judge_now(void)
{
    return (struct judge){
        &watching.topology, &no_map, &watching.settings, {clock_now_ms(), clock_boot_unix_ms()}};
}

void watching_sweep(void)
{
    struct port_description port = {.key = "model",
                                    .name = "model/1",
                                    .device = "model",
                                    .number = 1,
                                    .technology = TECHNOLOGY_INFINIBAND,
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
    events_review(&watching.events, &judge);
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
    struct subnet_census census = verdicts_count(&watching.topology, watching.topology.subnets);
    return verdicts_judge_subnet(&judge, watching.topology.subnets, &census);
}
