/* Making records fit to hand to a stranger. No I/O. */
#pragma once

#include "aliases.h"
#include "records.h"

/* Wipes every key. Unless `aliases` is NULL, it also replaces host names, serials, GUIDs, addresses and
 * UUIDs. */
void disguise_records(struct records *records, struct aliases *aliases, const char *host_name);
