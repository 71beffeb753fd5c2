/* The tables in OID order: SNMP's GET and GETNEXT over a view. */
#pragma once

#include "fabric-snmpd/query/view.h"
#include "fabric-snmpd/util/settings.h"

/* --opa-stat-root adds one of each. */
enum { TREE_MAX_BRANCHES = TABLE_COUNT + 1, TREE_MAX_ROOTS = COUNT_OF(((struct object_id[]){SUBTREES})) + 1 };

struct branch {
    struct object_id entry;
    const struct table *table;
};

struct oid_tree {
    struct branch branches[TREE_MAX_BRANCHES];
    size_t branch_count;
    struct object_id roots[TREE_MAX_ROOTS]; /* the subtrees that are wholly ours, so not IF-MIB's */
    size_t root_count;
};

/* False if settings->opa_stat_root overlaps something else that is served, or is too long. */
bool tree_init(struct oid_tree *tree, const struct settings *settings);

/* The tree of a switch's context. */
void tree_init_switch(struct oid_tree *tree, const struct settings *settings);

enum lookup { LOOKUP_FOUND, LOOKUP_NO_INSTANCE, LOOKUP_NO_OBJECT };

enum lookup tree_get(const struct oid_tree *tree, struct view *view, const struct object_id *name,
                     struct value *value);

/* Moves `name` to the first value after it, or at it if `inclusive`. False if there is none. */
bool tree_next(const struct oid_tree *tree, struct view *view, struct object_id *name, bool inclusive,
               struct value *value);

/* Makes `name` the OID of one cell. */
void tree_name_cell(struct object_id *name, const struct object_id *entry, size_t column,
                    const uint32_t *index, size_t index_length);
