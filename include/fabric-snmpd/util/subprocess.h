/* Starting processes that cannot outlive this one, and running a program under a deadline. */
#pragma once

#include "fabric-snmpd/util/log.h"

#include <sys/types.h>

/* fork(), but the child is killed when this process ends, and has no signal blocked. */
pid_t subprocess_fork(void);

/* Closes every descriptor but the standard three. */
void subprocess_close_inherited(void);

/* Describes a wait status: "exited with status 1", "was killed by signal 9 (Killed)". */
void subprocess_describe(int status, char *text, size_t size);

/* Takes the next piece of standard output. Returning false ends the run. */
typedef bool subprocess_sink(void *context, const char *bytes, size_t size);

enum subprocess_end {
    SUBPROCESS_EXITED,
    SUBPROCESS_TIMED_OUT,
    SUBPROCESS_REFUSED,     /* by the sink */
    SUBPROCESS_NOT_STARTED, /* `diagnostic` says why */
};

struct subprocess_result {
    enum subprocess_end end;
    int status;                         /* the wait status, after SUBPROCESS_EXITED */
    char diagnostic[16 * MESSAGE_SIZE]; /* the start of its standard error */
};

/*
 * Runs the program at the absolute path argv[0], with no shell, a fixed environment and no inherited
 * descriptors. Its whole process group is killed before this returns. While an earlier run has survived
 * SIGKILL, nothing is started.
 */
struct subprocess_result subprocess_run(const char *const argv[], int64_t timeout_ms, subprocess_sink *sink,
                                        void *context);
