/* The run directory: its lock, and the names of its files. Errors are negative errno values. */
#pragma once

#include "fabric-snmpd/util/base.h"

struct run_lock {
    const char *run_dir;
    int64_t started_ms;
    int private_fd, public_fd;
};

struct run_lock run_dir_lock_init(const char *run_dir);

/*
 * Takes the directory until this process ends, and creates it if need be. -EBUSY if another daemon has it.
 * A further call makes again whatever of that has been removed since.
 */
int run_dir_lock(struct run_lock *lock);

/* 0 if a daemon holds the directory, and since when; else -ESRCH, or the reason why that cannot be known. */
int run_dir_check_daemon(const char *run_dir, int64_t *started_ms);

struct run_path {
    char text[PATH_MAX];
};

/* RUN_DIR/NAME.SUFFIX */
struct run_path run_dir_path(const char *run_dir, const char *name, const char *suffix);

bool run_dir_has_snapshot(const char *run_dir, const char *name);

/* Tells readers why a writer cannot publish, or with 0 that it can again. run_dir_failure reads that. */
void run_dir_note_failure(const char *run_dir, const char *name, int error);
int run_dir_failure(const char *run_dir, const char *name);

/* Starts a file's checksum. It differs after a reboot, since all times in the files count from boot. */
uint64_t run_dir_boot_seed(void);
