/*
 * Files that are only in memory, and go with the last process that holds them. `capture` keeps in them what
 * must never be found on a disk. A forked child shares them, and a program that is run does not.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Returns the descriptor of a new, empty file, or a negative errno. The label is only for /proc to show. */
int nameless_create(const char *label);

/*
 * As a run or state directory, this holds only the snapshots that nameless_add_snapshot has made. Each is
 * rewritten in place, so no process may read one while another writes it. All else that is written is lost.
 */
#define NAMELESS_FOLDER "/proc/self/fd"

/* Call it before the collector's process and its readers are forked. Returns 0 or a negative errno. The name
 * must last. */
int nameless_add_snapshot(const char *name);

/* The descriptor, which is also its name in that folder; or -1 if there is no such snapshot. */
int nameless_find_snapshot(const char *name);

/* Whether this is the path of a file in that folder. */
bool nameless_holds(const char *path);

/* Opens such a path for writing. Returns the descriptor or a negative errno. */
int nameless_open(const char *path);
