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

static uint8_t quality_in(uint8_t byte)
{
    return (byte & 7) <= BEST_LINK_QUALITY ? byte & 7 : 0;
}

/* The fields from `first` to before `end` lie in the same order wherever they come. */
static void add_fields(struct sample *sample, const uint8_t *bytes, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        sample_add(sample, fields[i].counter,
                   big_endian(bytes + fields[i].offset - fields[first].offset, fields[i].bits / 8),
                   fields[i].bits);
}

bool opa_decode_port_status(struct reply *reply, uint8_t port, struct sample *sample, uint8_t *quality)
{
    const uint8_t *mad = reply->mad;
    if (mad[MAD_HEADER_BYTES] && mad[MAD_HEADER_BYTES] != port) {
        reply->kind = REPLY_MALFORMED;
        return false;
    }
    add_fields(sample, mad + fields[0].offset, 0, COUNT_OF(fields));
    *quality = quality_in(mad[LINK_QUALITY_OFFSET]);
    return true;
}

enum { DATA_FIELDS = 15, BLOCK_AT_QUALITY = 7, BLOCK_AT_FIELDS = 8 };

static const struct {
    const char *name;
    uint8_t attribute, block_bytes, first_field, end_field;
} groups[] = {
    [OPA_DATA_COUNTERS] = {"DataPortCounters", 0x42, 136, 0, DATA_FIELDS},
    [OPA_ERROR_COUNTERS] = {"ErrorPortCounters", 0x43, 96, DATA_FIELDS, COUNT_OF(fields)},
};

unsigned opa_ports_in_a_reply(enum opa_group group)
{
    return (OPA_MAD_BYTES - MAD_DATA_OFFSET) / groups[group].block_bytes;
}

struct request opa_ask_group(struct destination to, enum opa_group group, unsigned first, unsigned count)
{
    struct request request = {groups[group].name,
                              CLASS_OPA_PMA,
                              .has_port_mask = true,
                              groups[group].attribute,
                              (uint16_t)(MAD_DATA_OFFSET + count * groups[group].block_bytes),
                              .modifier = count * ONE_PORT,
                              .to = to};
    for (unsigned port = first; port < first + count; port++)
        request.data[sizeof request.data - 1 - port / 8] |= 1U << port % 8;
    return request;
}

bool opa_check_group(struct reply *reply, enum opa_group group, unsigned first, unsigned count)
{
    for (size_t i = 0; i < count; i++)
        if (reply->whole[MAD_DATA_OFFSET + i * groups[group].block_bytes] != first + i)
            reply->kind = REPLY_MALFORMED;
    return reply->kind == REPLY_GOOD;
}

void opa_decode_group(const struct reply *reply, enum opa_group group, size_t position, struct sample *sample,
                      uint8_t *quality)
{
    const uint8_t *block = reply->whole + MAD_DATA_OFFSET + position * groups[group].block_bytes;
    add_fields(sample, block + BLOCK_AT_FIELDS, groups[group].first_field, groups[group].end_field);
    if (group == OPA_DATA_COUNTERS)
        *quality = quality_in(block[BLOCK_AT_QUALITY]);
}

uint32_t opa_clear_select(enum port_counter counter)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].counter == counter)
            return UINT32_C(1) << (31 - i);
    return 0;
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
