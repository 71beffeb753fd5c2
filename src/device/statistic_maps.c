/* The names are those of Linux 6.12. CRC errors are listed twice where they are both served and judged. */
#include "fabric-snmpd/device/statistic_maps.h"

#include <string.h>

// clang-format off
static const struct statistic mlx5[MOST_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,          .name = "rx_bytes_phy"},
    {PORT_XMIT_OCTETS,         .name = "tx_bytes_phy"},
    {PORT_RCV_PACKETS,         .name = "rx_packets_phy"},
    {PORT_XMIT_PACKETS,        .name = "tx_packets_phy"},
    {PORT_RCV_MULTICAST,       .name = "rx_multicast_phy"},
    {PORT_XMIT_MULTICAST,      .name = "tx_multicast_phy"},
    {PORT_RCV_BROADCAST,       .name = "rx_broadcast_phy"},
    {PORT_XMIT_BROADCAST,      .name = "tx_broadcast_phy"},
    {PORT_RCV_DISCARDS,        .name = "rx_discards_phy"},
    {PORT_XMIT_DISCARDS,       .name = "tx_discards_phy"},
    {PORT_RCV_ERRORS,          .name = "rx_in_range_len_errors_phy"},
    {PORT_RCV_ERRORS,          .name = "rx_out_of_range_len_phy"},
    {PORT_XMIT_ERRORS,         .name = "tx_errors_phy"},
    {PORT_LINK_DOWNED,         .name = "link_down_events_phy"},
    {PORT_SYMBOL_ERRORS,       .name = "rx_symbol_err_phy"},
    {PORT_RCV_64,              .name = "rx_64_bytes_phy"},
    {PORT_RCV_65_TO_127,       .name = "rx_65_to_127_bytes_phy"},
    {PORT_RCV_128_TO_255,      .name = "rx_128_to_255_bytes_phy"},
    {PORT_RCV_256_TO_511,      .name = "rx_256_to_511_bytes_phy"},
    {PORT_RCV_512_TO_1023,     .name = "rx_512_to_1023_bytes_phy"},
    {PORT_RCV_1024_TO_1518,    .name = "rx_1024_to_1518_bytes_phy"},
    {PORT_RCV_JUMBO,           .name = "rx_1519_to_2047_bytes_phy"},
    {PORT_RCV_JUMBO,           .name = "rx_2048_to_4095_bytes_phy"},
    {PORT_RCV_JUMBO,           .name = "rx_4096_to_8191_bytes_phy"},
    {PORT_RCV_JUMBO,           .name = "rx_8192_to_10239_bytes_phy"},
    {PORT_RCV_UNDERSIZED,      .name = "rx_undersize_pkts_phy"},
    {PORT_RCV_OVERSIZED,       .name = "rx_oversize_pkts_phy"},
    {PORT_RCV_UNKNOWN_OPCODES, .name = "rx_unsupported_op_phy"},
    {PORT_FCS_ERRORS,          .name = "rx_crc_errors_phy"},
    {PORT_CRC_ERRORS,          .name = "rx_crc_errors_phy"},
    {PORT_POST_FEC_ERRORS,     .name = "rx_pcs_symbol_err_phy", .older_name = "rx_symbol_errors_phy"},
    {PORT_PAUSE_STORMS,        .name = "tx_pause_storm_error_events"},
    {PORT_PAUSE_STORM_WARNINGS, .name = "tx_pause_storm_warning_events"},
};

/* A VF or a restricted function lists the _phy names too, but may not read them: they stay 0. */
static const struct statistic mlx5_vport[MOST_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,     .name = "rx_vport_unicast_bytes"},
    {PORT_RCV_OCTETS,     .name = "rx_vport_multicast_bytes"},
    {PORT_RCV_OCTETS,     .name = "rx_vport_broadcast_bytes"},
    {PORT_RCV_OCTETS,     .name = "rx_vport_rdma_unicast_bytes"},
    {PORT_RCV_OCTETS,     .name = "rx_vport_rdma_multicast_bytes"},
    {PORT_XMIT_OCTETS,    .name = "tx_vport_unicast_bytes"},
    {PORT_XMIT_OCTETS,    .name = "tx_vport_multicast_bytes"},
    {PORT_XMIT_OCTETS,    .name = "tx_vport_broadcast_bytes"},
    {PORT_XMIT_OCTETS,    .name = "tx_vport_rdma_unicast_bytes"},
    {PORT_XMIT_OCTETS,    .name = "tx_vport_rdma_multicast_bytes"},
    {PORT_RCV_UNICAST,    .name = "rx_vport_unicast_packets"},
    {PORT_RCV_UNICAST,    .name = "rx_vport_rdma_unicast_packets"},
    {PORT_XMIT_UNICAST,   .name = "tx_vport_unicast_packets"},
    {PORT_XMIT_UNICAST,   .name = "tx_vport_rdma_unicast_packets"},
    {PORT_RCV_MULTICAST,  .name = "rx_vport_multicast_packets"},
    {PORT_RCV_MULTICAST,  .name = "rx_vport_rdma_multicast_packets"},
    {PORT_XMIT_MULTICAST, .name = "tx_vport_multicast_packets"},
    {PORT_XMIT_MULTICAST, .name = "tx_vport_rdma_multicast_packets"},
    {PORT_RCV_BROADCAST,  .name = "rx_vport_broadcast_packets"},
    {PORT_XMIT_BROADCAST, .name = "tx_vport_broadcast_packets"},
};

/* Its byte and packet counters are the software's, without RDMA traffic. */
static const struct statistic mlx4[MOST_STATISTICS + 1] = {
    {PORT_FCS_ERRORS, .name = "rx_crc_errors",    .wraps = true},
    {PORT_CRC_ERRORS, .name = "rx_crc_errors",    .wraps = true},
    {PORT_RCV_ERRORS, .name = "rx_length_errors", .wraps = true},
};

const struct statistic ionic_statistics[MOST_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,     .name = "octets_rx_ok"},
    {PORT_XMIT_OCTETS,    .name = "octets_tx_ok"},
    {PORT_RCV_UNICAST,    .name = "frames_rx_unicast"},
    {PORT_XMIT_UNICAST,   .name = "frames_tx_unicast"},
    {PORT_RCV_MULTICAST,  .name = "frames_rx_multicast"},
    {PORT_XMIT_MULTICAST, .name = "frames_tx_multicast"},
    {PORT_RCV_BROADCAST,  .name = "frames_rx_broadcast"},
    {PORT_XMIT_BROADCAST, .name = "frames_tx_broadcast"},
    {PORT_RCV_DISCARDS,   .name = "frames_rx_dropped"},
    {PORT_RCV_ERRORS,     .name = "frames_rx_bad_all"},
    {PORT_CRC_ERRORS,     .name = "frames_rx_bad_fcs"},
    {PORT_XMIT_ERRORS,    .name = "frames_tx_bad"},
    {PORT_FEC_UNCORRECTABLE, .name = "rsfec_uncorrectable_word"},
    {PORT_LINK_DOWNED,    .name = "number_of_link_down_events"},
};

static const struct statistic bnxt[MOST_STATISTICS + 1] = {
    {PORT_RCV_OCTETS,        .name = "rx_bytes"},
    {PORT_XMIT_OCTETS,       .name = "tx_bytes"},
    {PORT_RCV_UNICAST,       .name = "rx_ucast_frames"},
    {PORT_XMIT_UNICAST,      .name = "tx_ucast_frames"},
    {PORT_RCV_MULTICAST,     .name = "rx_mcast_frames"},
    {PORT_XMIT_MULTICAST,    .name = "tx_mcast_frames"},
    {PORT_RCV_BROADCAST,     .name = "rx_bcast_frames"},
    {PORT_XMIT_BROADCAST,    .name = "tx_bcast_frames"},
    {PORT_RCV_DISCARDS,      .name = "rx_stat_discard"},
    {PORT_XMIT_DISCARDS,     .name = "tx_stat_discard"},
    {PORT_FCS_ERRORS,        .name = "rx_fcs_err_frames"},
    {PORT_CRC_ERRORS,        .name = "rx_fcs_err_frames"},
    {PORT_POST_FEC_ERRORS,   .name = "rx_pcs_symbol_err"},
    {PORT_XMIT_ERRORS,       .name = "tx_err"},
    {PORT_LINK_DOWNED,       .name = "link_down_events"},
    {PORT_FEC_UNCORRECTABLE, .name = "rx_fec_uncorrectable_blocks"},
    {PORT_CONTINUOUS_PAUSES, .name = "continuous_pause_events"},
};

/* ice once spelt these as i40e does, and i40e its discards as ice does. */
#define ICE(statistic) .name = statistic ".nic", .older_name = "port." statistic
#define I40E(statistic) .name = "port." statistic
#define INTEL_STATISTICS(NAMED, ...) { \
    {PORT_RCV_OCTETS,     NAMED("rx_bytes")}, \
    {PORT_XMIT_OCTETS,    NAMED("tx_bytes")}, \
    {PORT_RCV_UNICAST,    NAMED("rx_unicast")}, \
    {PORT_XMIT_UNICAST,   NAMED("tx_unicast")}, \
    {PORT_RCV_MULTICAST,  NAMED("rx_multicast")}, \
    {PORT_XMIT_MULTICAST, NAMED("tx_multicast")}, \
    {PORT_RCV_BROADCAST,  NAMED("rx_broadcast")}, \
    {PORT_XMIT_BROADCAST, NAMED("tx_broadcast")}, \
    {PORT_RCV_DISCARDS,   __VA_ARGS__}, \
    {PORT_XMIT_DISCARDS,  NAMED("tx_dropped_link_down")}, \
    {PORT_FCS_ERRORS,     NAMED("rx_crc_errors")}, \
    {PORT_CRC_ERRORS,     NAMED("rx_crc_errors")}, \
    {PORT_XMIT_ERRORS,    NAMED("tx_errors")}, \
}
// clang-format on

static const struct statistic ice[MOST_STATISTICS + 1] = INTEL_STATISTICS(ICE, ICE("rx_dropped"));
static const struct statistic i40e[MOST_STATISTICS + 1] =
    INTEL_STATISTICS(I40E, I40E("rx_discards"), .older_name = "port.rx_dropped");

const struct statistic *statistic_map_of_vport(const struct port_description *description)
{
    return text_starts_with(description->driver, "mlx5") ? mlx5_vport : NULL;
}

const struct statistic *statistic_map_for(const struct port_description *description)
{
    static const struct {
        const char *driver;
        const struct statistic *map;
    } drivers[] = {{"mlx5", mlx5}, {"mlx4", mlx4}, {"ionic", ionic_statistics},
                   {"bnxt", bnxt}, {"ice", ice},   {"i40e", i40e}};
    if (description->is_vf)
        return statistic_map_of_vport(description);
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (text_starts_with(description->driver, drivers[i].driver))
            return drivers[i].map;
    return NULL;
}
