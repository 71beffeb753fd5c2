/* One supervised process, and its successors. */
#pragma once

#include "fabric-snmpd/mib/collectors.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/log.h"

struct role {
    const char *name;
    void (*run)(const struct settings *settings);
    int deadline_ms;                          /* for its first sign of life */
    const struct collector_traits *collector; /* NULL for the agent */
};

extern const struct role collector_roles[COLLECTOR_COUNT];

struct child {
    const struct role *role;
    struct heartbeat *heartbeat;
    pid_t pid; /* 0 while there is none */
    int64_t started_ms;
    int64_t killed_ms;
    bool runs_once; /* for a capture, and so shares this process's open files; false after child_init */
    bool is_idle;   /* it has ended because it had nothing to do */
    struct backoff backoff;
    struct fault fault, stuck;
};

void child_init(struct child *child, const struct role *role);

/* Starts the child if it is due, or kills it if it is overdue. Returns when to call again. */
int64_t child_tend(struct child *child, const struct settings *settings, int64_t now_ms);

/* Takes the news that some descendant has ended. It need not be this child. */
void child_reap(struct child *child, pid_t pid, int status, int64_t now_ms);

/* Signals the child, and kills the program that it is running. */
void child_signal(const struct child *child, int signal);
