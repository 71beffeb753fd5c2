/* RoCE in software. */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
static const struct statistic roce[] = {
    {ROCE_OUT_OF_BUFFER,      .name = "send_rnr_err"},
    {ROCE_OUT_OF_SEQUENCE,    .name = "out_of_seq_request"},
    {ROCE_SEQUENCE_NAKS,      .name = "rcvd_seq_err"},
    {ROCE_DUPLICATE_REQUESTS, .name = "duplicate_request"},
    {ROCE_RETRANSMISSIONS,    .name = "completer_retry_err"},
    {ROCE_RETRIES_EXCEEDED,   .name = "retry_exceeded_err"},
    {ROCE_RNR_NAKS,           .name = "rcvd_rnr_err"},
    {ROCE_PACKETS_SENT,       .name = "sent_pkts"},
    {ROCE_PACKETS_RECEIVED,   .name = "rcvd_pkts"},
    {0},
};
// clang-format on

const struct driver rxe_driver = {
    .name = "rxe",
    .sign = "ports/1/hw_counters/sent_pkts",
    .is_software = true,
    .roce_statistics = roce,
};
