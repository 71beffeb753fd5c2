/*
 * The memory that a child shares with the supervisor. The child writes when it will next be heard from, and
 * is replaced if that time passes. The memory outlives the child, so its successor learns what it hung on.
 */
#pragma once

#include "fabric-snmpd/util/sysfs.h"

#include <stdatomic.h>
#include <sys/types.h>

enum { HEARTBEAT_MAX_HUNG = 256 };

struct heartbeat {
    _Atomic int64_t deadline_ms;
    atomic_bool has_worked;            /* it has finished a round of its work */
    _Atomic pid_t helper;              /* leader of the process group it is running, or 0 */
    char working_on[DEVICE_NAME_SIZE]; /* the device that it is reading, or "" */
    size_t hung_count;
    char hung[HEARTBEAT_MAX_HUNG][DEVICE_NAME_SIZE]; /* devices that its predecessors hung on */
};

/* This process's heartbeat. Outside a supervised child it is private memory. */
extern struct heartbeat *heartbeat;

/* Promises the supervisor another sign of life within this time. */
void heartbeat_promise(int64_t within_ms);

/* Ends a round of work: sleeps until `wake_ms`, with `allowance_ms` after that for the next sign of life. */
void heartbeat_rest(int64_t wake_ms, int64_t allowance_ms);

/* Names the device that the next calls could hang on; "" for none. */
void heartbeat_working_on(const char *device);

/* Stops sharing, for a forked helper. */
void heartbeat_detach(void);
