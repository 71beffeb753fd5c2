/* The rules for one end of a link: a pure function of its history, of what is expected of it, and of the
 * time.
 */
#pragma once

#include "fabric-snmpd/link/link.h"

/* What the link's owner knows, and the link does not. A member is zero where there is nothing to say. */
struct expectation {
    const struct thresholds *thresholds;
    uint32_t rate_mbps;      /* from --expect-rate */
    uint32_t peer_rate_mbps; /* that most of its peers reach */
    bool has_counters;       /* some Ethernet drivers offer no counters of the wire, which is no fault */
    bool may_be_down;        /* as a switch's port may, when its host is off; its link-downs are not judged */
    bool is_settling;        /* so it is not degraded yet */
    bool is_on_a_switch;     /* where a counter that was full all along is only named */
    unsigned dead_members;   /* of a bond */
    const char *dead_member; /* the first of them */

    const struct link_setup *far_setup; /* only if it was read on the present link */
    const char *module_alarm;           /* the words for the link's alarms */
    struct finding pcie_fault;
    struct finding remark; /* for a link that is well */

    enum finding_kind wait;   /* why it may be too early to say that it is down or missing */
    enum finding_kind excuse; /* why it is no fault that it is not active, or cannot be read */
};

/* The verdict has at least one finding, and borrows the expectation's texts. */
void health_judge(const struct link *link, const struct expectation *expected, int64_t now_ms,
                  struct verdict *verdict);
