/* AWS's Elastic Fabric Adapter. Its netdev, if it has one, is another PCI function's, and has none of its
 * traffic. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
static const struct counter_file files[] = {
    {PORT_RCV_OCTETS,   .file = "ports/1/hw_counters/rx_bytes"},
    {PORT_XMIT_OCTETS,  .file = "ports/1/hw_counters/tx_bytes"},
    {PORT_RCV_PACKETS,  .file = "ports/1/hw_counters/rx_pkts"},
    {PORT_XMIT_PACKETS, .file = "ports/1/hw_counters/tx_pkts"},
    {PORT_RCV_DISCARDS, .file = "ports/1/hw_counters/rx_drops"},
    {0},
};

/* Only drivers newer than Linux 6.12's have the first. */
static const struct statistic roce[] = {
    {ROCE_RETRANSMISSIONS,  .name = "retrans_pkts"},
    {ROCE_PACKETS_SENT,     .name = "tx_pkts"},
    {ROCE_PACKETS_RECEIVED, .name = "rx_pkts"},
    {0},
};
// clang-format on

/* Its IDs are those of VFs. They are not listed, since an instance keeps its adapters and should miss one. */
const struct driver efa_driver = {
    .name = "efa",
    .rdma_module = "efa",
    .hides_its_link = true,
    .roce_statistics = roce,
    .counter_files = files,
};
