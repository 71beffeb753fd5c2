/* A link's health: a pure function of its history, of what is expected of it, and of the time. */
#pragma once

#include "fabric-snmpd/link/link.h"

struct verdict {
    enum health health;
    char reason[MESSAGE_SIZE];
};

/* What the link's owner knows, and the link does not. */
struct expectation {
    uint32_t rate_mbps; /* from --expect-rate, or 0 */
    bool has_counters;  /* some Ethernet drivers offer no counters of the wire, which is no fault */

    /* Writes how to clear a full counter. */
    void (*advise_clearing)(const void *owner, enum port_counter counter, char *text, size_t size);
    const void *owner;
};

struct verdict health_judge(const struct link *link, const struct expectation *expected, int64_t now_ms);
