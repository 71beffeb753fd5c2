/* The rules for one end of a link. They go by its history, by what is expected of it, and by the time. */
#pragma once

#include "fabric-snmpd/link/link.h"

/* What the link's owner knows, and the link does not. A member is zero where there is nothing to say. */
struct expectation {
    const struct thresholds *thresholds;
    uint32_t rate_mbps;      /* from --expect-rate */
    uint32_t peer_rate_mbps; /* that most of its peers reach */
    bool has_counters;       /* some Ethernet drivers offer no counters of the wire, which is no fault */
    bool may_be_down;        /* as a switch's port may, when its host is off */
    bool
        is_on_a_switch; /* where a full counter is only a notice, and the owner says which link-downs count */
    unsigned dead_members;   /* of a bond */
    const char *dead_member; /* the first of them */

    const struct link_setup *far_setup; /* only if it was read on the present link */
    const char *module_alarm;           /* the words for the link's alarms */
    const struct verdict
        *others;           /* what the owner's rules find; all but notices count only on an active link */
    struct finding remark; /* for a link that is well */

    enum finding_kind wait;   /* why it may be too early to say that it is down or missing */
    enum finding_kind excuse; /* why it is no fault that it is not active, or cannot be read */

    cause_set excused; /* of states: no finding with one of these opens now, but one that is open stays */
    cause_set unread;  /* of states that have no present reading, so that their open findings go on */

    /* When another link of its node last went or came; NEVER_MS if its outage may have been the node's. */
    int64_t siblings_changed_ms;
};

/* Opens and ends the link's findings. The verdict has at least one that is no notice, and borrows the
 * expectation's texts. */
void health_judge(struct link *link, const struct expectation *expected, int64_t now_ms,
                  struct verdict *verdict);
