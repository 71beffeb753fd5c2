/* The events between what was last logged of a subject and its verdict now. */
#pragma once

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/link/reason.h"
#include "fabric-snmpd/store/event_log.h"
#include "fabric-snmpd/util/clock.h"

#define ALL_NOTICES (~(cause_set)0 << FIRST_NOTICE)

struct change_review {
    struct event_log *log;
    const struct verdict *verdict;
    const struct subject *subject;
    cause_set unread;   /* notices that cannot be known to have ended */
    bool logs_unused;   /* a change between ok and unused is an event, unless the subject is new */
    bool names_far_end; /* in the text, since the event's subject does not */

    /* Gives an event its time, its subject and its nodes. It is called only if there is an event. */
    void (*describe)(struct event *event, void *context);
    void *context;
};

/* Logs a change of its health or its causes, and each notice that has begun or ended. Returns what is then
 * the last that was logged. A subject that is still starting has no events. */
struct logged changes_log(const struct change_review *review, struct logged last);

static inline cause_set logged_causes(struct logged logged)
{
    return (cause_set)logged.causes[1] << 64 | logged.causes[0];
}

/* An event's time, for one since the boot. */
static inline uint32_t changes_time(struct moment moment, int64_t time_ms)
{
    return (uint32_t)((moment.boot_unix_ms + time_ms) / SECOND_MS);
}

/* A far end that has this name. */
struct event_node changes_far_node(const struct far_end *far, const char *name);
