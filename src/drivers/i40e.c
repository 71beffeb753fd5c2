/* The netdevs of Intel's 700 series. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* CRC errors are listed twice, since they are both served and judged. */
static const struct statistic wire[MOST_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,     .name = "port.rx_bytes"},
    {PORT_XMIT_OCTETS,    .name = "port.tx_bytes"},
    {PORT_RCV_UNICAST,    .name = "port.rx_unicast"},
    {PORT_XMIT_UNICAST,   .name = "port.tx_unicast"},
    {PORT_RCV_MULTICAST,  .name = "port.rx_multicast"},
    {PORT_XMIT_MULTICAST, .name = "port.tx_multicast"},
    {PORT_RCV_BROADCAST,  .name = "port.rx_broadcast"},
    {PORT_XMIT_BROADCAST, .name = "port.tx_broadcast"},
    {PORT_RCV_DISCARDS,   .name = "port.rx_discards", .other_name = "port.rx_dropped"},
    {PORT_XMIT_DISCARDS,  .name = "port.tx_dropped_link_down"},
    {PORT_FCS_ERRORS,     .name = "port.rx_crc_errors"},
    {PORT_CRC_ERRORS,     .name = "port.rx_crc_errors"},
    {PORT_XMIT_ERRORS,    .name = "port.tx_errors"},
};

static const struct detail_statistic details[] = {
    {PAUSE_FRAMES_IN,  "port.rx_priority_#_xoff_rx", 0},
    {PAUSE_FRAMES_OUT, "port.tx_priority_#_xoff_tx", 0},
    {PAUSE_FRAMES_IN,  "port.link_xoff_rx",          WHOLE_LINK},
    {PAUSE_FRAMES_OUT, "port.link_xoff_tx",          WHOLE_LINK},
    {0},
};
// clang-format on

const struct driver i40e_driver = {
    .name = "i40e",
    .wire_statistics = wire,
    .detail_statistics = details,
    .lldp_flag = "disable-fw-lldp",
    .lldp_flag_lets_frames_in = true,
};
