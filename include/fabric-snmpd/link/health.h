/* A link's health: a pure function of its history, of what is expected of it, and of the time. */
#pragma once

#include "fabric-snmpd/link/link.h"

struct verdict {
    enum health health;
    char reason[MESSAGE_SIZE];
};

/* What the link's owner knows, and the link does not. A text is NULL where there is nothing to say. */
struct expectation {
    const struct thresholds *thresholds;
    uint32_t rate_mbps;      /* from --expect-rate, or 0 */
    uint32_t like_rate_mbps; /* that most ports of its like reach, or 0 */
    bool has_counters;       /* some Ethernet drivers offer no counters of the wire, which is no fault */
    bool may_be_down;        /* as a switch's port may, when its host is off; its link-downs are not judged */
    bool is_settling;        /* so it is not degraded yet */
    bool is_on_a_switch;     /* where a counter that was full all along is only named */
    unsigned dead_members;   /* of a bond */
    const char *dead_member; /* the first of them */

    const struct link_setup *far_setup; /* NULL unless it was read on the present link */
    const char *pcie_fault;
    const char *module_alarm; /* the words for the link's alarms */

    const char *name;   /* by which `forget` knows it */
    const char *wait;   /* why it may be too early to say that it is down or missing */
    const char *excuse; /* why it is no fault that it is not active, or cannot be read */
    const char *far_end;
    const char *remark; /* for the reason of a link that is well */

    /* Writes how to clear a full counter. */
    void (*advise_clearing)(const void *owner, enum port_counter counter, char *text, size_t size);
    const void *owner;
};

struct verdict health_judge(const struct link *link, const struct expectation *expected, int64_t now_ms);
