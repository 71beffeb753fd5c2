/* The rules about a link's events: which findings they open, and when a repair ends those. */
#pragma once

#include "fabric-snmpd/link/expectation.h"

/* Brings the link's open findings up to date with its recent events and its full counters. */
void event_rules_review(struct link *link, const struct expectation *expected, int64_t now_ms);

/* Adds a finding for each that is open. */
void event_rules_add(const struct link *link, const struct expectation *expected, int64_t now_ms,
                     struct verdict *verdict);

/* The first full counter that a rule which is on cannot do without; else PORT_NO_COUNTER. */
enum port_counter event_rules_find_blind(const struct link *link, const struct expectation *expected);

/* The first error counter that is full; else PORT_NO_COUNTER. */
enum port_counter event_rules_find_full(const struct link *link);
