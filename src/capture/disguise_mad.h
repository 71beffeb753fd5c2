/* Where keys and identities lie in the replies to our MADs. No I/O. */
#pragma once

#include "aliases.h"
#include "records.h"

/* Wipes the keys, and all of a reply whose layout is not known here. With no `aliases`, identities stay. A
 * module's serial is left to the caller. */
void disguise_mad(struct record *record, struct aliases *aliases);

struct module_bytes {
    unsigned page, offset;
    uint8_t *bytes;
    size_t size; /* 0 for none */
};

/* The part of a module's memory that the reply holds. */
struct module_bytes disguise_mad_find_module(const struct record *record);
