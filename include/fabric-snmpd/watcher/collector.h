/* The subnet collector's work, for a command that finds no daemon to do it. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Makes one round in this process, with no sweep, if any switch is remembered. It must hold the run
 * directory. */
void subnet_collector_run_once(const struct settings *settings);
