/* The watcher's real sweeps and verdicts on the model, at default settings, with the time between them
 * skipped. */
#pragma once

#include "fabric.h"

#include "fabric-snmpd/store/event_log.h"
#include "fabric-snmpd/subnet/memory.h"
#include "fabric-snmpd/subnet/notifications.h"
#include "fabric-snmpd/subnet/roots.h"
#include "fabric-snmpd/watcher/entrances.h"

#include <stdlib.h>

/* For a test of what only InfiniBand has. */
#define INFINIBAND_TEST(name) TEST_IF(!getenv("MODEL_OMNI_PATH"), name)

struct watching {
    struct settings settings;
    struct topology topology;
    struct entrances entrances;
    struct notifications notifications;
    struct plan_check plan;
    struct roots roots;
    struct topology_memory memory;
    struct event_log events; /* it has a file only with a memory */
    bool has_memory;
    int64_t tick_ms, duration_ms; /* of the last sweep */
};

extern struct watching watching;

/* Starts with nothing known. */
void watching_reset(void);

/* Has it keep a memory from now on, as the next two need. */
void watching_keep_memory(void);

/* Starts afresh from its saved state and its memory. */
void watching_restart(void);

/* Starts afresh from its memory alone, 30 s after the boot of its host. */
void watching_reboot(void);

/* Gives it a plan with this text, or another in place of the last. */
void watching_plan(const char *text);

/* As `forget`. */
void watching_forget(const char *glob);

/* Runs the next sweep, and judges what it has read. */
void watching_sweep(void);

/* NULL if the watcher does not know it. */
struct fabric_switch *watching_switch(const struct model_node *node);
struct switch_port *watching_port(const struct model_port *port);

/* The worse of a link's ends. */
enum health watching_health(const struct model_port *port);

struct finding watching_judge_subnet(void);
struct finding watching_notice_of(const struct model_node *sw);

/* Of a switch's port. The result holds until the next call. */
const struct port_verdict *watching_explain(const struct model_port *port);
