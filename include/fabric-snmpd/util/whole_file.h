/* A file that people keep, and that is read again when it changes. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <sys/stat.h>

struct whole_file {
    char *text; /* on the heap, with a zero after it; NULL if it has not changed, or cannot be read */
    size_t size;
    int error;           /* an errno, if the system gave one */
    const char *problem; /* why it cannot be read, or NULL */
};

/* `last` holds what it was when last read, and all zeros has it read. `too_large` is the problem past the
 * limit. */
struct whole_file whole_file_read(const char *path, struct stat *last, off_t most_bytes,
                                  const char *too_large);
