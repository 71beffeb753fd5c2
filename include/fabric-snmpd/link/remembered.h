/* What both memory files keep of one end of a link: its record, its far end, and its open findings. */
#pragma once

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/link/link.h"
#include "fabric-snmpd/store/memory_file.h"

/* Each file has its own keys for `memory.condition` and `memory.was_active`. */
struct remembered_link {
    struct link_memory memory;
    struct far_end far;
    struct lasting_findings findings;
};

void remembered_take(struct remembered_link *remembered, const struct link *link, const struct far_end *far);

/* Adds to a port's object. `boot_unix_ms` is as clock_boot_unix_ms gives it. */
void remembered_put(json_object *json, const struct remembered_link *remembered, int64_t boot_unix_ms);

/* False if the object is damaged; what is sound of it is still taken. A finding that is damaged, or of a
 * later release, costs only itself. */
bool remembered_get(json_object *json, struct remembered_link *remembered, struct moment moment);

/* Continues a hash over what is worth a write when it changes. That leaves out a notice of discards. */
uint64_t remembered_hash(uint64_t hash, const struct remembered_link *remembered);
