/* The command `forget`. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* No globs means every port. Returns the exit status. */
int forget_run(const struct settings *settings, char *const *globs, size_t count);
