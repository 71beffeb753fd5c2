/* --names: the names that a command takes, for the shell's completion. */
#pragma once

#include "fabric-snmpd/util/settings.h"

enum name_kinds { NAMES_OF_PORTS = 1, NAMES_OF_SWITCHES = 2, NAMES_OF_HOSTS = 4, NAMES_OF_ALL = 7 };

/*
 * Prints those that start with `prefix` in any letter case, one to a line. A switch's ports are listed only
 * once the prefix has reached their slash. Returns the exit status.
 */
int completion_print_names(const struct settings *settings, unsigned kinds, const char *prefix);
