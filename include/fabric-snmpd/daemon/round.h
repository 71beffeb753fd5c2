/* One round of each of the node's collectors, with no daemon. */
#pragma once

#include "fabric-snmpd/util/settings.h"

#include <signal.h>

/*
 * Each runs in a process of its own, under its usual deadline, and shares this one's open files. Nothing is
 * written to the run or the state directory, or to any other file with a name. `problems` names the
 * collectors that did not finish. Returns 0 or a negative errno, which is -EINTR if one of `signals` came.
 * The caller has blocked those.
 */
int round_run(const struct settings *settings, const sigset_t *signals, char *problems, size_t size);
