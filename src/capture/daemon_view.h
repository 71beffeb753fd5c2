/* The capture's "daemon": what one round cannot show. docs/capture.md gives the format. */
#pragma once

#include "aliases.h"

#include "fabric-snmpd/util/settings.h"

/* Reads the running daemon's verdicts, and the memory and recent events of this node's ports, which need no
 * daemon. What cannot be read is named in "problems". With no `aliases`, identities stay. */
json_object *daemon_view_read(const struct settings *settings, struct aliases *aliases);
