/* `fabric-snmpd capture FILE`. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Returns the exit status. */
int capture_run(const struct settings *settings, char *const *words, size_t count);
