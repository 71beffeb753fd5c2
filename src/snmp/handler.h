/* The one handler that answers every request. */
#pragma once

#include "fabric-snmpd/query/tree.h"

struct served {
    struct oid_tree tree;
    struct view view;
    int64_t epoch_ms; /* when sysUpTime was 0 */
};

/* Call between session_init and session_start. A request begins a new moment in the view. */
void handler_install(struct served *served);
