/* The layouts are those of tests/sim/opa_fabric.py, which Omni-Path's own tools check. A port's symbol errors
 * show as portRcvErrors, and FDR, EDR and HDR as 12.5, 25 and 50 Gb/s a lane. */
#include "agents.h"

#include <infiniband/mad.h>
#include <string.h>

enum { LARGEST_MAD = 2048, TOO_LARGE = 0x100, WRONG_COUNT = 0x200 };

static void put(uint8_t *bytes, size_t size, uint64_t value)
{
    for (; size--; value >>= 8)
        bytes[size] = (uint8_t)value;
}

static uint64_t port_guid(const struct model_port *entry)
{
    return entry->node->guid + (entry->node->is_switch ? 0 : entry->number);
}

/* These return the size of what they have written. */

static size_t put_node_info(uint8_t *data, const struct model_port *entry)
{
    const struct model_node *node = entry->node;
    data[2] = node->is_switch ? IB_NODE_SWITCH : IB_NODE_CA;
    data[3] = node->port_count;
    put(data + 16, 8, node->guid);
    put(data + 24, 8, port_guid(entry));
    put(data + 34, 2, node->is_switch ? 0x2718 : 0x24f0);
    put(data + 40, 4, (uint32_t)entry->number << 24 | 0x001175);
    return 44;
}

static size_t put_state(uint8_t *data, const struct model_port *port)
{
    enum { POLLING = 2, LINK_UP = 5, OFFLINE = 9, NO_MODULE = 2 };
    if (port->number && port->state == MODEL_DOWN) {
        data[1] = port->offline_reason ?: port->peer ? 0 : NO_MODULE;
        data[3] = (data[1] ? OFFLINE : POLLING) << 4 | MODEL_DOWN;
        return 8;
    }
    data[3] = LINK_UP << 4 | (port->number ? port->state : MODEL_ACTIVE);
    data[5] = 8;
    data[7] = port->number ? (uint8_t)(1 << (port->lanes - 1)) : 8;
    return 8;
}

static size_t put_port_info(uint8_t *data, const struct model_port *port)
{
    enum { QSFP = 4 };
    const struct model_node *node = port->node;
    uint8_t state[8] = {0};
    put_state(state, port);
    memcpy(data + 16, state, 4);
    memcpy(data + 64, state + 4, 4);
    if (!node->is_switch || !port->number) {
        put(data, 4, node->lid ? node->lid + node->lid_excess : 0);
        put(data + 108, 4, node->lid ? model.master_lid : 0);
    } else if (port->state == MODEL_ACTIVE) {
        put(data, 4, port->peer->node->lid);
    }
    data[20] = QSFP;
    data[24] = (uint8_t)(port->init_reason << 4);
    data[45] = port->down_reason;
    data[49] = data[51] = MODEL_FDR | MODEL_EDR;
    data[53] = (uint8_t)port->speed;
    data[55] = data[57] = 15;
    data[59] = 8;
    return 242;
}

/* A port that has no module of its own has a copper cable. */
static size_t put_cable_info(uint8_t *data, const struct model_port *port, unsigned modifier)
{
    static const uint8_t copper[MODEL_MODULE_BYTES] = {
        0x11, [2] = 4, [128] = 0x11, [146] = 2, [147] = 0xa0, [148] = 'C', [196] = '1'};
    size_t address = modifier >> 19 & 0xfff, size = (modifier >> 13 & 63) + 1;
    model.cable_queries++;
    if (address + size <= MODEL_MODULE_BYTES)
        memcpy(data, (port->module ?: copper) + address, size);
    return 64;
}

static unsigned answer_smp(uint8_t *data, unsigned attribute, unsigned modifier,
                           const struct model_port *entry, size_t *size)
{
    enum { CABLE_INFO = 0x32, PORT_STATE_INFO = 0x87, STANDBY = 2, MASTER = 3 };
    const struct model_node *node = entry->node;
    unsigned first = (modifier & 255) ?: node->is_switch ? 0 : entry->number, count = modifier >> 24;
    if (first > node->port_count || (attribute != CABLE_INFO && first + count > node->port_count + 1U))
        return BAD_VALUE;
    if (attribute == IB_ATTR_NODE_INFO) {
        *size += put_node_info(data, entry);
    } else if (attribute == IB_ATTR_NODE_DESC) {
        memcpy(data, node->description, strlen(node->description));
        *size += 64;
    } else if (attribute == IB_ATTR_SMINFO) {
        put(data, 8, port_guid(entry));
        data[25] = node == model.master ? MASTER : STANDBY;
        *size += 26;
    } else if (attribute == IB_ATTR_PORT_INFO) {
        *size += put_port_info(data, &node->ports[first]);
    } else if (attribute == CABLE_INFO && node->ports[first].peer) {
        *size += put_cable_info(data, &node->ports[first], modifier);
    } else if (attribute == PORT_STATE_INFO && !node->refuses_states) {
        for (size_t i = 0; i < count; i++)
            *size += put_state(data + 8 * i, &node->ports[first + i]);
    } else {
        return UNSUPPORTED;
    }
    return 0;
}

static void put_data_counters(uint8_t *fields, const struct model_port *port)
{
    put(fields, 8, port->counters[MODEL_WORDS_OUT] / 2);
    put(fields + 8, 8, port->counters[MODEL_WORDS_IN] / 2);
    put(fields + 24, 8, port->counters[MODEL_PACKETS_IN]);
    put(fields + 48, 8, port->counters[MODEL_WAIT]);
}

static void put_error_counters(uint8_t *fields, const struct model_port *port)
{
    put(fields + 16, 8, port->counters[MODEL_DISCARDS]);
    put(fields + 48, 8, port->counters[MODEL_SYMBOL_ERRORS]);
    put(fields + 72, 4, MIN(port->counters[MODEL_RECOVERIES], UINT32_MAX));
    put(fields + 76, 4, MIN(port->counters[MODEL_LINK_DOWNS], UINT32_MAX));
    fields[80] = port->uncorrectable;
}

static uint8_t quality_of(const struct model_port *port)
{
    return port->state == MODEL_DOWN ? 0 : port->poor_quality ?: 5;
}

static unsigned answer_mask(uint8_t *mad, bool is_data, const struct model_node *node, size_t *size)
{
    size_t block_size = is_data ? 136 : 96, count = 0;
    *size = 64;
    for (unsigned number = 0; number < 256; number++) {
        if (!(mad[55 - number / 8] >> number % 8 & 1))
            continue;
        if (number > node->port_count || *size + block_size > LARGEST_MAD)
            return number > node->port_count ? BAD_VALUE : TOO_LARGE;
        uint8_t *block = mad + *size;
        block[0] = (uint8_t)number;
        block[7] = is_data ? quality_of(&node->ports[number]) : 0;
        (is_data ? put_data_counters : put_error_counters)(block + 8, &node->ports[number]);
        *size += block_size;
        count++;
    }
    return count == mad[20] ? 0 : WRONG_COUNT;
}

static unsigned answer_pma(uint8_t *mad, unsigned attribute, const struct model_node *node, size_t *size)
{
    enum { PORT_STATUS = 0x40, DATA_COUNTERS = 0x42, ERROR_COUNTERS = 0x43 };
    model.counter_queries++;
    if ((attribute == DATA_COUNTERS || attribute == ERROR_COUNTERS) && !node->refuses_masks)
        return answer_mask(mad, attribute == DATA_COUNTERS, node, size);
    if (attribute != PORT_STATUS || mad[24] > node->port_count)
        return attribute == PORT_STATUS ? BAD_VALUE : UNSUPPORTED;
    put_data_counters(mad + 32, &node->ports[mad[24]]);
    put_error_counters(mad + 152, &node->ports[mad[24]]);
    mad[233] = quality_of(&node->ports[mad[24]]);
    *size = 240;
    return 0;
}

unsigned omni_path_answer(uint8_t *mad, const struct model_port *entry, size_t *size)
{
    unsigned attribute = mad_get_field(mad, 0, IB_MAD_ATTRID_F);
    *size = mad[1] == IB_SMI_DIRECT_CLASS ? 176 : 32;
    return mad[1] == IB_PERFORMANCE_CLASS
               ? answer_pma(mad, attribute, entry->node, size)
               : answer_smp(mad + *size, attribute, mad_get_field(mad, 0, IB_MAD_ATTRMOD_F), entry, size);
}
