/* NVIDIA's ConnectX-4 and later, and BlueField. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* CRC errors are listed twice, since they are both served and judged. */
static const struct statistic wire[MOST_STATISTICS + 1] = {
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
    {PORT_POST_FEC_ERRORS,     .name = "rx_pcs_symbol_err_phy", .other_name = "rx_symbol_errors_phy"},
    {PORT_PAUSE_STORMS,        .name = "tx_pause_storm_error_events"},
    {PORT_PAUSE_STORM_WARNINGS, .name = "tx_pause_storm_warning_events"},
};

/* A VF or a restricted function lists the _phy names too, but may not read them: they stay 0. */
static const struct statistic vport[MOST_STATISTICS + 1] = {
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

/* A priority is listed only while it has flow control. */
static const struct detail_statistic details[] = {
    {BIT_CORRECTED,    "rx_corrected_bits_phy",    0},
    {BIT_ERRORS_LEFT,  "rx_pcs_symbol_err_phy",    0},
    {BIT_ERRORS_LEFT,  "rx_symbol_errors_phy",     0},
    {LANE_ERRORS,      "rx_err_lane_#_phy",        1},
    {PAUSE_FRAMES_IN,  "rx_prio#_pause",           0},
    {PAUSE_FRAMES_OUT, "tx_prio#_pause",           0},
    {PAUSE_TIME_IN,    "rx_prio#_pause_duration",  0},
    {PAUSE_TIME_OUT,   "tx_prio#_pause_duration",  0},
    {PAUSE_FRAMES_IN,  "rx_global_pause",          WHOLE_LINK},
    {PAUSE_FRAMES_OUT, "tx_global_pause",          WHOLE_LINK},
    {PAUSE_TIME_IN,    "rx_global_pause_duration", WHOLE_LINK},
    {PAUSE_TIME_OUT,   "tx_global_pause_duration", WHOLE_LINK},
    {0},
};

/* The counters of the queues have 32 bits. Those of congestion come from elsewhere, with 64. */
static const struct statistic roce[] = {
    {ROCE_CNPS_SENT,            .name = "np_cnp_sent"},
    {ROCE_CNPS_RECEIVED,        .name = "rp_cnp_handled"},
    {ROCE_ECN_MARKED,           .name = "np_ecn_marked_roce_packets"},
    {ROCE_OUT_OF_BUFFER,        .name = "out_of_buffer", .wraps = true},
    {ROCE_OUT_OF_SEQUENCE,      .name = "out_of_sequence", .wraps = true},
    {ROCE_SEQUENCE_NAKS,        .name = "packet_seq_err", .wraps = true},
    {ROCE_DUPLICATE_REQUESTS,   .name = "duplicate_request", .wraps = true},
    {ROCE_ACK_TIMEOUTS,         .name = "local_ack_timeout_err", .wraps = true},
    {ROCE_RETRANSMISSIONS,      .name = "roce_adp_retrans", .wraps = true},
    {ROCE_RETRIES_EXCEEDED,     .name = "req_transport_retries_exceeded", .wraps = true},
    {ROCE_RNR_NAKS,             .name = "rnr_nak_retry_err", .wraps = true},
    {ROCE_REQUESTER_CQE_ERRORS, .name = "req_cqe_error", .wraps = true},
    {ROCE_RESPONDER_CQE_ERRORS, .name = "resp_cqe_error", .wraps = true},
    {0},
};
// clang-format on

static const uint16_t vf_ids[] = {0x1012, 0x1014, 0x1016, 0x1018, 0x101a, 0x101c, 0x101e, 0xa2d3, 0};

const struct driver mlx5_driver = {
    .name = "mlx5",
    .rdma_module = "mlx5_ib",
    .pci_vendor = 0x15b3,
    .vf_ids = vf_ids,
    .wire_statistics = wire,
    .vport_statistics = vport,
    .detail_statistics = details,
    .netlink_fec_bits = 64,
    .roce_statistics = roce,
    .model_file = "hca_type",
    .has_module_registers = true,
    .maps_dscp_only_if_trusted = true,
    .has_switchdev_ports = true,
    .may_manage_nvswitch = true,
    .is_in_mellanox_mib = true,
};
