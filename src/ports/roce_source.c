#include "roce_source.h"

#include "counter_file.h"

#include <stdio.h>

// clang-format off
/* A port uses the first name that it has, so a vendor's driver may borrow another's spelling. */
enum { ROCE_DRIVERS = 6 };
static const char *const roce_names[PORT_COUNTER_COUNT][ROCE_DRIVERS] = {
    /* mlx5, ionic, bnxt_re, irdma, rxe, and a vendor's own build of one of them */
    [ROCE_CNPS_SENT]            = {"np_cnp_sent", "tx_rdma_cnp_pkts", "tx_cnp_pkts", "cnpSent"},
    [ROCE_CNPS_RECEIVED]        = {"rp_cnp_handled", "rx_rdma_cnp_pkts", "rx_cnp_pkts", "cnpHandled"},
    [ROCE_ECN_MARKED]           = {"np_ecn_marked_roce_packets", "rx_rdma_ecn_pkts", "rx_ecn_marked_pkts",
                                   "RxECNMrkd"},
    [ROCE_OUT_OF_BUFFER]        = {"out_of_buffer", "resp_rx_outof_buf", "rx_out_of_buffer", NULL,
                                   "send_rnr_err"},
    [ROCE_OUT_OF_SEQUENCE]      = {"out_of_sequence", "resp_rx_outouf_seq", "oos_drop_count", NULL,
                                   "out_of_seq_request", "res_oos_drop_count"},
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

struct roce_files {
    struct file_history history;
    const char *names[PORT_COUNTER_COUNT];
    bool has_looked, are_the_devices;
    struct fault fault;
};

struct roce_path {
    char text[64];
};

static struct roce_path path_of(const char *name)
{
    struct roce_path path;
    snprintf(path.text, sizeof path.text, "hw_counters/%s", name);
    return path;
}

static bool applies(const struct visit *visit)
{
    return visit->port->roce.set && *visit->port->description.device;
}

static void find_names(struct roce_files *files, const char *folder)
{
    for (enum port_counter counter = 0; counter < PORT_COUNTER_COUNT; counter++)
        for (size_t driver = 0; driver < ROCE_DRIVERS && !files->names[counter]; driver++)
            if (roce_names[counter][driver] &&
                sysfs_exists(folder, path_of(roce_names[counter][driver]).text))
                files->names[counter] = roce_names[counter][driver];
}

/* In switchdev mode the function's counters are the device's, and those of its ports are the vports'. */
static void find_folder(struct roce_files *files, const struct port_description *description)
{
    struct port_folders folders = description_folders(description);
    files->are_the_devices =
        description->number == 1 && sysfs_exists(folders.device, "hw_counters") &&
        (text_starts_with(description->driver, "mlx5") || !sysfs_exists(folders.port, "hw_counters"));
    find_names(files, files->are_the_devices ? folders.device : folders.port);
    files->has_looked = true;
}

/* mlx5 keeps its queue counters in 32 bits. Those of congestion come from elsewhere, with 64. */
static bool wraps(const struct port *port, enum port_counter counter)
{
    return text_starts_with(port->description.driver, "mlx5") && counter != ROCE_CNPS_SENT &&
           counter != ROCE_CNPS_RECEIVED && counter != ROCE_ECN_MARKED;
}

/* These are no counters of the wire, so they have totals of their own. */
static void read_port(struct visit *visit, void *state)
{
    struct roce_files *files = state;
    struct port *port = visit->port;
    struct port_folders folders = description_folders(&port->description);
    if (visit->is_described_anew || !files->has_looked)
        find_folder(files, &port->description);

    struct sample_list samples;
    visit_begin_samples(visit, &samples);
    struct file_reader reader = {
        visit,           &port->roce,   files->are_the_devices ? folders.device : folders.port,
        &files->history, &files->fault, .sample = sample_list_add(&samples, SOURCE_SYSFS, clock_now_ms())};
    for (enum port_counter counter = 0; counter < PORT_COUNTER_COUNT; counter++) {
        if (files->names[counter]) {
            struct roce_path path = path_of(files->names[counter]);
            counter_file_read(&reader,
                              &(struct counter_file){counter, path.text, .wraps = wraps(port, counter)});
        }
    }
    if (!reader.has_failure)
        fault_clear(reader.fault, "%s: its RoCE counters are readable again", port->description.name);
    struct changes changes;
    totals_take(&port->roce, &samples, &changes);
}

const struct source roce_source = {applies, sizeof(struct roce_files), .read = read_port};
