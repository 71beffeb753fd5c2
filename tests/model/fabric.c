#include "fabric.h"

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
    if (port->state == MODEL_DOWN)
        port->state = port->peer->state = MODEL_INIT;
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
        port->state = port->state == MODEL_INIT ? MODEL_ACTIVE : port->state;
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

/* Answering MADs. */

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

static void put_node_info(uint8_t *data, const struct model_port *entry)
{
    const struct model_node *node = entry->node;
    mad_set_field(data, 0, IB_NODE_TYPE_F, node->is_switch ? IB_NODE_SWITCH : IB_NODE_CA);
    mad_set_field(data, 0, IB_NODE_NPORTS_F, node->port_count);
    mad_set_field64(data, 0, IB_NODE_GUID_F, node->guid);
    mad_set_field64(data, 0, IB_NODE_PORT_GUID_F, node->guid + (node->is_switch ? 0 : entry->number));
    mad_set_field(data, 0, IB_NODE_DEVID_F, node->is_switch ? 0xd2f0 : 0x101b);
    mad_set_field(data, 0, IB_NODE_LOCAL_PORT_F, entry->number);
    mad_set_field(data, 0, IB_NODE_VENDORID_F, 0x2c9);
}

static void put_port_info(uint8_t *data, const struct model_port *port)
{
    enum {
        HAS_EXTENDED_SPEEDS = 0x4000,
        WIDTH_1X = 1,
        WIDTH_4X = 2,
        WIDTH_2X = 16,
        POLLING = 2,
        LINK_UP = 5
    };
    /* A switch's own fields are in its port 0 alone. */
    if (!port->node->is_switch || !port->number) {
        mad_set_field(data, 0, IB_PORT_LID_F, port->node->lid);
        mad_set_field(data, 0, IB_PORT_SMLID_F, port->node->lid ? model.master_lid : 0);
        mad_set_field(data, 0, IB_PORT_CAPMASK_F, HAS_EXTENDED_SPEEDS);
    }
    mad_set_field(data, 0, IB_PORT_STATE_F, port->number ? port->state : MODEL_ACTIVE);
    mad_set_field(data, 0, IB_PORT_PHYS_STATE_F, port->state == MODEL_DOWN ? POLLING : LINK_UP);
    mad_set_field(data, 0, IB_PORT_LINK_WIDTH_SUPPORTED_F, WIDTH_1X | WIDTH_2X | WIDTH_4X);
    mad_set_field(data, 0, IB_PORT_LINK_WIDTH_ENABLED_F, WIDTH_1X | WIDTH_2X | WIDTH_4X);
    mad_set_field(data, 0, IB_PORT_LINK_WIDTH_ACTIVE_F,
                  port->lanes == 1   ? WIDTH_1X
                  : port->lanes == 2 ? WIDTH_2X
                                     : WIDTH_4X);
    mad_set_field(data, 0, IB_PORT_LINK_SPEED_EXT_SUPPORTED_F, MODEL_FDR | MODEL_EDR);
    mad_set_field(data, 0, IB_PORT_LINK_SPEED_EXT_ENABLED_F, MODEL_FDR | MODEL_EDR);
    mad_set_field(data, 0, IB_PORT_LINK_SPEED_EXT_ACTIVE_F, port->speed);
}

static void put_sm_info(uint8_t *data, const struct model_port *entry)
{
    enum { STANDBY = 2, MASTER = 3 };
    mad_set_field64(data, 0, IB_SMINFO_GUID_F, entry->node->guid + entry->number);
    mad_set_field(data, 0, IB_SMINFO_STATE_F, entry->node == model.master ? MASTER : STANDBY);
}

/* These return a MAD's status. */
enum { UNSUPPORTED = 0x0c, BAD_VALUE = 0x1c };

static unsigned answer_smp(uint8_t *data, unsigned attribute, unsigned modifier,
                           const struct model_port *entry)
{
    const struct model_node *node = entry->node;
    if (attribute == IB_ATTR_NODE_INFO)
        put_node_info(data, entry);
    else if (attribute == IB_ATTR_NODE_DESC)
        memcpy(data, node->description, strlen(node->description));
    else if (attribute == IB_ATTR_SMINFO)
        put_sm_info(data, entry);
    else if (attribute != IB_ATTR_PORT_INFO)
        return UNSUPPORTED;
    else if (modifier > node->port_count)
        return BAD_VALUE;
    else
        put_port_info(data, modifier || node->is_switch ? &node->ports[modifier] : entry);
    return 0;
}

static void put_counters(uint8_t *data, const struct model_port *port, bool is_extended)
{
    static const struct {
        enum MAD_FIELDS narrow, wide;
        uint32_t most;
    } fields[MODEL_COUNTERS] = {
        [MODEL_SYMBOL_ERRORS] = {IB_PC_ERR_SYM_F, IB_PC_EXT_ERR_SYM_F, UINT16_MAX},
        [MODEL_RECOVERIES] = {IB_PC_LINK_RECOVERS_F, IB_PC_EXT_LINK_RECOVERS_F, UINT8_MAX},
        [MODEL_LINK_DOWNS] = {IB_PC_LINK_DOWNED_F, IB_PC_EXT_LINK_DOWNED_F, UINT8_MAX},
        [MODEL_DISCARDS] = {IB_PC_XMT_DISCARDS_F, IB_PC_EXT_XMT_DISCARDS_F, UINT16_MAX},
        [MODEL_WAIT] = {IB_PC_XMT_WAIT_F, IB_PC_EXT_XMT_WAIT_F, UINT32_MAX},
        [MODEL_PACKETS_IN] = {IB_PC_RCV_PKTS_F, IB_PC_EXT_RCV_PKTS_F, UINT32_MAX},
        [MODEL_WORDS_IN] = {IB_PC_RCV_BYTES_F, IB_PC_EXT_RCV_BYTES_F, UINT32_MAX},
        [MODEL_WORDS_OUT] = {IB_PC_XMT_BYTES_F, IB_PC_EXT_XMT_BYTES_F, UINT32_MAX},
    };
    for (enum model_counter counter = 0; counter < MODEL_COUNTERS; counter++) {
        uint64_t value = port->counters[counter];
        if (value && !is_extended)
            mad_set_field(data, 0, fields[counter].narrow, (uint32_t)MIN(value, fields[counter].most));
        else if (value && (model.has_wide_errors || counter >= MODEL_PACKETS_IN))
            mad_set_field64(data, 0, fields[counter].wide, value);
    }
}

static unsigned answer_pma(uint8_t *data, unsigned attribute, const struct model_node *node)
{
    enum {
        HAS_ALL_PORTS = 0x100,
        HAS_EXTENDED_COUNTERS = 0x200,
        HAS_WAIT = 0x1000,
        ALL_PORTS = 255,
        HAS_WIDE_ERRORS = 2
    };
    unsigned number = mad_get_field(data, 0, IB_PC_PORT_SELECT_F);
    if (attribute == CLASS_PORT_INFO) {
        mad_set_field(data, 0, IB_CPI_CAPMASK_F,
                      HAS_EXTENDED_COUNTERS | HAS_WAIT | (node->is_switch ? HAS_ALL_PORTS : 0));
        mad_set_field(data, 0, IB_CPI_CAPMASK2_F, model.has_wide_errors ? HAS_WIDE_ERRORS : 0);
        return 0;
    }
    if (attribute == IB_GSI_PORT_SAMPLES_CONTROL && model.tick) {
        mad_set_field(data, 0, IB_PSC_TICK_F, model.tick);
        return 0;
    }
    if (attribute == IB_GSI_PORT_XMIT_DISCARD_DETAILS && number <= node->port_count) {
        mad_set_field(data, 0, IB_PC_XMT_NEIGH_MTU_DISC_F, node->ports[number].mtu_discards);
        mad_set_field(data, 0, IB_PC_XMT_SW_HOL_DISC_F, node->ports[number].stall_discards);
        return 0;
    }
    if (attribute != IB_GSI_PORT_COUNTERS && attribute != IB_GSI_PORT_COUNTERS_EXT)
        return UNSUPPORTED;
    struct model_port sum = {0};
    for (unsigned each = 1; each <= node->port_count && number == ALL_PORTS; each++)
        for (enum model_counter counter = 0; counter < MODEL_COUNTERS; counter++)
            sum.counters[counter] += node->ports[each].counters[counter];
    if (!number || (number > node->port_count && !(number == ALL_PORTS && node->is_switch)))
        return BAD_VALUE;
    model.counter_queries++;
    put_counters(data, number == ALL_PORTS ? &sum : &node->ports[number],
                 attribute == IB_GSI_PORT_COUNTERS_EXT);
    return 0;
}

static bool is_lost(void)
{
    model.seed = model.seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (model.seed >> 24) % 1000 < model.loss_per_1000;
}

bool model_answer(uint8_t *mad, uint16_t lid)
{
    enum { AT_CLASS = 1, AT_FIRST_HOP = 129, AT_DATA = 64, DIRECTION_BACK = 0x8000 };
    bool is_directed = mad[AT_CLASS] == IB_SMI_DIRECT_CLASS;
    const struct model_port *entry =
        is_directed ? follow_route(mad + AT_FIRST_HOP, mad_get_field(mad, 0, IB_DRSMP_HOPCNT_F))
                    : follow_lid(lid);
    if (!entry || entry->node->is_silent || (entry->node != model.local && is_lost()))
        return false;
    unsigned attribute = mad_get_field(mad, 0, IB_MAD_ATTRID_F);
    if (attribute == IB_ATTR_SMINFO && model.master_is_hung)
        return false;
    unsigned status =
        mad[AT_CLASS] == IB_PERFORMANCE_CLASS
            ? answer_pma(mad + AT_DATA, attribute, entry->node)
            : answer_smp(mad + AT_DATA, attribute, mad_get_field(mad, 0, IB_MAD_ATTRMOD_F), entry);
    mad_set_field(mad, 0, IB_MAD_RESPONSE_F, 1);
    mad_set_field(mad, 0, IB_MAD_STATUS_F, status | (is_directed ? DIRECTION_BACK : 0));
    return true;
}
