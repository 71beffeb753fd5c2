/* `fabric-snmpd links`: which link is it? */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* The words are names, globs or GUIDs to filter by. Returns a Nagios exit status. */
int links_run(const struct settings *settings, char *const *words, size_t count);
