#include "sysfs_source.h"

#include "counter_file.h"

#include <string.h>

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
// clang-format on

struct wire_files {
    struct file_history history;
    bool cannot_mark[PORT_COUNTER_COUNT]; /* each try may log a kernel error, so one failure ends them */

    /* InfiniBand's error counters all come from one firmware command. Where that fails, one file stands for
     * all. */
    bool errors_fail_together, errors_have_answered;
    struct backoff errors_backoff;
};

static bool applies(const struct visit *visit)
{
    const struct port_description *description = &visit->port->description;
    return description->technology != TECHNOLOGY_ETHERNET ||
           (description->is_software && *description->netdev);
}

/* A link loses its LID just as linkDowned moves, so a file needs its mark before then. */
static void read_for_mark(struct file_reader *reader, struct wire_files *files,
                          const struct counter_file *file)
{
    bool counts_elsewhere =
        reader->sample->counts_elsewhere && port_counter_traits[file->counter].kind != COUNTER_EVENTS;
    if (counts_elsewhere || files->cannot_mark[file->counter] ||
        totals_has_mark(reader->totals, SOURCE_SYSFS, file->counter))
        return;
    struct file_reader quiet = *reader;
    quiet.fault = NULL;
    files->cannot_mark[file->counter] = !counter_file_read(&quiet, file);
}

/* Returns whether it was read. */
static bool read_error_file(struct file_reader *reader, struct wire_files *files,
                            const struct counter_file *file)
{
    struct tick tick = reader->visit->tick;
    if (files->errors_fail_together && !backoff_due(&files->errors_backoff, tick.scheduled_ms)) {
        sample_add(reader->sample, file->counter, READING_UNKNOWN, 64);
        reader->has_failure = true;
        return false;
    }
    if (files->errors_fail_together)
        memset(files->history.backoffs, 0, sizeof files->history.backoffs);
    unsigned failed_reads = reader->failed_reads;
    if (counter_file_read(reader, file)) {
        files->errors_fail_together = false;
        files->errors_have_answered = true;
        backoff_reset(&files->errors_backoff);
        return true;
    }
    if (files->errors_fail_together && reader->failed_reads > failed_reads)
        tick_back_off_from(tick, &files->errors_backoff, files->errors_have_answered);
    return false;
}

/* Returns whether any was read. */
static bool read_files(struct file_reader *reader, struct wire_files *files, const struct counter_file *list)
{
    const struct visit *visit = reader->visit;
    bool has_any = false, has_errors = false;
    unsigned failed_errors = 0;
    if (visit->port->access.link_has_changed)
        files->errors_backoff.retry_ms = 0;
    for (const struct counter_file *file = list; file->counter; file++) {
        unsigned failed_reads = reader->failed_reads;
        if (sample_list_find(&visit->samples, file->counter)) {
            read_for_mark(reader, files, file);
        } else if (!visit->has_all && list == infiniband_files &&
                   port_counter_traits[file->counter].kind == COUNTER_EVENTS) {
            has_errors |= read_error_file(reader, files, file);
            failed_errors += reader->failed_reads - failed_reads;
        } else if (!visit->has_all) {
            has_any |= counter_file_read(reader, file);
        }
    }
    if (failed_errors > 1 && !has_errors) {
        files->errors_fail_together = true;
        tick_back_off_from(visit->tick, &files->errors_backoff, files->errors_have_answered);
    }
    return has_any || has_errors;
}

struct place {
    const struct counter_file *list;
    const char *folder;
};

static struct place place_of(enum technology technology, const struct port_folders *folders)
{
    if (technology == TECHNOLOGY_INFINIBAND)
        return (struct place){infiniband_files, folders->port};
    return technology == TECHNOLOGY_OMNI_PATH ? (struct place){omni_path_files, folders->device}
                                              : (struct place){netdev_files, folders->netdev};
}

static void read_port(struct visit *visit, void *state)
{
    struct wire_files *files = state;
    struct port *port = visit->port;
    struct port_folders folders = description_folders(&port->description);
    struct place place = place_of(port->link.technology, &folders);
    bool has_any = visit->samples.count;
    struct file_reader reader = {visit,
                                 &port->link.totals,
                                 place.folder,
                                 &files->history,
                                 &port->access.counters_fault,
                                 .sample = sample_list_add(&visit->samples, SOURCE_SYSFS, clock_now_ms())};
    /* mlx5's files count the traffic of the function's vport, and its PMA that of the port. */
    reader.sample->counts_elsewhere = port->link.technology == TECHNOLOGY_INFINIBAND;

    has_any |= read_files(&reader, files, place.list);
    if (!has_any && !reader.has_failure)
        fault_raise(reader.fault, "%s: sysfs has no counters for it", port->description.name);
    else if (!reader.has_failure)
        fault_clear(reader.fault, "%s: its counters are readable again", port->description.name);
}

const struct source sysfs_source = {applies, sizeof(struct wire_files), .read = read_port};
