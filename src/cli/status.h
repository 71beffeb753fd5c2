/* `fabric-snmpd status`: the node's ports and collectors, from the snapshots and without snmpd. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Returns the exit status of a Nagios check. */
int status_run(const struct settings *settings, char *const *words, size_t count);
