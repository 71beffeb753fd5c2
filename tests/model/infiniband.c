/* Its replies are encoded by libibmad. */
#include "agents.h"

#include <infiniband/mad.h>
#include <string.h>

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

unsigned infiniband_answer(uint8_t *mad, const struct model_port *entry)
{
    enum { AT_CLASS = 1, AT_DATA = 64 };
    unsigned attribute = mad_get_field(mad, 0, IB_MAD_ATTRID_F);
    return mad[AT_CLASS] == IB_PERFORMANCE_CLASS
               ? answer_pma(mad + AT_DATA, attribute, entry->node)
               : answer_smp(mad + AT_DATA, attribute, mad_get_field(mad, 0, IB_MAD_ATTRMOD_F), entry);
}
