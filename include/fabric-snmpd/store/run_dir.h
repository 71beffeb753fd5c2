/* The run directory: its lock, and files that are replaced whole. Errors are negative errno values. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <sys/types.h>
#include <sys/uio.h>

/* Creates the directory if need be, and takes it until this process ends. -EBUSY if another daemon has it. */
int run_dir_lock(const char *run_dir);

/* 0 if a daemon holds the directory, and since when; else -ESRCH, or the reason why that cannot be known. */
int run_dir_check_daemon(const char *run_dir, int64_t *started_ms);

struct run_path {
    char text[PATH_MAX];
};

/* RUN_DIR/NAME.SUFFIX */
struct run_path run_dir_path(const char *run_dir, const char *name, const char *suffix);

/* Writes the parts to a new file and renames it to `path`, so that no reader sees half of it. */
int run_dir_replace(const char *path, mode_t mode, const struct iovec *parts, size_t count);

/* Starts the hash that marks a file's layout. It differs after a reboot, since all times count from boot. */
uint64_t run_dir_layout_seed(void);
