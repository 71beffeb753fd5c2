/* Counters that are files in sysfs. A file that fails costs only its own counter, and is read less often. */
#pragma once

#include "source.h"

/* The kernel shows some with 64 bits where the PMA has them and with 32 where not, and does not say which. */
enum { BITS_32_OR_64 = 1 };

struct counter_file {
    enum port_counter counter; /* PORT_NO_COUNTER ends a list */
    const char *file;
    uint8_t bits; /* 0 for 64 */
    bool wraps;
    const char *plus; /* a second file, to be added */
};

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
