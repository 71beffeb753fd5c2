#include "fabric-snmpd/mad/opa.h"

#include "fabric-snmpd/mib/port_counters.h"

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

enum { PORT_STATE_INFO = 0x87, SENDING_WIDTH_OFFSET = 180, RECEIVING_WIDTH_OFFSET = 182 };

struct request opa_ask_port_state(struct destination to)
{
    return (struct request){"PortStateInfo",
                            CLASS_OPA_SMP,
                            .attribute = PORT_STATE_INFO,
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
