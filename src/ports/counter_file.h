/* Counters that are files in sysfs. A file that fails costs only its own counter, and is read less often. */
#pragma once

#include "source.h"

/* What is remembered of one port's files. */
struct file_history {
    struct backoff backoffs[PORT_COUNTER_COUNT];
    bool was_read[PORT_COUNTER_COUNT];
};

/* Reads some of a folder's files into one sample. */
struct file_reader {
    const struct visit *visit;
    const struct totals *totals;
    const char *folder;
    struct file_history *history;
    struct fault *fault; /* NULL to log nothing */
    struct sample *sample;
    bool has_failure;
    unsigned failed_reads; /* those that were tried */
};

/* A file that fails gives an unknown reading, and one that was never there gives none. Returns whether it was
 * read. */
bool counter_file_read(struct file_reader *reader, const struct counter_file *file);

/* A technology's files for the counters of the wire. */
struct wire_file_set {
    const char *folder;
    const struct counter_file *files;
    bool counts_elsewhere; /* their traffic may be the function's alone, where the PMA's is the port's */
    bool errors_share_a_command; /* of the firmware, so when that fails, one file is tried for all */
};

/* The state of a source that reads such a set. */
struct wire_files {
    struct file_history history;
    bool cannot_mark[PORT_COUNTER_COUNT]; /* each try may log a kernel error, so one failure ends them */
    bool errors_fail_together, errors_have_answered;
    struct backoff errors_backoff;
};

/* Adds a sample to the visit with the counters that no earlier source has given, and logs any trouble. */
void counter_file_read_wire(struct visit *visit, struct wire_files *files, const struct wire_file_set *set);
