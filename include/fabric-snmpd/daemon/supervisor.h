/* The daemon's first process: starts the children, enforces their deadlines, restarts them, tells systemd. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Returns the exit status, after a signal to end or a failure to start. */
int supervisor_run(const struct settings *settings);
