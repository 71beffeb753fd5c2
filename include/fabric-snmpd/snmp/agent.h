/* The agent process: serves requests, and once a second looks after registrations and notifications. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* How long it may go without a sign of life. A stalled agent blocks snmpd, so this is short. */
enum { AGENT_DEADLINE_MS = 3000 };

/* Loads net-snmp, which ends the process if it fails. An agent that is forked later then starts at once. */
void agent_prepare(void);

/* Runs until it is killed. */
void agent_run(const struct settings *settings);
