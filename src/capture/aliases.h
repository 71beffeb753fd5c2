/* What stands for each identity in a capture. The same one always gets the same alias, which is only a count.
 * No I/O. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <json.h>

enum { MAC_BYTES = 6, GUID_BYTES = 8, GID_BYTES = 16, UUID_BYTES = 16, ALIAS_SIZE = 24 };

/* All zeros is none yet. */
struct aliases {
    json_object *numbers; /* for each kind, an object of each identity's number */
    json_object *words;   /* each serial and name in lower case, with its alias */
};

void aliases_free(struct aliases *aliases);

/* The identity's count among those of its kind, from 1. */
uint32_t aliases_number(struct aliases *aliases, const char *kind, const char *identity);

/* The first half of a GID. The default one, fe80::, stays, and so do zeros. */
void aliases_replace_subnet_prefix(struct aliases *aliases, uint8_t bytes[GUID_BYTES]);

/* A MAC address or a GUID keeps its maker's prefix, and one that was made from another still is. So does the
 * GUID in a GID. Zeros stay. */
void aliases_replace_address(struct aliases *aliases, uint8_t *bytes, size_t size);

void aliases_replace_uuid(struct aliases *aliases, uint8_t bytes[UUID_BYTES]);

/* Such as "SN3" for a `kind` of "SN". Letter case makes no other word. It lasts as long as the aliases. */
const char *aliases_word(struct aliases *aliases, const char *kind, const char *given);

/* Replaces the serial in a field of fixed width, unless that is blank. */
void aliases_replace_serial(struct aliases *aliases, uint8_t *field, size_t width);
