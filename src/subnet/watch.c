#include "watch.h"

#include "counters.h"
#include "registers.h"
#include "review.h"
#include "visit.h"
#include "walk.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/subnet/watcher.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <errno.h>
#include <string.h>

/* A sweep waits this long in all for silent nodes, or half its interval if that is more. */
enum { LEAST_PATIENCE_MS = 10000 };

struct round {
    struct watch_list *list;
    struct topology *topology;
    struct keys *keys;
    const struct settings *settings;
    bool is_swept[MAX_SUBNETS];
};

#define BECAUSE(entrance, ...) (TEXT_FORMAT((entrance)->problem, __VA_ARGS__), false)

static struct entrance *entrance_of(struct watch_list *list, const struct port_description *port)
{
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->entrances[i].key, port->key))
            return &list->entrances[i];
    list->entrances = array_resize(list->entrances, list->count + 1, sizeof *list->entrances);
    struct entrance *entrance = memset(&list->entrances[list->count++], 0, sizeof *entrance);
    TEXT_COPY(entrance->key, port->key);
    return entrance;
}

/* The switch that this port was cabled to when last seen, for its key. */
static uint64_t last_first_switch(const struct topology *topology, const struct port_description *port)
{
    for (size_t i = 0; i < topology->count; i++)
        for (size_t number = 0; number < topology->switches[i]->port_count; number++)
            if (topology->switches[i]->ports[number].far.port_guid == port->guid)
                return topology->switches[i]->port_guid;
    return 0;
}

static bool explain_silence(struct sweep *sweep, const struct port_description *port,
                            struct entrance *entrance)
{
    struct query query;
    query_init(&query, &(struct route){0}, 0);
    query_set(&query, smp_ask_port_info(NULL, port->number), keys_for(sweep->keys, port->guid));
    sweep_ask(sweep, &query, 1, true);
    if (query.reply.kind == REPLY_GOOD &&
        smp_decode_status(&query.reply, &(struct port_address){0}).state == LINK_DOWN)
        return BECAUSE(entrance, "its link is down");
    /* Under an M_Key each try sends the subnet manager a trap. */
    if (!entrance->has_answered)
        backoff_fail(&entrance->backoff, clock_now_ms(), sweep->interval_ms, HOUR_MS);
    return BECAUSE(entrance, "its switch does not answer%s",
                   entrance->has_answered ? "" : "; if the subnet has M_Keys, check --m-key-file");
}

static bool ask_first_switch(struct sweep *sweep, const struct port_description *port,
                             struct entrance *entrance, struct node_info *node)
{
    struct query query;
    uint64_t keys[MOST_GUESSES];
    size_t count = keys_guess(sweep->keys, port->guid, port->number,
                              sweep->keys->count > 1 ? last_first_switch(sweep->topology, port) : 0, keys);
    query.reply.kind = REPLY_SILENCE;
    for (size_t nth = 0; nth < count && query.reply.kind == REPLY_SILENCE && sweep->patience_ms > 0; nth++) {
        query_init(&query, &sweep->first_hop, 0);
        query_set(&query, smp_ask_node_info(NULL), keys[nth]);
        sweep_ask(sweep, &query, 1, true);
    }
    if (query.reply.kind == REPLY_SILENCE)
        return explain_silence(sweep, port, entrance);
    if (query.reply.kind == REPLY_NOT_SENT && query.reply.error == EPROTONOSUPPORT)
        return BECAUSE(entrance, "its device may send no SMP");
    if (query.reply.kind != REPLY_GOOD || !smp_decode_node_info(&query.reply, node)) {
        reply_describe(&query.reply, &query.exchange.request, entrance->problem, sizeof entrance->problem);
        return false;
    }
    entrance->has_answered = true;
    backoff_reset(&entrance->backoff);
    keys_claim(sweep->keys, node->port_guid);
    return node->kind == NODE_SWITCH || BECAUSE(entrance, "its cable leads to no switch");
}

static void sweep_subnet(struct round *round, struct sweep *sweep, const struct port_description *port)
{
    TEXT_COPY(sweep->subnet->port_name, port->name);
    pma_address_read(port, &sweep->pma);
    poll_switches(sweep);
    walk_subnet(sweep);
    poll_switches(sweep);
    if (round->settings->nvidia_registers && round->settings->modules_interval_ms)
        registers_read(sweep, round->settings->modules_interval_ms);

    struct subnet *subnet = sweep->subnet;
    int64_t now_ms = clock_now_ms();
    round->is_swept[subnet->number - 1] = subnet->has_been_swept = true;
    subnet->is_discovered |= !sweep->is_cut_short;
    subnet->misses = 0;
    subnet->lacks_manager = sweep->first_switch->has_address && !sweep->first_switch->address.lid;
    subnet->smps = (uint32_t)sweep->transport->smp.sent;
    /* When the whole cluster is turned on, switches take longer than hosts. */
    review_subnet(round->topology, subnet, !settings_is_booting(round->settings, now_ms), now_ms);
}

static bool enter_subnet(struct round *round, struct sweep *sweep, const struct port_description *port,
                         struct entrance *entrance)
{
    struct node_info node;
    if (!ask_first_switch(sweep, port, entrance, &node))
        return false;
    struct ib_switch *known = topology_find(round->topology, node.guid);
    sweep->subnet =
        known ? &round->topology->subnets[known->subnet - 1] : topology_add_subnet(round->topology);
    /* It has just answered here, and did not through the port that swept its subnet. */
    if (known && round->is_swept[known->subnet - 1] && !switch_answers(known))
        sweep->subnet = topology_split(round->topology, known);
    if (!sweep->subnet)
        return BECAUSE(entrance, "it leads to more than %d subnets", MAX_SUBNETS);
    sweep->first_switch = visit_meet(sweep, &node);
    if (!sweep->first_switch) {
        *sweep->subnet = (struct subnet){0};
        return BECAUSE(entrance, "it leads to more than %d switches or %d ports", MAX_SWITCHES,
                       MAX_SWITCH_PORTS);
    }
    if (!round->is_swept[sweep->subnet->number - 1])
        sweep_subnet(round, sweep, port);
    return true;
}

/* The umad device is open only meanwhile, since it blocks a restart of its driver. */
static void try_port(struct round *round, const struct port_description *port)
{
    struct entrance *entrance = entrance_of(round->list, port);
    int64_t interval_ms = round->settings->subnet_interval_ms;
    const char *refusal = watcher_refusal(port);
    if (refusal) {
        TEXT_COPY(entrance->problem, refusal);
        backoff_reset(&entrance->backoff);
    }
    if (refusal || !backoff_due(&entrance->backoff, clock_now_ms()))
        return;
    struct sweep sweep = {round->topology, .keys = round->keys, .interval_ms = interval_ms,
                          .first_hop = {1, {port->number}},
                          .patience_ms = MAX(LEAST_PATIENCE_MS, interval_ms / 2)};
    sweep.transport =
        transport_open(NULL, port->device, port->number, entrance->problem, sizeof entrance->problem);
    if (sweep.transport && enter_subnet(round, &sweep, port, entrance))
        entrance->problem[0] = '\0';
    transport_close(sweep.transport);
}

static struct subnet *subnet_watched_through(struct topology *topology, const char *port_name)
{
    for (size_t i = 0; i < MAX_SUBNETS; i++)
        if (topology->subnets[i].number && !strcmp(topology->subnets[i].port_name, port_name))
            return &topology->subnets[i];
    return NULL;
}

static void note_miss(struct round *round, struct subnet *subnet)
{
    const struct descriptions *ports = &round->list->discovery.descriptions;
    TEXT_COPY(subnet->problem, "it is gone, or no --subnet matches it");
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++)
        if (!strcmp(port->name, subnet->port_name) && description_find_rule(port, &round->settings->watched))
            TEXT_COPY(subnet->problem, *entrance_of(round->list, port)->problem
                                           ? entrance_of(round->list, port)->problem
                                           : "it leads to another subnet now");
    subnet->misses = (uint8_t)MIN(subnet->misses + 1, UINT8_MAX);
    subnet->smps = 0;
    review_subnet(round->topology, subnet, false, clock_now_ms());
}

/* A subnet that is known raises its own alarm, in its row. Returns whether the glob leads to any. */
static bool review_glob(struct round *round, const struct port_rule *rule)
{
    const struct descriptions *ports = &round->list->discovery.descriptions;
    const struct port_description *first = NULL;
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++) {
        if (!port_rule_matches(rule, port->name, port->pci_address))
            continue;
        if (!*entrance_of(round->list, port)->problem || subnet_watched_through(round->topology, port->name))
            return true;
        first = !first || (first->technology != TECHNOLOGY_INFINIBAND &&
                           port->technology == TECHNOLOGY_INFINIBAND)
                    ? port
                    : first;
    }
    if (first)
        fault_raise(&round->list->fault, "cannot watch through %s: %s", first->name,
                    entrance_of(round->list, first)->problem);
    else
        fault_raise(&round->list->fault, "--subnet %s matches no port", rule->glob);
    return false;
}

void watch_sweep(struct watch_list *list, struct topology *topology, struct keys *keys,
                 const struct settings *settings)
{
    struct round round = {list, topology, keys, settings, {0}};
    const struct descriptions *ports = &list->discovery.descriptions;
    discovery_refresh(&list->discovery, settings);
    bool has_new_keys = keys_refresh(keys);
    for (size_t i = 0; i < list->count && has_new_keys; i++)
        backoff_reset(&list->entrances[i].backoff);
    topology->sweep++;
    for (size_t i = 0; i < topology->count; i++) {
        struct ib_switch *sw = topology->switches[i];
        memset(&sw->now, 0, sizeof sw->now);
        for (size_t number = 0; number < sw->port_count && has_new_keys; number++)
            sw->ports[number].probe_sweep = 0;
    }
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++)
        if (description_find_rule(port, &settings->watched))
            try_port(&round, port);
    heartbeat_working_on("");
    for (struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS; subnet++)
        if (subnet->number && !round.is_swept[subnet->number - 1])
            note_miss(&round, subnet);

    size_t good = 0;
    while (good < settings->watched.count && review_glob(&round, &settings->watched.items[good]))
        good++;
    if (good == settings->watched.count)
        fault_clear(&list->fault, "every --subnet leads to a subnet");
}
