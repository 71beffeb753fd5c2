/* One round of each of the node's collectors, with no daemon. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Each runs in a process of its own, under its usual deadline. `problems` names those that did not finish. It
 * ends early, and returns false, on SIGINT or SIGTERM. */
bool round_run(const struct settings *settings, char *problems, size_t size);
