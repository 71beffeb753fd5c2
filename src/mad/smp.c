#include "fabric-snmpd/mad/smp.h"

#include <infiniband/mad.h>

enum { SMP_REPLY_BYTES = MAD_DATA_OFFSET + 64 };

struct request smp_ask_port_info(const struct route *route, uint8_t port)
{
    return (struct request){
        "PortInfo",       CLASS_SMP_BY_ROUTE, .attribute = IB_ATTR_PORT_INFO, .reply_bytes = SMP_REPLY_BYTES,
        .modifier = port, .to.route = route};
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

struct link_setup smp_decode_setup(struct reply *reply)
{
    uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    static const uint32_t lanes_of_bit[] = {1, 4, 8, 12, 2};
    uint32_t widths = both(data, IB_PORT_LINK_WIDTH_ENABLED_F, IB_PORT_LINK_WIDTH_SUPPORTED_F);
    uint32_t lanes = best_of(widths, lanes_of_bit, COUNT_OF(lanes_of_bit));
    /* Until the port is Armed, the field holds a default. */
    bool is_configured = mad_get_field(data, 0, IB_PORT_STATE_F) >= 3;
    uint32_t mtu = is_configured ? mad_get_field(data, 0, IB_PORT_NEIGHBOR_MTU_F) : 0;
    return (struct link_setup){
        .admin_speed_mbps = lanes * fastest_lane_mbps(data),
        .mtu = (uint16_t)(mtu >= 1 && mtu <= 5 ? 128U << mtu : 0),
        .enabled_lanes = (uint8_t)lanes,
    };
}
