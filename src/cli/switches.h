/* `fabric-snmpd switches`: the switches of the watched subnets. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Returns 0, or 3 if there is nothing to list. */
int switches_run(const struct settings *settings, char *const *words, size_t count);
