/* The rows of a collector's notices. */
#pragma once

#include "fabric-snmpd/link/reason.h"
#include "fabric-snmpd/mib/tables.h"

/* What a notice is about. All of it is zero for the node, and the last two are for a switch. */
struct notice_place {
    const char *port;
    const char *switch_name;
    uint64_t switch_guid;
    uint8_t number; /* of the switch's port */
};

/* Adds a row for each notice of the verdict, while there is room. */
void notice_rows_add(struct snapshot *snapshot, const struct verdict *verdict, const struct subject *subject,
                     struct notice_place place, int64_t expires_ms);
