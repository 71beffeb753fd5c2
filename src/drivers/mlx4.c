/* NVIDIA's ConnectX-3 and earlier. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* Its byte and packet counters are the software's, without RDMA traffic. */
static const struct statistic wire[MOST_STATISTICS + 1] = {
    {PORT_FCS_ERRORS, .name = "rx_crc_errors",    .wraps = true},
    {PORT_CRC_ERRORS, .name = "rx_crc_errors",    .wraps = true},
    {PORT_RCV_ERRORS, .name = "rx_length_errors", .wraps = true},
};
// clang-format on

static const uint16_t vf_ids[] = {0x1002, 0x1004, 0};

const struct driver mlx4_driver = {
    .name = "mlx4",
    .rdma_module = "mlx4_ib",
    .pci_vendor = 0x15b3,
    .vf_ids = vf_ids,
    .wire_statistics = wire,
    .model_file = "hca_type",
    .is_in_mellanox_mib = true,
};
