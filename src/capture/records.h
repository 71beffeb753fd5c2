/* What the collectors' processes have read, on its way to the one that writes the capture. */
#pragma once

#include "fabric-snmpd/util/tap.h"

/* Of all of nicctl's output together. A replay takes twice as much. */
enum { MOST_OUTPUT_BYTES = 64 << 20 };

/* As a struct tapped that owns its name and its bytes. Both end in a NUL that the size leaves out. */
struct record {
    enum tap_kind kind;
    char *name;
    uint32_t numbers[3];
    int error;
    uint8_t *bytes;
    size_t size;
};

struct records {
    struct record *items;
    size_t count, capacity;
};

/* From now on, this process and those that it forks append to a journal in memory. Returns 0 or a negative
 * errno. */
int records_listen(void);

/* Ends that, and reads and frees the journal. A run's output is one record, whose error is EFBIG if it is
 * past the limit. Returns 0 or a negative errno. */
int records_collect(struct records *records);

void records_free(struct records *records);
