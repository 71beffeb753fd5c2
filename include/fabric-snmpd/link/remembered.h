/* What both memory files keep of one end of a link: its record, and its far end. */
#pragma once

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/link/link.h"
#include "fabric-snmpd/store/memory_file.h"

/* Adds to a port's object. Each file has its own keys for `condition` and `was_active`. */
void remembered_put(json_object *json, const struct link_memory *memory, const struct far_end *far);

/* Both must be zero. False if the object is damaged. */
bool remembered_get(json_object *json, struct link_memory *memory, struct far_end *far);

/* Continues a hash over what remembered_put writes. */
uint64_t remembered_hash(uint64_t hash, const struct link_memory *memory, const struct far_end *far);
