/* The names are those of Linux 6.12. */
#include "ethtool_maps.h"

#include <string.h>

// clang-format off
static const struct statistic mlx5[ETHTOOL_MAX_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,          "rx_bytes_phy"},
    {PORT_XMIT_OCTETS,         "tx_bytes_phy"},
    {PORT_RCV_PACKETS,         "rx_packets_phy"},
    {PORT_XMIT_PACKETS,        "tx_packets_phy"},
    {PORT_RCV_MULTICAST,       "rx_multicast_phy"},
    {PORT_XMIT_MULTICAST,      "tx_multicast_phy"},
    {PORT_RCV_BROADCAST,       "rx_broadcast_phy"},
    {PORT_XMIT_BROADCAST,      "tx_broadcast_phy"},
    {PORT_RCV_DISCARDS,        "rx_discards_phy"},
    {PORT_XMIT_DISCARDS,       "tx_discards_phy"},
    {PORT_RCV_ERRORS,          "rx_in_range_len_errors_phy"},
    {PORT_RCV_ERRORS,          "rx_out_of_range_len_phy"},
    {PORT_XMIT_ERRORS,         "tx_errors_phy"},
    {PORT_LINK_DOWNED,         "link_down_events_phy"},
    {PORT_SYMBOL_ERRORS,       "rx_symbol_err_phy"},
    {PORT_RCV_64,              "rx_64_bytes_phy"},
    {PORT_RCV_65_TO_127,       "rx_65_to_127_bytes_phy"},
    {PORT_RCV_128_TO_255,      "rx_128_to_255_bytes_phy"},
    {PORT_RCV_256_TO_511,      "rx_256_to_511_bytes_phy"},
    {PORT_RCV_512_TO_1023,     "rx_512_to_1023_bytes_phy"},
    {PORT_RCV_1024_TO_1518,    "rx_1024_to_1518_bytes_phy"},
    {PORT_RCV_JUMBO,           "rx_1519_to_2047_bytes_phy"},
    {PORT_RCV_JUMBO,           "rx_2048_to_4095_bytes_phy"},
    {PORT_RCV_JUMBO,           "rx_4096_to_8191_bytes_phy"},
    {PORT_RCV_JUMBO,           "rx_8192_to_10239_bytes_phy"},
    {PORT_RCV_UNDERSIZED,      "rx_undersize_pkts_phy"},
    {PORT_RCV_OVERSIZED,       "rx_oversize_pkts_phy"},
    {PORT_RCV_UNKNOWN_OPCODES, "rx_unsupported_op_phy"},
    {PORT_FCS_ERRORS,          "rx_crc_errors_phy"},
};

/* A VF lists the _phy names too, but may not read them: they stay 0. */
static const struct statistic mlx5_vf[ETHTOOL_MAX_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,     "rx_vport_unicast_bytes"},
    {PORT_RCV_OCTETS,     "rx_vport_multicast_bytes"},
    {PORT_RCV_OCTETS,     "rx_vport_broadcast_bytes"},
    {PORT_RCV_OCTETS,     "rx_vport_rdma_unicast_bytes"},
    {PORT_RCV_OCTETS,     "rx_vport_rdma_multicast_bytes"},
    {PORT_XMIT_OCTETS,    "tx_vport_unicast_bytes"},
    {PORT_XMIT_OCTETS,    "tx_vport_multicast_bytes"},
    {PORT_XMIT_OCTETS,    "tx_vport_broadcast_bytes"},
    {PORT_XMIT_OCTETS,    "tx_vport_rdma_unicast_bytes"},
    {PORT_XMIT_OCTETS,    "tx_vport_rdma_multicast_bytes"},
    {PORT_RCV_UNICAST,    "rx_vport_unicast_packets"},
    {PORT_RCV_UNICAST,    "rx_vport_rdma_unicast_packets"},
    {PORT_XMIT_UNICAST,   "tx_vport_unicast_packets"},
    {PORT_XMIT_UNICAST,   "tx_vport_rdma_unicast_packets"},
    {PORT_RCV_MULTICAST,  "rx_vport_multicast_packets"},
    {PORT_RCV_MULTICAST,  "rx_vport_rdma_multicast_packets"},
    {PORT_XMIT_MULTICAST, "tx_vport_multicast_packets"},
    {PORT_XMIT_MULTICAST, "tx_vport_rdma_multicast_packets"},
    {PORT_RCV_BROADCAST,  "rx_vport_broadcast_packets"},
    {PORT_XMIT_BROADCAST, "tx_vport_broadcast_packets"},
};

/* Its byte and packet counters are the software's, without RDMA traffic. */
static const struct statistic mlx4[ETHTOOL_MAX_STATISTICS + 1] = {
    {PORT_FCS_ERRORS, "rx_crc_errors"},
    {PORT_RCV_ERRORS, "rx_length_errors"},
};

static const struct statistic ionic[ETHTOOL_MAX_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,     "octets_rx_ok"},
    {PORT_XMIT_OCTETS,    "octets_tx_ok"},
    {PORT_RCV_UNICAST,    "frames_rx_unicast"},
    {PORT_XMIT_UNICAST,   "frames_tx_unicast"},
    {PORT_RCV_MULTICAST,  "frames_rx_multicast"},
    {PORT_XMIT_MULTICAST, "frames_tx_multicast"},
    {PORT_RCV_BROADCAST,  "frames_rx_broadcast"},
    {PORT_XMIT_BROADCAST, "frames_tx_broadcast"},
    {PORT_RCV_DISCARDS,   "frames_rx_dropped"},
    {PORT_RCV_ERRORS,     "frames_rx_bad_all"},
    {PORT_XMIT_ERRORS,    "frames_tx_bad"},
};

static const struct statistic bnxt[ETHTOOL_MAX_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,        "rx_bytes"},
    {PORT_XMIT_OCTETS,       "tx_bytes"},
    {PORT_RCV_UNICAST,       "rx_ucast_frames"},
    {PORT_XMIT_UNICAST,      "tx_ucast_frames"},
    {PORT_RCV_MULTICAST,     "rx_mcast_frames"},
    {PORT_XMIT_MULTICAST,    "tx_mcast_frames"},
    {PORT_RCV_BROADCAST,     "rx_bcast_frames"},
    {PORT_XMIT_BROADCAST,    "tx_bcast_frames"},
    {PORT_RCV_DISCARDS,      "rx_stat_discard"},
    {PORT_XMIT_DISCARDS,     "tx_stat_discard"},
    {PORT_FCS_ERRORS,        "rx_fcs_err_frames"},
    {PORT_XMIT_ERRORS,       "tx_err"},
    {PORT_LINK_DOWNED,       "link_down_events"},
    {PORT_FEC_UNCORRECTABLE, "rx_fec_uncorrectable_blocks"},
};

#define INTEL_STATISTICS(prefix, suffix, discards) { \
    {PORT_RCV_OCTETS,     prefix "rx_bytes" suffix}, \
    {PORT_XMIT_OCTETS,    prefix "tx_bytes" suffix}, \
    {PORT_RCV_UNICAST,    prefix "rx_unicast" suffix}, \
    {PORT_XMIT_UNICAST,   prefix "tx_unicast" suffix}, \
    {PORT_RCV_MULTICAST,  prefix "rx_multicast" suffix}, \
    {PORT_XMIT_MULTICAST, prefix "tx_multicast" suffix}, \
    {PORT_RCV_BROADCAST,  prefix "rx_broadcast" suffix}, \
    {PORT_XMIT_BROADCAST, prefix "tx_broadcast" suffix}, \
    {PORT_RCV_DISCARDS,   prefix discards suffix}, \
    {PORT_XMIT_DISCARDS,  prefix "tx_dropped_link_down" suffix}, \
    {PORT_FCS_ERRORS,     prefix "rx_crc_errors" suffix}, \
    {PORT_XMIT_ERRORS,    prefix "tx_errors" suffix}, \
}
// clang-format on

static const struct statistic ice[ETHTOOL_MAX_STATISTICS + 1] = INTEL_STATISTICS("", ".nic", "rx_dropped");
static const struct statistic i40e[ETHTOOL_MAX_STATISTICS + 1] = INTEL_STATISTICS("port.", "", "rx_discards");

const struct statistic *ethtool_map_for(const struct site *site)
{
    static const struct {
        const char *driver;
        const struct statistic *function, *virtual_function;
    } drivers[] = {
        {"mlx5", mlx5, mlx5_vf}, {"mlx4", mlx4, NULL}, {"ionic", ionic, NULL},
        {"bnxt", bnxt, NULL},    {"ice", ice, NULL},   {"i40e", i40e, NULL},
    };
    /* One wire of a bond would be a wrong number, and the bond's own counters leave RDMA out. */
    for (size_t i = 0; i < COUNT_OF(drivers) && !site->is_bond; i++)
        if (text_starts_with(site->driver, drivers[i].driver))
            return site->is_vf ? drivers[i].virtual_function : drivers[i].function;
    return NULL;
}
