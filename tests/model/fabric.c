#include "agents.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <infiniband/mad.h>
#include <stdlib.h>
#include <string.h>

struct model model;

void model_reset(void)
{
    for (size_t i = 0; i < model.count; i++) {
        free(model.nodes[i]->ports);
        free(model.nodes[i]);
    }
    free(model.nodes);
    model = (struct model){.now_us = HOUR_MS * 1000, .seed = 1};
    model.is_omni_path = getenv("MODEL_OMNI_PATH");
}

static struct model_node *add_node(const char *description, bool is_switch, unsigned port_count)
{
    struct model_node *node = array_new(1, sizeof *node);
    model.nodes = array_grow(model.nodes, model.count, &model.capacity, sizeof(struct model_node *));
    model.nodes[model.count++] = node;
    *node = (struct model_node){UINT64_C(0x0002c90300000000) + 0x100 * model.count, .is_switch = is_switch,
                                .port_count = (uint8_t)port_count,
                                .ports = array_new(port_count + 1, sizeof *node->ports)};
    TEXT_COPY(node->description, description);
    for (unsigned number = 0; number <= port_count; number++)
        node->ports[number] = (struct model_port){node, .number = (uint8_t)number, .state = MODEL_DOWN};
    return node;
}

struct model_node *model_add_switch(const char *description, unsigned port_count)
{
    return add_node(description, true, port_count);
}

struct model_node *model_add_host(const char *description)
{
    struct model_node *host = add_node(description, false, 1);
    model.local = model.local ?: host;
    model.master = model.master ?: host;
    return host;
}

struct model_node *model_find(const char *description)
{
    for (size_t i = 0; i < model.count; i++)
        if (!strcmp(model.nodes[i]->description, description))
            return model.nodes[i];
    abort();
}

static struct model_port *free_port(struct model_node *node)
{
    for (unsigned number = 1; number <= node->port_count; number++)
        if (!node->ports[number].peer)
            return &node->ports[number];
    abort();
}

struct model_port *model_connect(struct model_node *one, struct model_node *other)
{
    struct model_port *ends[] = {free_port(one), free_port(other)};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ends[i]->peer = ends[!i];
        ends[i]->lanes = 4;
        ends[i]->speed = MODEL_EDR;
    }
    model_plug(ends[0]);
    return ends[0];
}

void model_unplug(struct model_port *port)
{
    if (port->state == MODEL_DOWN)
        return;
    port->state = port->peer->state = MODEL_DOWN;
    port->counters[MODEL_LINK_DOWNS]++;
    port->peer->counters[MODEL_LINK_DOWNS]++;
}

void model_plug(struct model_port *port)
{
    if (port->state != MODEL_DOWN)
        return;
    port->state = port->peer->state = MODEL_INIT;
    /* Omni-Path clears these at each link-up. */
    for (enum model_counter counter = 0; counter < MODEL_LINK_DOWNS && model.is_omni_path; counter++)
        port->counters[counter] = port->peer->counters[counter] = 0;
}

void model_remove_cable(struct model_port *port)
{
    model_unplug(port);
    port->peer->peer = NULL;
    port->peer = NULL;
}

static void route_from_local_host(void)
{
    struct model_node **queue = array_new(model.count, sizeof(struct model_node *));
    size_t count = 0;
    queue[count++] = model.local;
    for (size_t i = 0; i < count; i++) {
        for (unsigned number = 1; number <= queue[i]->port_count && (!i || queue[i]->is_switch); number++) {
            struct model_port *far = queue[i]->ports[number].peer;
            if (far && far->state == MODEL_ACTIVE && !far->node->route_via && far->node != model.local)
                (queue[count++] = far->node)->route_via = far;
        }
    }
    free(queue);
}

void model_route(void)
{
    FOR_EACH_CABLED_PORT (port) {
        port->counters[MODEL_PACKETS_IN] += port->state == MODEL_INIT; /* the subnet manager's own */
        if (port->state == MODEL_INIT && !port->init_reason && !port->peer->init_reason)
            port->state = MODEL_ACTIVE;
    }
    for (size_t i = 0; i < model.count; i++) {
        model.nodes[i]->lid = (uint16_t)((i + model.count - model.lid_shift % model.count) % model.count + 1);
        model.nodes[i]->route_via = NULL;
    }
    model.master_lid = model.master ? model.master->lid : 0;
    model.routed_shift = model.lid_shift;
    route_from_local_host();
}

void model_turn_off(struct model_node *node)
{
    for (unsigned number = 1; number <= node->port_count; number++)
        model_unplug(&node->ports[number]);
}

void model_turn_on(struct model_node *node)
{
    node->lid = 0;
    for (unsigned number = 1; number <= node->port_count; number++)
        memset(node->ports[number].counters, 0, sizeof node->ports[number].counters);
}

static struct model_node *add_numbered(const char *role, unsigned number, unsigned radix)
{
    char name[32];
    TEXT_FORMAT(name, radix ? "%s%u" : "%s%u mlx5_0", role, number + 1);
    return radix ? model_add_switch(name, radix) : model_add_host(name);
}

void model_build(struct model_tree tree)
{
    model_reset();
    for (unsigned core = 0; core < tree.cores; core++)
        add_numbered("core", core, tree.radix);
    for (unsigned pod = 0; pod < tree.pods; pod++) {
        size_t first_spine = model.count;
        for (unsigned spine = 0; spine < tree.spines; spine++)
            add_numbered("spine", pod * tree.spines + spine, tree.radix);
        for (unsigned leaf = pod * tree.leaves; leaf < (pod + 1) * tree.leaves; leaf++) {
            struct model_node *node = add_numbered("leaf", leaf, tree.radix);
            for (unsigned host = 0; host < tree.hosts; host++)
                model_connect(node, add_numbered("host", leaf * tree.hosts + host, 0));
            for (unsigned spine = 0; spine < tree.spines; spine++)
                model_connect(node, model.nodes[first_spine + spine]);
        }
        for (unsigned core = 0; core < tree.cores && tree.spines; core++)
            model_connect(model.nodes[first_spine + core % tree.spines], model.nodes[core]);
    }
    model_route();
}

/* Carrying MADs. */

/* These give the port by which a MAD enters its node, or NULL if it is lost on the way. */

static struct model_port *follow_route(const uint8_t *path, unsigned hops)
{
    struct model_port *entry = &model.local->ports[1];
    for (unsigned hop = 0; hop < hops; hop++) {
        struct model_node *node = entry->node;
        /* A switch's firmware passes a directed route on. */
        if ((hop && (!node->is_switch || node->is_silent)) || path[hop] > node->port_count ||
            node->ports[path[hop]].state == MODEL_DOWN)
            return NULL;
        entry = node->ports[path[hop]].peer;
    }
    return entry;
}

static struct model_port *follow_lid(uint16_t lid)
{
    struct model_node *target =
        lid && lid <= model.count ? model.nodes[(lid - 1 + model.routed_shift) % model.count] : NULL;
    if (!target || target->lid != lid)
        return NULL;
    for (const struct model_node *node = target; node != model.local; node = node->route_via->peer->node)
        if (!node->route_via || node->route_via->state != MODEL_ACTIVE)
            return NULL;
    return target->route_via ?: &target->ports[1];
}

static bool is_lost(void)
{
    model.seed = model.seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (model.seed >> 24) % 1000 < model.loss_per_1000;
}

size_t model_answer(uint8_t *mad, uint16_t lid, uint16_t pkey_index)
{
    enum { AT_CLASS = 1, DIRECTION_BACK = 0x8000 };
    bool is_directed = mad[AT_CLASS] == IB_SMI_DIRECT_CLASS;
    const struct model_port *entry = is_directed ? follow_route(mad + (model.is_omni_path ? 41 : 129),
                                                                mad_get_field(mad, 0, IB_DRSMP_HOPCNT_F))
                                                 : follow_lid(lid);
    if (*mad != (model.is_omni_path ? 0x80 : 1) || (model.is_omni_path && pkey_index != MODEL_FULL_KEY_INDEX))
        abort();
    if (!entry || entry->node->is_silent || (entry->node != model.local && is_lost()))
        return 0;
    if (mad_get_field(mad, 0, IB_MAD_ATTRID_F) == IB_ATTR_SMINFO && model.master_is_hung)
        return 0;
    size_t size = IB_MAD_SIZE;
    unsigned status =
        model.is_omni_path ? omni_path_answer(mad, entry, &size) : infiniband_answer(mad, entry);
    mad_set_field(mad, 0, IB_MAD_RESPONSE_F, 1);
    mad_set_field(mad, 0, IB_MAD_STATUS_F, status | (is_directed ? DIRECTION_BACK : 0));
    return size;
}
