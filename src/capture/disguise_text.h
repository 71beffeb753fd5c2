/* Replacing the identities in a text, by their shapes, so that a key that no firmware has printed yet is
 * covered. No I/O. */
#pragma once

#include "aliases.h"

/* Gives an alias to each serial that a JSON text has under such a key. */
void disguise_text_learn(struct aliases *aliases, const char *text, size_t size);

/* Replaces each MAC address, GUID, GID and UUID, in place. */
void disguise_text_addresses(struct aliases *aliases, char *text, size_t size);

/* The same for a text that has no counters, so that any 12 or 16 hex digits are an address. */
void disguise_text_all_addresses(struct aliases *aliases, char *text, size_t size);

/* Returns a copy, on the heap, in which each IP address, domain and word that has an alias is replaced,
 * unless it is a JSON key. `size` follows. */
char *disguise_text_words(struct aliases *aliases, const char *text, size_t *size);

/* What stands for a node's description. A factory's stays, and so does the device after a host's name. */
void disguise_text_description(struct aliases *aliases, const char *description, char *alias, size_t size);
