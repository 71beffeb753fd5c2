#include "sysfs_counters.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* The kernel shows these with 64 bits where the PMA has them and with 32 where not, and does not say which.
 */
enum { BITS_32_OR_64 = 1 };

struct counter_file {
    enum port_counter counter;
    const char *file;
    uint8_t bits;
    const char *plus; /* a second file, to be added */
};

// clang-format off
static const struct counter_file infiniband_files[] = {
    {PORT_XMIT_DATA,              "counters/port_xmit_data",                  .bits = BITS_32_OR_64},
    {PORT_RCV_DATA,               "counters/port_rcv_data",                   .bits = BITS_32_OR_64},
    {PORT_XMIT_PACKETS,           "counters/port_xmit_packets",               .bits = BITS_32_OR_64},
    {PORT_RCV_PACKETS,            "counters/port_rcv_packets",                .bits = BITS_32_OR_64},
    {PORT_XMIT_UNICAST,           "counters/unicast_xmit_packets",            .bits = 64},
    {PORT_RCV_UNICAST,            "counters/unicast_rcv_packets",             .bits = 64},
    {PORT_XMIT_MULTICAST,         "counters/multicast_xmit_packets",          .bits = 64},
    {PORT_RCV_MULTICAST,          "counters/multicast_rcv_packets",           .bits = 64},
    {PORT_XMIT_WAIT,              "counters/port_xmit_wait",                  .bits = 32},
    {PORT_SYMBOL_ERRORS,          "counters/symbol_error",                    .bits = 16},
    {PORT_LINK_RECOVERIES,        "counters/link_error_recovery",             .bits = 8},
    {PORT_LINK_DOWNED,            "counters/link_downed",                     .bits = 8},
    {PORT_RCV_ERRORS,             "counters/port_rcv_errors",                 .bits = 16},
    {PORT_RCV_REMOTE_ERRORS,      "counters/port_rcv_remote_physical_errors", .bits = 16},
    {PORT_RCV_RELAY_ERRORS,       "counters/port_rcv_switch_relay_errors",    .bits = 16},
    {PORT_XMIT_DISCARDS,          "counters/port_xmit_discards",              .bits = 16},
    {PORT_XMIT_CONSTRAINT_ERRORS, "counters/port_xmit_constraint_errors",     .bits = 8},
    {PORT_RCV_CONSTRAINT_ERRORS,  "counters/port_rcv_constraint_errors",      .bits = 8},
    {PORT_INTEGRITY_ERRORS,       "counters/local_link_integrity_errors",     .bits = 4},
    {PORT_OVERRUNS,               "counters/excessive_buffer_overrun_errors", .bits = 4},
    {PORT_VL15_DROPPED,           "counters/VL15_dropped",                    .bits = 16},
    {0},
};

/* Relative to the device, since an HFI has one port. TxWait is left out: it is in cycles, not flit times. */
static const struct counter_file omni_path_files[] = {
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

/* A software device sends through its netdev, whose counters therefore include RDMA. */
static const struct counter_file netdev_files[] = {
    {PORT_RCV_OCTETS,    .file = "statistics/rx_bytes"},
    {PORT_XMIT_OCTETS,   .file = "statistics/tx_bytes"},
    {PORT_RCV_PACKETS,   .file = "statistics/rx_packets"},
    {PORT_XMIT_PACKETS,  .file = "statistics/tx_packets"},
    {PORT_RCV_MULTICAST, .file = "statistics/multicast"},
    {PORT_RCV_ERRORS,    .file = "statistics/rx_errors"},
    {PORT_XMIT_ERRORS,   .file = "statistics/tx_errors"},
    {PORT_RCV_DISCARDS,  .file = "statistics/rx_dropped"},
    {PORT_XMIT_DISCARDS, .file = "statistics/tx_dropped"},
    {0},
};

/* A port uses the first name that it has, so a vendor's driver may borrow another's spelling. */
enum { ROCE_DRIVERS = 5 };
static const char *const roce_names[PORT_COUNTER_COUNT][ROCE_DRIVERS] = {
    /* mlx5, ionic, bnxt_re, irdma, rxe */
    [ROCE_CNPS_SENT]            = {"np_cnp_sent", "tx_rdma_cnp_pkts", "tx_cnp_pkts", "cnpSent"},
    [ROCE_CNPS_RECEIVED]        = {"rp_cnp_handled", "rx_rdma_cnp_pkts", "rx_cnp_pkts", "cnpHandled"},
    [ROCE_ECN_MARKED]           = {"np_ecn_marked_roce_packets", "rx_rdma_ecn_pkts", "rx_ecn_marked_pkts",
                                   "RxECNMrkd"},
    [ROCE_OUT_OF_BUFFER]        = {"out_of_buffer", "resp_rx_outof_buf", "rx_out_of_buffer", NULL,
                                   "send_rnr_err"},
    [ROCE_OUT_OF_SEQUENCE]      = {"out_of_sequence", "resp_rx_outouf_seq", "oos_drop_count", NULL,
                                   "out_of_seq_request"},
    [ROCE_SEQUENCE_NAKS]        = {"packet_seq_err", "req_rx_pkt_seq_err", "seq_err_naks_rcvd", NULL,
                                   "rcvd_seq_err"},
    [ROCE_DUPLICATE_REQUESTS]   = {"duplicate_request", "resp_rx_dup_request", "dup_req", NULL,
                                   "duplicate_request"},
    [ROCE_ACK_TIMEOUTS]         = {"local_ack_timeout_err", "tx_rdma_ack_timeout", "to_retransmits"},
    [ROCE_RETRANSMISSIONS]      = {"roce_adp_retrans", "tx_rdma_retx_pkts", NULL, "tcpRetransSegs",
                                   "completer_retry_err"},
    [ROCE_RETRIES_EXCEEDED]     = {"req_transport_retries_exceeded", "req_tx_retry_excd_err",
                                   "max_retry_exceeded", NULL, "retry_exceeded_err"},
    [ROCE_RNR_NAKS]             = {"rnr_nak_retry_err", "req_rx_rnr_retry_err", "rnr_naks_rcvd", NULL,
                                   "rcvd_rnr_err"},
    [ROCE_REQUESTER_CQE_ERRORS] = {"req_cqe_error", "req_rx_cqe_err"},
    [ROCE_RESPONDER_CQE_ERRORS] = {"resp_cqe_error", "resp_rx_cqe_err"},
    [ROCE_PACKETS_SENT]         = {NULL, "tx_rdma_ucast_pkts", "tx_pkts", NULL, "sent_pkts"},
    [ROCE_PACKETS_RECEIVED]     = {NULL, "rx_rdma_ucast_pkts", "rx_pkts", NULL, "rcvd_pkts"},
};
// clang-format on

struct reader {
    struct port *port;
    struct tick tick;
    const char *folder;
    struct sample *sample;
    struct fault *fault;
    bool has_failure;
};

static int read_value(const char *folder, const struct counter_file *file, struct reading *reading)
{
    uint64_t value, more = 0;
    int error = sysfs_read_u64(folder, file->file, &value);
    if (!error && file->plus)
        error = sysfs_read_u64(folder, file->plus, &more);
    if (error)
        return error;
    uint8_t bits = file->bits == BITS_32_OR_64 ? 32 : file->bits;
    /* A value past the width shows that this kernel has a wider one. */
    *reading = (struct reading){value + more, SOURCE_SYSFS, value > counter_maximum(bits) ? 64 : bits};
    return 0;
}

static void read_file(struct reader *reader, const struct counter_file *file)
{
    struct backoff *backoff = &reader->port->session.file_backoffs[file->counter];
    if (sample_has(reader->sample, file->counter))
        return;
    if (!backoff_due(backoff, reader->tick.scheduled_ms)) {
        reader->has_failure = true;
        return;
    }
    int error = read_value(reader->folder, file, &reader->sample->readings[file->counter]);
    /* A file that was never there is a counter that the hardware lacks. */
    const struct counter *counter = &reader->port->counters[file->counter];
    if (!error || (error == -ENOENT && counter->source != SOURCE_SYSFS)) {
        backoff_reset(backoff);
        return;
    }
    tick_back_off(reader->tick, backoff);
    reader->has_failure = true;
    fault_raise(reader->fault, "%s: cannot read %s: %s", reader->port->site.name, file->file,
                sysfs_error(error));
}

void sysfs_counters_read_wire(struct port *port, struct tick tick, struct sample *sample)
{
    struct site_folders folders = site_folders(&port->site);
    struct reader reader = {port, tick, folders.port, sample, &port->session.counters_fault, false};
    const struct counter_file *files = infiniband_files;
    if (port->site.technology != TECHNOLOGY_INFINIBAND) {
        bool is_omni_path = port->site.technology == TECHNOLOGY_OMNI_PATH;
        files = is_omni_path ? omni_path_files : netdev_files;
        reader.folder = is_omni_path ? folders.device : folders.netdev;
    }
    bool has_any = false;
    for (; files->counter; files++) {
        read_file(&reader, files);
        has_any |= sample_has(sample, files->counter);
    }
    if (!has_any && !reader.has_failure)
        fault_raise(reader.fault, "%s: sysfs has no counters for it", port->site.name);
    else if (!reader.has_failure)
        fault_clear(reader.fault, "%s: its counters are readable again", port->site.name);
}

struct roce_file {
    char path[64];
};

static struct roce_file roce_file(enum port_counter counter, size_t driver)
{
    struct roce_file file;
    snprintf(file.path, sizeof file.path, "hw_counters/%s", roce_names[counter][driver]);
    return file;
}

void sysfs_counters_find_roce(struct port *port)
{
    struct site_folders folders = site_folders(&port->site);
    for (enum port_counter counter = WIRE_COUNTERS_END; counter < PORT_COUNTER_COUNT; counter++) {
        uint8_t *found = &port->session.roce_files[counter];
        for (size_t driver = 0; driver < ROCE_DRIVERS && !*found; driver++)
            if (roce_names[counter][driver] && sysfs_exists(folders.port, roce_file(counter, driver).path))
                *found = (uint8_t)(driver + 1);
    }
}

void sysfs_counters_read_roce(struct port *port, struct tick tick, struct sample *sample)
{
    struct site_folders folders = site_folders(&port->site);
    struct reader reader = {port, tick, folders.port, sample, &port->session.roce_fault, false};
    for (enum port_counter counter = WIRE_COUNTERS_END; counter < PORT_COUNTER_COUNT; counter++) {
        if (port->session.roce_files[counter]) {
            struct roce_file file = roce_file(counter, port->session.roce_files[counter] - 1U);
            read_file(&reader, &(struct counter_file){.counter = counter, .file = file.path});
        }
    }
    if (!reader.has_failure)
        fault_clear(reader.fault, "%s: its RoCE counters are readable again", port->site.name);
}
