/*
 * The memory files that were set aside. Each is NAME.json.asideN, and NAME.json.asideN.accepted once `forget`
 * has accepted the loss. None is ever overwritten. A `path` is that of NAME.json.
 */
#pragma once

#include "fabric-snmpd/store/run_dir.h"

struct aside_path {
    char text[sizeof(struct run_path) + 32];
};

struct aside_path memory_aside_path(const char *path, unsigned number, bool is_accepted);

/* The first number that no copy has. The first copy's is 1. */
unsigned memory_aside_next(const char *path);

/* The number of the last copy that has not been accepted; 0 if there is none. */
unsigned memory_aside_find_new(const char *path);

void memory_aside_accept(const char *path);
