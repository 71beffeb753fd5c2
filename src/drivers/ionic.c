/* AMD's Pensando NICs. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* Only nicctl has the FEC words and the link-downs. */
static const struct statistic wire[MOST_STATISTICS + 1] = {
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

static const struct detail_statistic details[] = {
    {BIT_CORRECTED_BLOCKS,     "rsfec_correctable_word",   0},
    {BIT_UNCORRECTABLE_BLOCKS, "rsfec_uncorrectable_word", 0},
    {PAUSE_TIME_IN,            "rx_pripause_#_1us_count",  0},
    {PAUSE_TIME_OUT,           "tx_pripause_#_1us_count",  0},
    {PAUSE_FRAMES_IN,          "frames_rx_pause",          WHOLE_LINK},
    {PAUSE_FRAMES_OUT,         "frames_tx_pause",          WHOLE_LINK},
    {PAUSE_TIME_IN,            "rx_pause_1us_count",       WHOLE_LINK},
    {0},
};

static const struct statistic roce[] = {
    {ROCE_CNPS_SENT,            .name = "tx_rdma_cnp_pkts"},
    {ROCE_CNPS_RECEIVED,        .name = "rx_rdma_cnp_pkts"},
    {ROCE_ECN_MARKED,           .name = "rx_rdma_ecn_pkts"},
    {ROCE_OUT_OF_BUFFER,        .name = "resp_rx_outof_buf"},
    {ROCE_OUT_OF_SEQUENCE,      .name = "resp_rx_outouf_seq"},
    {ROCE_SEQUENCE_NAKS,        .name = "req_rx_pkt_seq_err"},
    {ROCE_DUPLICATE_REQUESTS,   .name = "resp_rx_dup_request"},
    {ROCE_ACK_TIMEOUTS,         .name = "tx_rdma_ack_timeout"},
    {ROCE_RETRANSMISSIONS,      .name = "tx_rdma_retx_pkts"},
    {ROCE_RETRIES_EXCEEDED,     .name = "req_tx_retry_excd_err"},
    {ROCE_RNR_NAKS,             .name = "req_rx_rnr_retry_err"},
    {ROCE_REQUESTER_CQE_ERRORS, .name = "req_rx_cqe_err"},
    {ROCE_RESPONDER_CQE_ERRORS, .name = "resp_rx_cqe_err"},
    {ROCE_PACKETS_SENT,         .name = "tx_rdma_ucast_pkts"},
    {ROCE_PACKETS_RECEIVED,     .name = "rx_rdma_ucast_pkts"},
    {0},
};
// clang-format on

static const uint16_t vf_ids[] = {0x1003, 0};

const struct driver ionic_driver = {
    .name = "ionic",
    .rdma_module = "ionic_rdma",
    .pci_vendor = 0x1dd8,
    .vf_ids = vf_ids,
    .wire_statistics = wire,
    .detail_statistics = details,
    .roce_statistics = roce,
    /* It logs a line for each read of a CMIS module, the first too. */
    .logs_module_reads = true,
    .has_nicctl = true,
};
