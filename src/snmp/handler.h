/* The one handler that answers every request. */
#pragma once

#include "fabric-snmpd/query/tree.h"

struct served {
    struct oid_tree tree, switch_tree;
    struct view view;
    int64_t epoch_ms; /* when sysUpTime was 0 */
};

/* Call between session_init and session_start. A request begins a new moment in the view. */
void handler_install(struct served *served);

/* Has the library pass on requests in this context too. It is called once for each. */
void handler_add_context(struct served *served, const char *context);
