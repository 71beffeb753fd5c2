/* What stands for each identity in a capture. The same one always gets the same alias, which is only a count.
 * No I/O. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <json.h>

enum { MAC_BYTES = 6, GUID_BYTES = 8, GID_BYTES = 16, UUID_BYTES = 16, ALIAS_SIZE = 24 };

/* All zeros is none yet. */
struct aliases {
    json_object *numbers; /* for each kind, an object of each identity's number */
    json_object *words;   /* each serial and name, with its alias */
};

void aliases_free(struct aliases *aliases);

/* A MAC address, a GUID or a GID keeps its maker's prefix, and one that was made from another still is. Zeros
 * stay. */
void aliases_replace_address(struct aliases *aliases, uint8_t *bytes, size_t size);

void aliases_replace_uuid(struct aliases *aliases, uint8_t bytes[UUID_BYTES]);

/* Such as "SN3" for a `kind` of "SN". It lasts as long as the aliases. */
const char *aliases_word(struct aliases *aliases, const char *kind, const char *word);

/* Replaces the serial in a field of fixed width, unless that is blank. */
void aliases_replace_serial(struct aliases *aliases, uint8_t *field, size_t width);
