/* Replacing a file whole, so that no reader sees half of it. Errors are negative errno values. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <sys/types.h>
#include <sys/uio.h>

/* PATH.new, while it is being written. The first error is kept, and makes later calls do nothing. */
struct new_file {
    const char *path;
    int fd;
    int error;
};

/* Whatever an earlier writer left at PATH.new is removed. The path must last until the commit. */
struct new_file new_file_open(const char *path, mode_t mode);

void new_file_write(struct new_file *file, const struct iovec *parts, size_t count);

/* Renames the file into place. After an error it is removed instead, and the old one stays. */
int new_file_commit(struct new_file *file);

/* The same, and what it has committed outlasts a loss of power. */
int new_file_commit_durably(struct new_file *file);

/* Makes a folder and those above it, unless they are there. */
int new_file_make_folder(const char *path);
