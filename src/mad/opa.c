#include "fabric-snmpd/mad/opa.h"

enum { PORT_STATUS = 0x40, PORT_STATUS_BYTES = 234, ONE_PORT = 1 << 24 };
enum { LINK_QUALITY_OFFSET = 233, BEST_LINK_QUALITY = 5 };

/* An offset is from the start of the MAD. */
// clang-format off
static const struct {
    enum port_counter counter;
    uint8_t offset, bits;
} fields[] = {
    {PORT_XMIT_DATA,               32, 64},
    {PORT_RCV_DATA,                40, 64},
    {PORT_XMIT_PACKETS,            48, 64},
    {PORT_RCV_PACKETS,             56, 64},
    {PORT_XMIT_MULTICAST,          64, 64},
    {PORT_RCV_MULTICAST,           72, 64},
    {PORT_XMIT_WAIT,               80, 64},
    {PORT_SWITCH_CONGESTION,       88, 64},
    {PORT_RCV_FECN,                96, 64},
    {PORT_RCV_BECN,               104, 64},
    {PORT_XMIT_TIME_CONGESTED,    112, 64},
    {PORT_XMIT_WASTED_BANDWIDTH,  120, 64},
    {PORT_XMIT_WAIT_DATA,         128, 64},
    {PORT_RCV_BUBBLE,             136, 64},
    {PORT_MARK_FECN,              144, 64},
    {PORT_RCV_CONSTRAINT_ERRORS,  152, 64},
    {PORT_RCV_RELAY_ERRORS,       160, 64},
    {PORT_XMIT_DISCARDS,          168, 64},
    {PORT_XMIT_CONSTRAINT_ERRORS, 176, 64},
    {PORT_RCV_REMOTE_ERRORS,      184, 64},
    {PORT_INTEGRITY_ERRORS,       192, 64},
    {PORT_RCV_ERRORS,             200, 64},
    {PORT_OVERRUNS,               208, 64},
    {PORT_FM_CONFIG_ERRORS,       216, 64},
    {PORT_LINK_RECOVERIES,        224, 32},
    {PORT_LINK_DOWNED,            228, 32},
    {PORT_UNCORRECTABLE_ERRORS,   232,  8},
};
// clang-format on

/* The mask of virtual lanes stays empty. */
struct request opa_ask_port_status(struct destination to, uint8_t port)
{
    return (struct request){"PortStatus",
                            CLASS_OPA_PMA,
                            .attribute = PORT_STATUS,
                            .reply_bytes = PORT_STATUS_BYTES,
                            .modifier = ONE_PORT,
                            .data = {port},
                            .to = to};
}

bool opa_decode_port_status(struct reply *reply, uint8_t port, struct sample *sample, uint8_t *quality)
{
    const uint8_t *mad = reply->mad;
    if (mad[MAD_HEADER_BYTES] && mad[MAD_HEADER_BYTES] != port) {
        reply->kind = REPLY_MALFORMED;
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        sample_add(sample, fields[i].counter, big_endian(mad + fields[i].offset, fields[i].bits / 8),
                   fields[i].bits);
    uint8_t given = mad[LINK_QUALITY_OFFSET] & 7;
    *quality = given <= BEST_LINK_QUALITY ? given : 0;
    return true;
}

enum { SENDING_WIDTH_OFFSET = OPA_SMP_DATA_OFFSET + 4, RECEIVING_WIDTH_OFFSET = OPA_SMP_DATA_OFFSET + 6 };

struct request opa_ask_port_state(struct destination to)
{
    return (struct request){"PortStateInfo",
                            CLASS_OPA_SMP,
                            .attribute = OPA_PORT_STATE_INFO,
                            .reply_bytes = RECEIVING_WIDTH_OFFSET + 2,
                            .modifier = ONE_PORT,
                            .to = to};
}

/* The bits stand for one to four lanes. */
static uint8_t lanes_at(const struct reply *reply, size_t offset)
{
    uint8_t lanes = 0;
    for (uint64_t width = big_endian(reply->mad + offset, 2) & 0xf; width; width >>= 1)
        lanes++;
    return lanes;
}

uint8_t opa_decode_lanes(const struct reply *reply)
{
    uint8_t sending = lanes_at(reply, SENDING_WIDTH_OFFSET),
            receiving = lanes_at(reply, RECEIVING_WIDTH_OFFSET);
    return MIN(sending, receiving);
}

enum { VL_MASK = 0x80ff, VL_COUNT = 9, VL_MASK_OFFSET = 28, FIRST_VL_OFFSET = 240, VL_BYTES = 112 };

struct request opa_ask_lane_status(struct destination to, uint8_t port)
{
    struct request request = opa_ask_port_status(to, port);
    request.reply_bytes = FIRST_VL_OFFSET + VL_COUNT * VL_BYTES;
    request.data[VL_MASK_OFFSET - MAD_HEADER_BYTES + 2] = VL_MASK >> 8;
    request.data[VL_MASK_OFFSET - MAD_HEADER_BYTES + 3] = VL_MASK & UINT8_MAX;
    return request;
}

void opa_decode_lane_status(const struct reply *reply, struct detail_sample *sample)
{
    /* hfi1 leaves the others at 0. */
    static const struct {
        enum port_counter counter;
        uint8_t offset;
    } of_a_lane[] = {{VL_XMIT_DATA, 0},  {VL_RCV_DATA, 8},  {VL_XMIT_PACKETS, 16}, {VL_RCV_PACKETS, 24},
                     {VL_XMIT_WAIT, 32}, {VL_RCV_FECN, 48}, {VL_RCV_BECN, 56},     {VL_XMIT_DISCARDS, 104}};
    const uint8_t *lane = reply->whole + FIRST_VL_OFFSET;
    if (big_endian(reply->mad + VL_MASK_OFFSET, 4) != VL_MASK)
        return;
    for (unsigned number = 0; VL_MASK >> number; number++) {
        if (!(VL_MASK >> number & 1))
            continue;
        for (size_t i = 0; i < COUNT_OF(of_a_lane); i++)
            detail_sample_add(sample, of_a_lane[i].counter, number, big_endian(lane + of_a_lane[i].offset, 8),
                              64);
        lane += VL_BYTES;
    }
}

enum { AT_FAR_PORT = 44, AT_DOWN_REASON = 45, AT_FAR_DOWN_REASON = 46, AT_FAR_KIND = 236 };

struct request opa_ask_port_info(struct destination to)
{
    return (struct request){"PortInfo",
                            CLASS_OPA_SMP,
                            .attribute = OPA_PORT_INFO,
                            .reply_bytes = OPA_SMP_DATA_OFFSET + AT_FAR_KIND + 1,
                            .modifier = ONE_PORT,
                            .to = to};
}

struct opa_neighbour opa_decode_neighbour(const struct reply *reply)
{
    const uint8_t *data = reply->whole + OPA_SMP_DATA_OFFSET;
    uint64_t guid = big_endian(data + OPA_PORT_INFO_AT_FAR_GUID, 8);
    return (struct opa_neighbour){
        {guid, guid, (data[AT_FAR_KIND] & 3) == 1 ? NODE_SWITCH : NODE_HOST, .port = data[AT_FAR_PORT]},
        data[AT_DOWN_REASON],
        data[AT_FAR_DOWN_REASON]};
}

/* The numbers are those of Linux's opa_port_info.h. Those below 32 are kinds of bad packet. */
void opa_describe_down_reason(uint8_t reason, char *text, size_t size)
{
    enum { FIRST_NAMED = 32 };
    const char *name = label_name(
        LABELS({32, "buffer overrun"}, {33, "unknown"}, {35, "reboot"}, {36, "the neighbour gave no reason"},
               {39, "bounced by the fabric manager"}, {40, "speed policy"}, {41, "width policy"},
               {49, "disconnected"}, {50, "no cable"}, {51, "not installed"}, {52, "chassis configuration"},
               {54, "not installed from end to end"}, {56, "power policy"}, {57, "link speed policy"},
               {58, "link width policy"}, {60, "switch management"}, {61, "disabled"}, {63, "transient"}),
        reason);
    *text = '\0';
    if (reason)
        text_format(text, size, "%s (%u)", reason < FIRST_NAMED ? "a receive error" : name ?: "another", reason);
}

/* CableInfo's modifier holds an address, at which the upper halves of the pages follow the lower half of the
 * first, and the size less one. */
enum { HALF_PAGE = 128, ADDRESS_SHIFT = 19, ADDRESS_MASK = 0xfff, SIZE_SHIFT = 13 };

struct request opa_ask_cable_info(struct destination to, unsigned page, unsigned offset, unsigned size)
{
    return (struct request){"CableInfo",
                            CLASS_OPA_SMP,
                            .attribute = OPA_CABLE_INFO,
                            .reply_bytes = (uint16_t)(OPA_SMP_DATA_OFFSET + size),
                            .modifier = (page * HALF_PAGE + offset) << ADDRESS_SHIFT | (size - 1)
                                                                                           << SIZE_SHIFT,
                            .to = to};
}

struct module_part opa_find_module_part(const uint8_t *request)
{
    unsigned modifier = (unsigned)big_endian(request + MAD_AT_MODIFIER, 4);
    unsigned address = modifier >> ADDRESS_SHIFT & ADDRESS_MASK, page = MAX(address / HALF_PAGE, 1) - 1;
    return (struct module_part){.page = page,
                                .offset = address - page * HALF_PAGE,
                                .size = (modifier >> SIZE_SHIFT) % MOST_CABLE_INFO_BYTES + 1,
                                .reply_offset = OPA_SMP_DATA_OFFSET};
}
