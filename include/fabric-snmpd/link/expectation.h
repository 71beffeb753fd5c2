/* What the rules for a link are told about it. */
#pragma once

#include "fabric-snmpd/link/link.h"

/* What the link's owner knows, and the link does not. A member is zero where there is nothing to say. */
struct expectation {
    const struct thresholds *thresholds;
    uint32_t rate_mbps;      /* from --expect-rate */
    uint32_t peer_rate_mbps; /* that most of its peers reach */
    bool is_cabled_as_peers; /* it holds a cable, and so should be active as most of its peers are */
    bool has_counters;       /* some Ethernet drivers offer no counters of the wire, which is no fault */
    bool may_be_down;        /* as a switch's port may, when its host is off */
    bool is_on_a_switch;     /* a full counter is then a notice, and the owner says which link-downs count */
    unsigned dead_members;   /* of a bond */
    const char *dead_member; /* the first of them */

    const struct link_setup *far_setup; /* only if it was read on the present link */
    const char *module_alarm;           /* the words for the link's alarms */
    const struct verdict *others;       /* the owner's findings; only notices count on an inactive link */
    struct finding remark;              /* for a link that is well */

    enum finding_kind wait;   /* why it may be too early to say that it is down or missing */
    enum finding_kind excuse; /* why it is no fault that it is not active, or cannot be read */

    cause_set excused; /* of states: no finding with one of these opens now, but one that is open stays */
    cause_set unread;  /* of states that have no present reading, so that their open findings go on */

    /* When another link of its node last went or came; NEVER_MS if its outage may have been the node's. */
    int64_t siblings_changed_ms;
};
