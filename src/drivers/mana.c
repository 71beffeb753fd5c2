/* Microsoft's Azure Network Adapter: mana for the netdev, and mana_ib for RDMA. Linux 6.12 has no counters
 * for it. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* These came later than the others. */
static const struct counter_file files[] = {
    {PORT_RCV_OCTETS,   .file = "ports/1/hw_counters/rx_bytes"},
    {PORT_XMIT_OCTETS,  .file = "ports/1/hw_counters/tx_bytes"},
    {PORT_RCV_PACKETS,  .file = "ports/1/hw_counters/rx_packets"},
    {PORT_XMIT_PACKETS, .file = "ports/1/hw_counters/tx_packets"},
    {0},
};

static const struct statistic roce[] = {
    {ROCE_CNPS_RECEIVED,      .name = "received_cnps"},
    {ROCE_OUT_OF_BUFFER,      .name = "responder_rnr_nak"},
    {ROCE_OUT_OF_SEQUENCE,    .name = "responder_oos"},
    {ROCE_SEQUENCE_NAKS,      .name = "requester_oos_nak"},
    {ROCE_DUPLICATE_REQUESTS, .name = "responder_dup_request"},
    {ROCE_ACK_TIMEOUTS,       .name = "requester_timeout"},
    {ROCE_RETRIES_EXCEEDED,   .name = "requester_retries_exceeded"},
    {ROCE_RNR_NAKS,           .name = "requester_rnr_nak"},
    {ROCE_PACKETS_SENT,       .name = "tx_packets"},
    {ROCE_PACKETS_RECEIVED,   .name = "rx_packets"},
    {0},
};
// clang-format on

static const uint16_t vf_ids[] = {0x00ba, 0};

const struct driver mana_driver = {
    .name = "mana",
    .rdma_module = "mana_ib",
    /* The function may have a second RDMA device, which is only for raw Ethernet and has no counters. */
    .sign = "ports/1/hw_counters/requester_timeout",
    .pci_vendor = 0x1414,
    .vf_ids = vf_ids,
    .roce_statistics = roce,
    .counter_files = files,
    .ports_share_counters = true,
};
