/* Omni-Path's host fabric interfaces (HFIs). */
#include "fabric-snmpd/drivers/drivers.h"

// clang-format off
/* An HFI has one port, so most are the device's. TxWait is left out: it is in cycles, not flit times. */
static const struct counter_file files[] = {
    {PORT_XMIT_DATA,              .file = "hw_counters/DcXmitFlits"},
    {PORT_RCV_DATA,               .file = "hw_counters/DcRcvFlits"},
    {PORT_XMIT_PACKETS,           .file = "hw_counters/DcXmitPkts"},
    {PORT_RCV_PACKETS,            .file = "hw_counters/DcRcvPkts"},
    {PORT_XMIT_MULTICAST,         .file = "hw_counters/DcMcXmitPkts"},
    {PORT_RCV_MULTICAST,          .file = "hw_counters/DcMcRcvPkts"},
    {PORT_RCV_FECN,               .file = "hw_counters/DcRcvFcn"},
    {PORT_RCV_BECN,               .file = "hw_counters/DcRcvBcn"},
    {PORT_RCV_BUBBLE,             .file = "hw_counters/DcRcvBbl"},
    {PORT_MARK_FECN,              .file = "hw_counters/DcMarkFcn"},
    {PORT_RCV_REMOTE_ERRORS,      .file = "hw_counters/DcRmtPhyErr"},
    {PORT_INTEGRITY_ERRORS,       .file = "hw_counters/DcRxReplay"},
    {PORT_RCV_ERRORS,             .file = "hw_counters/DcRecvErr"},
    {PORT_OVERRUNS,               .file = "hw_counters/RcvOverflow,32"},
    {PORT_FM_CONFIG_ERRORS,       .file = "hw_counters/DcFmCfgErr"},
    {PORT_LINK_RECOVERIES,        .file = "hw_counters/DcLinkSeqCrc", .plus = "hw_counters/DcReinitPeer"},
    {PORT_UNCORRECTABLE_ERRORS,   .file = "hw_counters/DcUnctblErr"},
    {PORT_RCV_CONSTRAINT_ERRORS,  .file = "ports/1/hw_counters/RcvCstrErr"},
    {PORT_XMIT_DISCARDS,          .file = "ports/1/hw_counters/XmitDscd,32"},
    {PORT_XMIT_CONSTRAINT_ERRORS, .file = "ports/1/hw_counters/XmitCstrErr"},
    {PORT_LINK_DOWNED,            .file = "ports/1/hw_counters/SwLinkDown,32"},
    {0},
};
// clang-format on

const struct driver hfi1_driver = {
    .name = "hfi",
    .rdma_module = "hfi1",
    .sign = "hw_counters/DcXmitFlits",
    /* It calls its link InfiniBand. */
    .technology = TECHNOLOGY_OMNI_PATH,
    .counter_files = files,
    .model_file = "board_id",
    .serial_file = "serial",
    .temperature_file = "tempsense",
    .lacks_board_id = true,
};
