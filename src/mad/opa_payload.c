/* Omni-Path's PortStatus, which libibmad does not know. */
#include "payload.h"

enum { LINK_QUALITY_OFFSET = 233, BEST_LINK_QUALITY = 5 };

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

void payload_opa_status(const uint8_t *mad, struct sample *sample)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        sample->readings[fields[i].counter] = (struct reading){
            big_endian(mad + fields[i].offset, fields[i].bits / 8), SOURCE_MAD, fields[i].bits};
    uint8_t quality = mad[LINK_QUALITY_OFFSET] & 7;
    sample->link_quality = quality <= BEST_LINK_QUALITY ? quality : 0;
}
