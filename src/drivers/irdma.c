/* The RDMA devices of Intel's NICs. The PCI function is bound to the netdev's driver, not to this one. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
static const struct statistic roce[] = {
    {ROCE_CNPS_SENT,       .name = "cnpSent"},
    {ROCE_CNPS_RECEIVED,   .name = "cnpHandled"},
    {ROCE_ECN_MARKED,      .name = "RxECNMrkd"},
    {ROCE_RETRANSMISSIONS, .name = "tcpRetransSegs"},
    {0},
};
// clang-format on

const struct driver irdma_driver = {
    .name = "irdma",
    .rdma_module = "irdma",
    .roce_statistics = roce,
};
