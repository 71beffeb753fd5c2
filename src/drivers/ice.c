/* The netdevs of Intel's 800 series. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
#define NAMED(statistic) .name = statistic ".nic", .other_name = "port." statistic

/* CRC errors are listed twice, since they are both served and judged. */
static const struct statistic wire[MOST_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,     NAMED("rx_bytes")},
    {PORT_XMIT_OCTETS,    NAMED("tx_bytes")},
    {PORT_RCV_UNICAST,    NAMED("rx_unicast")},
    {PORT_XMIT_UNICAST,   NAMED("tx_unicast")},
    {PORT_RCV_MULTICAST,  NAMED("rx_multicast")},
    {PORT_XMIT_MULTICAST, NAMED("tx_multicast")},
    {PORT_RCV_BROADCAST,  NAMED("rx_broadcast")},
    {PORT_XMIT_BROADCAST, NAMED("tx_broadcast")},
    {PORT_RCV_DISCARDS,   NAMED("rx_dropped")},
    {PORT_XMIT_DISCARDS,  NAMED("tx_dropped_link_down")},
    {PORT_FCS_ERRORS,     NAMED("rx_crc_errors")},
    {PORT_CRC_ERRORS,     NAMED("rx_crc_errors")},
    {PORT_XMIT_ERRORS,    NAMED("tx_errors")},
};

static const struct detail_statistic details[] = {
    {PAUSE_FRAMES_IN,  "rx_priority_#_xoff.nic", 0},
    {PAUSE_FRAMES_OUT, "tx_priority_#_xoff.nic", 0},
    {PAUSE_FRAMES_IN,  "link_xoff_rx.nic",       WHOLE_LINK},
    {PAUSE_FRAMES_OUT, "link_xoff_tx.nic",       WHOLE_LINK},
    {0},
};
// clang-format on

const struct driver ice_driver = {
    .name = "ice",
    .wire_statistics = wire,
    .detail_statistics = details,
    .netlink_fec_bits = 32,
    .module_block_bytes = 8,
    .lldp_flag = "fw-lldp-agent",
};
