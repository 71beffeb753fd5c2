/* Tells whether a memory file is this machine's: by its cards, by DMI's UUID, and lastly by its machine-id.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <json.h>

struct machine {
    char id[64];
    bool has_uuid;      /* else the ID is its machine-id */
    json_object *cards; /* a list of their node GUIDs, as sysfs writes them; the caller frees it */
};

struct machine machine_read(void);

/* What a file has of the machine that wrote it. */
struct kinship {
    bool has_same_id;
    bool has_card, has_card_here;
};

/* Notes a GUID in the file. Anything but a text is passed over. */
void machine_compare_card(const struct machine *machine, json_object *guid, struct kinship *kinship);

bool machine_owns(const struct machine *machine, struct kinship kinship);

/* Whether a card that is yet to appear could change that answer. */
bool machine_awaits_a_card(const struct machine *machine, struct kinship kinship);
