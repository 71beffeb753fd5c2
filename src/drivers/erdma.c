/* Alibaba's Elastic RDMA adapter. Its netdev is another PCI function's. */
#include "fabric-snmpd/drivers/drivers.h"

/* Alibaba's own build starts each name with hw_. */
#define FILE_NAMED(text) .file = "ports/1/hw_counters/" text, .other_file = "ports/1/hw_counters/hw_" text

// clang-format off
static const struct counter_file files[] = {
    {PORT_RCV_OCTETS,   FILE_NAMED("rx_bytes_cnt")},
    {PORT_XMIT_OCTETS,  FILE_NAMED("tx_bytes_cnt")},
    {PORT_RCV_PACKETS,  FILE_NAMED("rx_packets_cnt")},
    {PORT_XMIT_PACKETS, FILE_NAMED("tx_packets_cnt")},
    {0},
};

static const struct statistic roce[] = {
    {ROCE_PACKETS_SENT,     .name = "tx_packets_cnt", .other_name = "hw_tx_packets_cnt"},
    {ROCE_PACKETS_RECEIVED, .name = "rx_packets_cnt", .other_name = "hw_rx_packets_cnt"},
    {0},
};
// clang-format on

/* Its functions come and go as VFs do, and the driver leaves those that are not in use unbound. */
static const uint16_t vf_ids[] = {0x107f, 0};

const struct driver erdma_driver = {
    .name = "erdma",
    .rdma_module = "erdma",
    .pci_vendor = 0x1ded,
    .vf_ids = vf_ids,
    .roce_statistics = roce,
    .counter_files = files,
};
