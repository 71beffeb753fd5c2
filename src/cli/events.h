/* `events`: what has happened, from the history in the state directory. It needs no daemon. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Returns the exit status: 0 if the history could be read, 1 if not, and 2 for a word that is wrong. */
int events_run(const struct settings *settings, char *const *words, size_t count);
