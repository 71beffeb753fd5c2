/* InfiniBand's ClassPortInfo, PortCounters, PortCountersExtended and PortInfo. */
#include "payload.h"

#include <infiniband/mad.h>

/* What the PMA must offer for a counter's 64-bit field to be valid. */
enum needs { EXTENDED, CAST, WIDE_ERRORS };

/* In the order of PortCounters' select bits, which pma_clear_select relies on. */
// clang-format off
static const struct pma_field {
    enum port_counter counter;
    enum MAD_FIELDS narrow;
    uint8_t bits;
    enum MAD_FIELDS wide;
    enum needs needs;
} fields[] = {
    {PORT_SYMBOL_ERRORS,          IB_PC_ERR_SYM_F,        16, IB_PC_EXT_ERR_SYM_F,        WIDE_ERRORS},
    {PORT_LINK_RECOVERIES,        IB_PC_LINK_RECOVERS_F,   8, IB_PC_EXT_LINK_RECOVERS_F,  WIDE_ERRORS},
    {PORT_LINK_DOWNED,            IB_PC_LINK_DOWNED_F,     8, IB_PC_EXT_LINK_DOWNED_F,    WIDE_ERRORS},
    {PORT_RCV_ERRORS,             IB_PC_ERR_RCV_F,        16, IB_PC_EXT_ERR_RCV_F,        WIDE_ERRORS},
    {PORT_RCV_REMOTE_ERRORS,      IB_PC_ERR_PHYSRCV_F,    16, IB_PC_EXT_ERR_PHYSRCV_F,    WIDE_ERRORS},
    {PORT_RCV_RELAY_ERRORS,       IB_PC_ERR_SWITCH_REL_F, 16, IB_PC_EXT_ERR_SWITCH_REL_F, WIDE_ERRORS},
    {PORT_XMIT_DISCARDS,          IB_PC_XMT_DISCARDS_F,   16, IB_PC_EXT_XMT_DISCARDS_F,   WIDE_ERRORS},
    {PORT_XMIT_CONSTRAINT_ERRORS, IB_PC_ERR_XMTCONSTR_F,   8, IB_PC_EXT_ERR_XMTCONSTR_F,  WIDE_ERRORS},
    {PORT_RCV_CONSTRAINT_ERRORS,  IB_PC_ERR_RCVCONSTR_F,   8, IB_PC_EXT_ERR_RCVCONSTR_F,  WIDE_ERRORS},
    {PORT_INTEGRITY_ERRORS,       IB_PC_ERR_LOCALINTEG_F,  4, IB_PC_EXT_ERR_LOCALINTEG_F, WIDE_ERRORS},
    {PORT_OVERRUNS,               IB_PC_ERR_EXCESS_OVR_F,  4, IB_PC_EXT_ERR_EXCESS_OVR_F, WIDE_ERRORS},
    {PORT_VL15_DROPPED,           IB_PC_VL15_DROPPED_F,   16, IB_PC_EXT_VL15_DROPPED_F,   WIDE_ERRORS},
    {PORT_XMIT_DATA,              IB_PC_XMT_BYTES_F,      32, IB_PC_EXT_XMT_BYTES_F,      EXTENDED},
    {PORT_RCV_DATA,               IB_PC_RCV_BYTES_F,      32, IB_PC_EXT_RCV_BYTES_F,      EXTENDED},
    {PORT_XMIT_PACKETS,           IB_PC_XMT_PKTS_F,       32, IB_PC_EXT_XMT_PKTS_F,       EXTENDED},
    {PORT_RCV_PACKETS,            IB_PC_RCV_PKTS_F,       32, IB_PC_EXT_RCV_PKTS_F,       EXTENDED},
    {PORT_XMIT_WAIT,              IB_PC_XMT_WAIT_F,       32, IB_PC_EXT_XMT_WAIT_F,       WIDE_ERRORS},
    {PORT_XMIT_UNICAST,           IB_NO_FIELD,             0, IB_PC_EXT_XMT_UPKTS_F,      CAST},
    {PORT_RCV_UNICAST,            IB_NO_FIELD,             0, IB_PC_EXT_RCV_UPKTS_F,      CAST},
    {PORT_XMIT_MULTICAST,         IB_NO_FIELD,             0, IB_PC_EXT_XMT_MPKTS_F,      CAST},
    {PORT_RCV_MULTICAST,          IB_NO_FIELD,             0, IB_PC_EXT_RCV_MPKTS_F,      CAST},
};
// clang-format on

uint32_t pma_clear_select(enum port_counter counter)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].counter == counter && fields[i].bits)
            return 1U << i;
    return 0;
}

struct pma_capabilities payload_class_info(uint8_t *data)
{
    uint32_t mask = mad_get_field(data, 0, IB_CPI_CAPMASK_F);
    uint32_t mask2 = mad_get_field(data, 0, IB_CPI_CAPMASK2_F);
    bool extended = mask & (1U << 9 | 1U << 10);
    return (struct pma_capabilities){
        .known = true,
        .extended = extended,
        .cast = mask & 1U << 9,
        .wide_errors = extended && mask2 & 1U << 1,
        .xmit_wait = mask & 1U << 12,
    };
}

void payload_counters(uint8_t *data, bool is_extended, const struct pma_capabilities *capabilities,
                      struct sample *sample)
{
    const bool offered[] = {
        [EXTENDED] = capabilities->extended,
        [CAST] = capabilities->cast,
        [WIDE_ERRORS] = capabilities->wide_errors,
    };
    for (const struct pma_field *field = fields; field < fields + COUNT_OF(fields); field++) {
        struct reading *reading = &sample->readings[field->counter];
        if (field->counter == PORT_XMIT_WAIT && !capabilities->xmit_wait)
            continue;
        /* Narrow traffic counters fill in seconds, so they never stand in for wide ones that failed. */
        bool narrow_will_do = field->bits && !(field->needs == EXTENDED && capabilities->extended);
        if (is_extended && offered[field->needs])
            *reading = (struct reading){mad_get_field64(data, 0, field->wide), SOURCE_MAD_EXTENDED, 64};
        else if (!is_extended && narrow_will_do && reading->source == SOURCE_NONE)
            *reading = (struct reading){mad_get_field(data, 0, field->narrow), SOURCE_MAD, field->bits};
    }
}

/* The largest of the values whose bits are in the mask. */
static uint32_t best_of(uint32_t mask, const uint32_t *values, size_t count)
{
    uint32_t best = 0;
    for (size_t bit = 0; bit < count; bit++)
        if (mask >> bit & 1)
            best = MAX(best, values[bit]);
    return best;
}

static uint32_t both(uint8_t *data, enum MAD_FIELDS enabled, enum MAD_FIELDS supported)
{
    /* "All supported" is written as all-ones, so it needs no case of its own. */
    return mad_get_field(data, 0, enabled) & mad_get_field(data, 0, supported);
}

/* Nominal rates, as sysfs and ibstat print them. */
static uint32_t fastest_lane_mbps(uint8_t *data)
{
    enum { HAS_EXTENDED = 0x4000, HAS_MASK2 = 0x8000, HAS_EXTENDED2 = 0x0800, EXTENDED_OFF = 30 };
    static const uint32_t basic[] = {2500, 5000, 10000};
    static const uint32_t extended[] = {14000, 25000, 50000, 100000};
    enum { XDR_MBPS = 200000, EXTENDED2_BYTE = 56 };

    uint32_t mask = mad_get_field(data, 0, IB_PORT_CAPMASK_F);
    /* libibmad 44 has no names for these: bits 4:3 are supported, 2:0 enabled, and XDR is the lowest. */
    uint8_t extended2 = data[EXTENDED2_BYTE];
    if (mask & HAS_MASK2 && mad_get_field(data, 0, IB_PORT_CAPMASK2_F) & HAS_EXTENDED2 &&
        extended2 >> 3 & extended2 & 1)
        return XDR_MBPS;
    uint32_t speeds = both(data, IB_PORT_LINK_SPEED_EXT_ENABLED_F, IB_PORT_LINK_SPEED_EXT_SUPPORTED_F);
    if (mask & HAS_EXTENDED && speeds &&
        mad_get_field(data, 0, IB_PORT_LINK_SPEED_EXT_ENABLED_F) != EXTENDED_OFF)
        return best_of(speeds, extended, COUNT_OF(extended));
    speeds = both(data, IB_PORT_LINK_SPEED_ENABLED_F, IB_PORT_LINK_SPEED_SUPPORTED_F);
    return best_of(speeds, basic, COUNT_OF(basic));
}

struct port_info payload_port_info(uint8_t *data)
{
    static const uint32_t lanes_of_bit[] = {1, 4, 8, 12, 2};
    uint32_t widths = both(data, IB_PORT_LINK_WIDTH_ENABLED_F, IB_PORT_LINK_WIDTH_SUPPORTED_F);
    uint32_t lanes = best_of(widths, lanes_of_bit, COUNT_OF(lanes_of_bit));
    /* Until the port is Armed, the field holds a default. */
    bool is_configured = mad_get_field(data, 0, IB_PORT_STATE_F) >= 3;
    uint32_t mtu = is_configured ? mad_get_field(data, 0, IB_PORT_NEIGHBOR_MTU_F) : 0;
    return (struct port_info){
        .admin_speed_mbps = lanes * fastest_lane_mbps(data),
        .mtu = (uint16_t)(mtu >= 1 && mtu <= 5 ? 128U << mtu : 0),
        .enabled_lanes = (uint8_t)lanes,
    };
}
