/* Replacing the identities in what the daemon has said and remembered. With no `aliases`, they stay. No I/O.
 */
#pragma once

#include "aliases.h"

/* These return a new JSON string. */

/* A name, an error or a part of a reason, which names no far end. */
json_object *disguise_daemon_text(struct aliases *aliases, const char *text);

/* Such as "leaf1 port 7 (cage 4/1)" or "gpu17 mlx5_0/1". */
json_object *disguise_daemon_far_end(struct aliases *aliases, const char *far_end);

/* A reason or an event. All that follows ", to " is taken for a far end, and so are both parts of "leads to
 * A, was B". */
json_object *disguise_daemon_statement(struct aliases *aliases, const char *text);

/* Returns a copy of ports.json that never has the machine's ID. With `aliases`, a text whose key is not known
 * here is left out too. */
json_object *disguise_daemon_memory(struct aliases *aliases, json_object *memory);
