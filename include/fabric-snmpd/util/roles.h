/* The long-lived children of the supervisor. Each runs until it is killed, unless it says otherwise. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* How long each may go without a sign of life. A stalled agent blocks snmpd, so it gets the least. */
enum { AGENT_DEADLINE_MS = 3000, SWEEP_DEADLINE_MS = 10000 };

void agent_run(const struct settings *settings);
void ports_collector_run(const struct settings *settings);

/* These two return, having published empty tables, when nicctl is not installed. */
void nic_collector_run(const struct settings *settings);
void qp_collector_run(const struct settings *settings);
