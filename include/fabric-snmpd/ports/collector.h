/* The ports collector's work, for a command that finds no daemon to do it. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Makes one round in this process, which must hold the run directory. */
void ports_collector_run_once(const struct settings *settings);
