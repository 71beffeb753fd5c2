#include "fabric-snmpd/watcher/entrances.h"

#include "sweep.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/subnet/review.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

enum { TRIES = 3 };

static const char link_is_down[] = "its link is down";

struct entrance {
    char key[IDENTITY_KEY_SIZE];
    struct backoff backoff;
    bool has_answered;
    bool is_down;
    uint8_t subnet;                 /* the number of the one that it last led to, or 0 */
    uint8_t misses;                 /* sweeps in a row in which it led to none */
    char problem[MESSAGE_SIZE / 2]; /* why it did not in the last one, or "" */
    struct fault fault;
};

/* One sweep of all subnets. */
struct round {
    struct entrances *entrances;
    const struct descriptions *ports;
    struct topology *topology;
    struct keys *keys;
    const struct settings *settings;
    bool is_swept[MAX_SUBNETS];
};

static const char *refusal_of_kind(const struct port_description *port)
{
    if (port->is_excluded)
        return "--exclude leaves it out";
    if (port->technology != TECHNOLOGY_INFINIBAND && port->technology != TECHNOLOGY_OMNI_PATH)
        return "it is neither InfiniBand nor Omni-Path";
    return port->is_vf ? "it is a VF, which may send no SMP" : NULL;
}

bool entrances_is_candidate(const struct port_description *port)
{
    return !refusal_of_kind(port);
}

bool entrances_lacks_management_key(const struct port_description *port)
{
    return port->technology == TECHNOLOGY_OMNI_PATH && !pma_address_is_full_member(port);
}

const char *entrances_refusal(const struct port_description *port)
{
    char state[32], smi[DEVICE_NAME_SIZE];
    if (refusal_of_kind(port))
        return refusal_of_kind(port);
    sysfs_read(description_folders(port).port, "state", state, sizeof state);
    if (text_starts_with(state, "1:"))
        return link_is_down;
    /* Its switch would drop each MAD, and count it as an error. */
    if (entrances_lacks_management_key(port))
        return "it lacks the management P_Key, 0xffff";
    uint64_t lid;
    if (port->technology == TECHNOLOGY_OMNI_PATH &&
        !sysfs_read_u64(description_folders(port).port, "lid", &lid) && lid >= FIRST_MULTICAST_LID &&
        lid != UINT32_MAX)
        return "its LID is above 0xBFFF, which is not supported";
    return umad_device_find_smi(port->device, port->number, smi)
               ? NULL
               : "it may send no SMP; a multi-plane card needs an SMI device (rdma dev add)";
}

static struct entrance *entrance_of(struct entrances *entrances, const struct port_description *port)
{
    for (size_t i = 0; i < entrances->count; i++)
        if (!strcmp(entrances->items[i].key, port->key))
            return &entrances->items[i];
    entrances->items = array_resize(entrances->items, entrances->count + 1, sizeof *entrances->items);
    struct entrance *entrance = memset(&entrances->items[entrances->count++], 0, sizeof *entrance);
    TEXT_COPY(entrance->key, port->key);
    return entrance;
}

void entrances_free(struct entrances *entrances)
{
    free(entrances->items);
    *entrances = (struct entrances){0};
}

static void explain_silence(struct sweep *sweep, struct entrance *entrance)
{
    const struct question question = {ASK_STATE, .port = sweep->port->number, .tries = TRIES};
    union answer answer;
    entrance->is_down =
        sweep_ask(sweep, &question, &answer, entrance->problem, sizeof entrance->problem).end ==
            QUESTION_ANSWERED &&
        answer.state.status.state == LINK_DOWN;
    if (entrance->is_down) {
        TEXT_COPY(entrance->problem, link_is_down);
        return;
    }
    /* Under an M_Key each try sends the subnet manager a trap. */
    if (!entrance->has_answered)
        backoff_fail(&entrance->backoff, clock_now_ms(), sweep->settings->subnet_interval_ms, HOUR_MS);
    TEXT_FORMAT(entrance->problem, "its switch does not answer%s",
                entrance->has_answered ? "" : "; if the subnet has M_Keys, check --m-key-file");
}

/* These return false once they have written the entrance's problem. */

static bool ask_first_switch(struct sweep *sweep, struct entrance *entrance, struct node_info *node)
{
    uint8_t number = sweep->port->number;
    struct question question = {ASK_NEIGHBOUR, .port = number, .tries = TRIES, .route = {1, {number}}};
    struct question_result result;
    union answer answer;
    do {
        result = sweep_ask(sweep, &question, &answer, entrance->problem, sizeof entrance->problem);
        question.key_attempt++;
    } while (result.end == QUESTION_SILENT && result.has_more_keys);
    if (result.end == QUESTION_SILENT)
        explain_silence(sweep, entrance);
    if (result.end != QUESTION_ANSWERED)
        return false;
    *node = answer.node;
    entrance->has_answered = true;
    backoff_reset(&entrance->backoff);
    TEXT_COPY(entrance->problem, node->kind == NODE_SWITCH ? "" : "its cable leads to no switch");
    return node->kind == NODE_SWITCH;
}

static bool enter_subnet(struct round *round, struct sweep *sweep, struct entrance *entrance)
{
    struct topology *topology = round->topology;
    struct node_info node;
    if (!ask_first_switch(sweep, entrance, &node))
        return false;
    struct fabric_switch *known = topology_find(topology, node.guid);
    if (known && switch_technology(known) != sweep->port->technology) {
        TEXT_COPY(entrance->problem, "its switch has the GUID of one of the other technology");
        return false;
    }
    sweep->subnet = known ? &topology->subnets[known->subnet - 1] : topology_add_subnet(topology);
    /* It has just answered here, and did not through the port that swept its subnet. */
    if (known && round->is_swept[known->subnet - 1] && !known->now.has_answered)
        sweep->subnet = topology_split(topology, known);
    if (!sweep->subnet) {
        TEXT_FORMAT(entrance->problem, "it leads to more than %d subnets", MAX_SUBNETS);
        return false;
    }
    sweep->subnet->is_omni_path = sweep->port->technology == TECHNOLOGY_OMNI_PATH;
    struct fabric_switch *first = answers_meet(topology, sweep->subnet, &node, moment_now());
    if (!first) {
        *sweep->subnet = (struct subnet){0};
        TEXT_FORMAT(entrance->problem, "it leads to more than %d switches or %d ports", MAX_SWITCHES,
                    MAX_SWITCH_PORTS);
        return false;
    }
    if (!round->is_swept[sweep->subnet->number - 1])
        sweep_subnet(sweep, first);
    round->is_swept[sweep->subnet->number - 1] = true;
    entrance->subnet = sweep->subnet->number;
    return true;
}

/* The umad device is open only meanwhile, since it blocks a restart of its driver. */
static bool try_port(struct round *round, const struct port_description *port, struct entrance *entrance)
{
    const char *refusal = entrances_refusal(port);
    entrance->is_down = refusal == link_is_down;
    if (refusal) {
        TEXT_COPY(entrance->problem, refusal);
        backoff_reset(&entrance->backoff);
    }
    if (refusal || !backoff_due(&entrance->backoff, clock_now_ms()))
        return false;
    struct sweep sweep = {port->technology == TECHNOLOGY_OMNI_PATH ? &omni_path_protocol
                                                                   : &infiniband_protocol,
                          port, round->settings, round->topology, .keys = round->keys};
    pma_address_read(port, &sweep.pma);
    /* A host that is a limited member drops a limited member's query, and counts that as an error. */
    sweep.asks_hosts = !round->settings->no_far_end && pma_address_is_full_member(port);
    sweep.transport =
        transport_open(NULL, port->device, port->number, entrance->problem, sizeof entrance->problem);
    bool has_entered = sweep.transport &&
                       transport_open_smi(sweep.transport, entrance->problem, sizeof entrance->problem) &&
                       enter_subnet(round, &sweep, entrance);
    transport_close(sweep.transport);
    return has_entered;
}

static bool is_named(const struct round *round, const struct port_description *port)
{
    return description_find_rule(port, &round->settings->watched);
}

static void note_miss(struct round *round, struct subnet *subnet)
{
    const struct descriptions *ports = round->ports;
    TEXT_COPY(subnet->problem, "it is gone, or no --subnet matches it");
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++) {
        if (strcmp(port->name, subnet->port_name) != 0 || !is_named(round, port))
            continue;
        const char *problem = entrance_of(round->entrances, port)->problem;
        TEXT_COPY(subnet->problem, *problem ? problem : "it leads to another subnet now");
    }
    review_miss(round->topology, subnet);
}

/* Whether the port's trouble is no news: it has none, or the row of a subnet that it watched tells of it. */
static bool is_accounted_for(const struct round *round, const struct port_description *port)
{
    for (size_t i = 0; i < MAX_SUBNETS; i++)
        if (round->topology->subnets[i].number && !strcmp(round->topology->subnets[i].port_name, port->name))
            return true;
    return !*entrance_of(round->entrances, port)->problem;
}

/* Writes why a glob leads to no subnet at all, if that is so. */
static void review_glob(const struct round *round, const struct port_rule *rule, char *error, size_t size)
{
    const struct descriptions *ports = round->ports;
    const struct port_description *first = NULL;
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++) {
        if (!port_rule_matches(rule, port->name, port->pci_address))
            continue;
        if (is_accounted_for(round, port))
            return;
        first = !first || (!entrances_is_candidate(first) && entrances_is_candidate(port)) ? port : first;
    }
    if (first)
        text_format(error, size, "cannot watch through %s: %s", first->name,
                    entrance_of(round->entrances, first)->problem);
    else
        text_format(error, size, "--subnet %s matches no port", rule->glob);
}

/*
 * Names a port through which nothing is watched. One whose link is up may be a rail that nobody sees, and is
 * an error. One whose link is down may only be spare.
 */
static void review_port(const struct round *round, const struct port_description *port, char *error,
                        size_t size)
{
    struct entrances *entrances = round->entrances;
    struct entrance *entrance = entrance_of(entrances, port);
    if (is_accounted_for(round, port) || entrance->misses < SWEEPS_FOR_PROOF) {
        fault_clear(&entrance->fault, "%s leads to a subnet now", port->name);
        return;
    }
    TEXT_APPEND(entrances->unwatched, "%s%s (%s)", *entrances->unwatched ? ", " : "", port->name,
                entrance->problem);
    bool is_watched_elsewhere = entrance->subnet && round->is_swept[entrance->subnet - 1];
    if (!*error && !entrance->is_down && !is_watched_elsewhere &&
        !settings_is_booting(round->settings, clock_now_ms()))
        text_format(error, size, "cannot watch through %s: %s", port->name, entrance->problem);
    fault_raise(&entrance->fault, "nothing is watched through %s: %s", port->name, entrance->problem);
}

static void review_entrances(const struct round *round)
{
    struct entrances *entrances = round->entrances;
    const struct descriptions *ports = round->ports;
    char error[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < round->settings->watched.count && !*error; i++)
        review_glob(round, &round->settings->watched.items[i], error, sizeof error);
    bool is_logged_by_port = !*error;
    entrances->unwatched[0] = '\0';
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++)
        if (is_named(round, port) && entrances_is_candidate(port))
            review_port(round, port, error, sizeof error);
    if (!*error)
        fault_clear(&entrances->fault, "every --subnet leads to a subnet");
    else if (is_logged_by_port)
        TEXT_COPY(entrances->fault.text, error);
    else
        fault_raise(&entrances->fault, "%s", error);

    const struct subnet *subnet = round->topology->subnets, *end = subnet + MAX_SUBNETS;
    while (subnet < end && !subnet->send_error)
        subnet++;
    if (subnet < end)
        fault_raise(&entrances->send_fault, "cannot send through %s: %s", subnet->port_name,
                    strerror(subnet->send_error));
    else
        fault_clear(&entrances->send_fault, "MADs can be sent again");
}

static void follow_keys(struct round *round)
{
    if (!keys_refresh(round->keys))
        return;
    for (size_t i = 0; i < round->entrances->count; i++)
        backoff_reset(&round->entrances->items[i].backoff);
    for (size_t i = 0; i < round->topology->count; i++)
        FOR_EACH_PORT (port, round->topology->switches[i])
            port->probe_sweep = 0;
}

void entrances_sweep(struct entrances *entrances, const struct descriptions *ports, struct topology *topology,
                     struct keys *keys, const struct settings *settings)
{
    struct round round = {entrances, ports, topology, keys, settings, {0}};
    follow_keys(&round);
    topology_begin_sweep(topology);
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++) {
        if (!is_named(&round, port))
            continue;
        struct entrance *entrance = entrance_of(entrances, port);
        entrance->misses = try_port(&round, port, entrance) ? 0 : MIN(entrance->misses + 1, SWEEPS_FOR_PROOF);
    }
    heartbeat_working_on("");
    for (struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS; subnet++)
        if (subnet->number && !round.is_swept[subnet->number - 1])
            note_miss(&round, subnet);
    review_entrances(&round);
    review_all(topology, clock_now_ms());
}
