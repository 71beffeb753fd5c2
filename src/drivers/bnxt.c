/* Broadcom's NetXtreme-E and Thor NICs: bnxt_en for the netdev, and bnxt_re for RDMA. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* CRC errors are listed twice, since they are both served and judged. */
static const struct statistic wire[MOST_STATISTICS + 1] = {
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

static const struct detail_statistic details[] = {
    {BIT_CORRECTED,            "rx_corrected_bits",           0},
    {BIT_ERRORS_LEFT,          "rx_pcs_symbol_err",           0},
    {BIT_CORRECTED_BLOCKS,     "rx_fec_corrected_blocks",     0},
    {BIT_UNCORRECTABLE_BLOCKS, "rx_fec_uncorrectable_blocks", 0},
    {PAUSE_FRAMES_IN,          "rx_pfc_ena_frames_pri#",      0},
    {PAUSE_FRAMES_OUT,         "tx_pfc_ena_frames_pri#",      0},
    {PAUSE_TIME_IN,            "pfc_pri#_rx_duration_us",     0},
    {PAUSE_TIME_OUT,           "pfc_pri#_tx_duration_us",     0},
    {PAUSE_FRAMES_IN,          "rx_pause_frames",             WHOLE_LINK},
    {PAUSE_FRAMES_OUT,         "tx_pause_frames",             WHOLE_LINK},
    {0},
};

static const struct statistic roce[] = {
    {ROCE_CNPS_SENT,          .name = "tx_cnp_pkts"},
    {ROCE_CNPS_RECEIVED,      .name = "rx_cnp_pkts"},
    {ROCE_ECN_MARKED,         .name = "rx_ecn_marked_pkts"},
    {ROCE_OUT_OF_BUFFER,      .name = "rx_out_of_buffer"},
    {ROCE_OUT_OF_SEQUENCE,    .name = "oos_drop_count", .other_name = "res_oos_drop_count"},
    {ROCE_SEQUENCE_NAKS,      .name = "seq_err_naks_rcvd"},
    {ROCE_DUPLICATE_REQUESTS, .name = "dup_req"},
    {ROCE_ACK_TIMEOUTS,       .name = "to_retransmits"},
    {ROCE_RETRIES_EXCEEDED,   .name = "max_retry_exceeded"},
    {ROCE_RNR_NAKS,           .name = "rnr_naks_rcvd"},
    {ROCE_PACKETS_SENT,       .name = "tx_pkts"},
    {ROCE_PACKETS_RECEIVED,   .name = "rx_pkts"},
    {0},
};
// clang-format on

static const uint16_t vf_ids[] = {0x1606, 0x1607, 0x1608, 0x1609, 0x16bd, 0x16c1, 0x16c2, 0x16c3,
                                  0x16c4, 0x16c5, 0x16cb, 0x16d3, 0x16dc, 0x16e1, 0x16e5, 0x16e6,
                                  0x1806, 0x1807, 0x1808, 0x1809, 0x1819, 0x181b, 0xd800, 0};

const struct driver bnxt_driver = {
    .name = "bnxt",
    .rdma_module = "bnxt_re",
    .pci_vendor = 0x14e4,
    .vf_ids = vf_ids,
    .wire_statistics = wire,
    .knows_only_hosts_pfc = true,
    .detail_statistics = details,
    .roce_statistics = roce,
};
