/* Keeps snmpd's registrations in step with what is served: our subtrees, and each port's IF-MIB cells. */
#pragma once

#include "fabric-snmpd/query/tree.h"
#include "fabric-snmpd/util/clock.h"

/* A subtree, or one port's cells in ifTable and ifXTable. */
struct claim {
    const struct object_id *root; /* NULL for a port */
    uint32_t if_index;
    size_t held;    /* how many of its OIDs snmpd has granted */
    bool is_unused; /* its port has gone */
    struct backoff backoff;
    int64_t next_check_ms;
    struct fault fault;
};

struct registry {
    unsigned connection;
    bool with_if_mib;
    int64_t answer_ms; /* the time that snmpd gets for each answer, before this process counts as stalled */
    struct claim *claims; /* the subtrees come first */
    size_t count, capacity;
};

void registry_init(struct registry *registry, const struct oid_tree *tree, bool with_if_mib,
                   int64_t answer_ms);

/* Registers what is new, and tries again what was refused. To give up a claim, it starts a new connection. */
void registry_update(struct registry *registry, struct view *view);

/* Why something is not registered, or NULL. */
const char *registry_error(const struct registry *registry);
