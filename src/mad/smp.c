#include "fabric-snmpd/mad/smp.h"

#include <infiniband/mad.h>
#include <string.h>

enum { SMP_REPLY_BYTES = MAD_DATA_OFFSET + 64 };

struct request smp_ask_port_info(const struct route *route, uint8_t port)
{
    return (struct request){
        "PortInfo",       CLASS_SMP_BY_ROUTE, .attribute = SMP_PORT_INFO, .reply_bytes = SMP_REPLY_BYTES,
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
static const uint32_t basic_mbps[] = {2500, 5000, 10000}, extended_mbps[] = {14000, 25000, 50000, 100000};
static const uint32_t lanes_of_bit[] = {1, 4, 8, 12, 2};

/* libibmad 44 has no names for XDR, the lowest bit of each of these: bits 6:5 are active, 4:3 supported, 2:0
 * enabled. */
enum { XDR_MBPS = 200000, EXTENDED2_BYTE = 56 };

static bool has_extended_speeds(const struct port_address *address)
{
    return address->capabilities & 0x4000;
}

static bool has_xdr(const struct port_address *address)
{
    return address->capabilities & 0x8000 && address->capabilities2 & 0x0800;
}

static uint32_t fastest_lane_mbps(uint8_t *data, const struct port_address *address)
{
    enum { EXTENDED_OFF = 30 };
    if (has_xdr(address) && data[EXTENDED2_BYTE] >> 3 & data[EXTENDED2_BYTE] & 1)
        return XDR_MBPS;
    uint32_t speeds = both(data, IB_PORT_LINK_SPEED_EXT_ENABLED_F, IB_PORT_LINK_SPEED_EXT_SUPPORTED_F);
    if (has_extended_speeds(address) && speeds &&
        mad_get_field(data, 0, IB_PORT_LINK_SPEED_EXT_ENABLED_F) != EXTENDED_OFF)
        return best_of(speeds, extended_mbps, COUNT_OF(extended_mbps));
    speeds = both(data, IB_PORT_LINK_SPEED_ENABLED_F, IB_PORT_LINK_SPEED_SUPPORTED_F);
    return best_of(speeds, basic_mbps, COUNT_OF(basic_mbps));
}

static uint32_t supported_lane_mbps(uint8_t *data, const struct port_address *address)
{
    if (has_xdr(address) && data[EXTENDED2_BYTE] >> 3 & 1)
        return XDR_MBPS;
    uint32_t speeds =
        has_extended_speeds(address) ? mad_get_field(data, 0, IB_PORT_LINK_SPEED_EXT_SUPPORTED_F) : 0;
    return speeds ? best_of(speeds, extended_mbps, COUNT_OF(extended_mbps))
                  : best_of(mad_get_field(data, 0, IB_PORT_LINK_SPEED_SUPPORTED_F), basic_mbps,
                            COUNT_OF(basic_mbps));
}

static uint32_t active_lane_mbps(uint8_t *data, const struct port_address *address)
{
    if (has_xdr(address) && data[EXTENDED2_BYTE] >> 5 & 3)
        return data[EXTENDED2_BYTE] >> 5 & 1 ? XDR_MBPS : 0;
    uint32_t speed =
        has_extended_speeds(address) ? mad_get_field(data, 0, IB_PORT_LINK_SPEED_EXT_ACTIVE_F) : 0;
    return speed ? best_of(speed, extended_mbps, COUNT_OF(extended_mbps))
                 : best_of(mad_get_field(data, 0, IB_PORT_LINK_SPEED_ACTIVE_F), basic_mbps,
                           COUNT_OF(basic_mbps));
}

struct port_address smp_decode_address(struct reply *reply)
{
    uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    return (struct port_address){
        .subnet_prefix = mad_get_field64(data, 0, IB_PORT_GID_PREFIX_F),
        .capabilities = mad_get_field(data, 0, IB_PORT_CAPMASK_F),
        .capabilities2 = mad_get_field(data, 0, IB_PORT_CAPMASK2_F),
        .lid = unicast_lid(mad_get_field(data, 0, IB_PORT_LID_F)),
        .sm_lid = unicast_lid(mad_get_field(data, 0, IB_PORT_SMLID_F)),
    };
}

bool smp_decode_is_protected(struct reply *reply)
{
    return mad_get_field(reply->mad + MAD_DATA_OFFSET, 0, IB_PORT_MKEY_PROT_BITS_F) >= 2;
}

struct link_setup smp_decode_setup(struct reply *reply, const struct port_address *address)
{
    uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    uint32_t widths = both(data, IB_PORT_LINK_WIDTH_ENABLED_F, IB_PORT_LINK_WIDTH_SUPPORTED_F);
    unsigned by_lanes = 0;
    for (size_t bit = 0; bit < COUNT_OF(lanes_of_bit); bit++)
        by_lanes |= (widths >> bit & 1) << lanes_of_bit[bit];
    /* Until the port is Armed, the field holds a default. */
    bool is_configured = mad_get_field(data, 0, IB_PORT_STATE_F) >= LINK_ARMED;
    uint32_t mtu = is_configured ? mad_get_field(data, 0, IB_PORT_NEIGHBOR_MTU_F) : 0;
    return (struct link_setup){
        .admin_speed_mbps = link_widest(by_lanes) * fastest_lane_mbps(data, address),
        .supported_lane_mbps = supported_lane_mbps(data, address),
        .mtu = (uint16_t)(mtu >= 1 && mtu <= 5 ? 128U << mtu : 0),
        .widths = (uint16_t)by_lanes,
    };
}

struct link_status smp_decode_status(struct reply *reply, const struct port_address *address)
{
    uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    uint32_t state = mad_get_field(data, 0, IB_PORT_STATE_F);
    struct link_status status = {.state = state <= LINK_ACTIVE ? state : LINK_UNKNOWN,
                                 .lid = address->lid,
                                 .sm_lid = address->sm_lid,
                                 .physical_state = (uint8_t)mad_get_field(data, 0, IB_PORT_PHYS_STATE_F)};
    /* Without a link the fields hold defaults. */
    if (status.state > LINK_DOWN) {
        status.lanes = (uint8_t)best_of(mad_get_field(data, 0, IB_PORT_LINK_WIDTH_ACTIVE_F), lanes_of_bit,
                                        COUNT_OF(lanes_of_bit));
        status.rate_mbps = status.lanes * active_lane_mbps(data, address);
    }
    return status;
}

struct request smp_ask_node_info(const struct route *route)
{
    return (struct request){"NodeInfo", CLASS_SMP_BY_ROUTE, .attribute = SMP_NODE_INFO,
                            .reply_bytes = SMP_REPLY_BYTES, .to.route = route};
}

struct request smp_ask_node_info_by_lid(uint16_t lid)
{
    return (struct request){"NodeInfo", CLASS_SMP_BY_LID, .attribute = SMP_NODE_INFO,
                            .reply_bytes = SMP_REPLY_BYTES, .to.lid = lid};
}

bool smp_decode_node_info(struct reply *reply, struct node_info *node)
{
    enum { AT_KIND = 2, AT_PORT_COUNT = 3, AT_DEVICE = 30, AT_PORT = 36, AT_VENDOR = 37 };
    const uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    *node = (struct node_info){
        .guid = big_endian(data + NODE_INFO_AT_GUID, 8),
        .port_guid = big_endian(data + NODE_INFO_AT_PORT_GUID, 8),
        .vendor_id = (uint32_t)big_endian(data + AT_VENDOR, 3),
        .device_id = (uint32_t)big_endian(data + AT_DEVICE, 2),
        .kind = data[AT_KIND] <= NODE_ROUTER ? data[AT_KIND] : NODE_NONE,
        .port_count = data[AT_PORT_COUNT],
        .port = data[AT_PORT],
    };
    return smp_check_node(reply, node);
}

bool smp_check_node(struct reply *reply, const struct node_info *node)
{
    /* Port 255 stands for all ports. */
    if (!node->guid || !node->kind || !node->port_count || node->port_count == UINT8_MAX ||
        node->port > node->port_count)
        reply->kind = REPLY_MALFORMED;
    return reply->kind == REPLY_GOOD;
}

struct request smp_ask_description(const struct route *route)
{
    return (struct request){"NodeDescription", CLASS_SMP_BY_ROUTE, .attribute = SMP_NODE_DESCRIPTION,
                            .reply_bytes = SMP_REPLY_BYTES, .to.route = route};
}

void smp_decode_description(const struct reply *reply, char text[NODE_DESCRIPTION_SIZE])
{
    smp_take_description(reply->mad + MAD_DATA_OFFSET, text);
}

void smp_take_description(const uint8_t *bytes, char text[NODE_DESCRIPTION_SIZE])
{
    char raw[NODE_DESCRIPTION_SIZE] = "";
    memcpy(raw, bytes, sizeof raw - 1);
    text_trim(raw);
    text_copy(text, NODE_DESCRIPTION_SIZE, raw);
}

enum { AT_MANAGER_STATE = 20 };

struct request smp_ask_manager(uint16_t lid, const struct route *route)
{
    return (struct request){"SMInfo", route ? CLASS_SMP_BY_ROUTE : CLASS_SMP_BY_LID, .attribute = SMP_SM_INFO,
                            .reply_bytes = MAD_DATA_OFFSET + AT_MANAGER_STATE + 1,
                            .to = {route ? 0 : lid, .route = route}};
}

uint64_t smp_decode_master(const struct reply *reply)
{
    const uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    return (data[AT_MANAGER_STATE] & 15) == MANAGER_IS_MASTER ? big_endian(data, 8) : 0;
}
