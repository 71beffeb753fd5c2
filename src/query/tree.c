#include "fabric-snmpd/query/tree.h"

#include <stdlib.h>
#include <string.h>

static int compare_branches(const void *left, const void *right)
{
    const struct branch *a = left, *b = right;
    return oid_compare(a->entry.arcs, a->entry.length, b->entry.arcs, b->entry.length);
}

static bool overlap(const struct object_id *a, const struct object_id *b)
{
    return oid_is_under(a, b) || oid_is_under(b, a);
}

static bool add_second_opa_root(struct oid_tree *tree, const struct object_id *root)
{
    static const struct object_id first = OBJECT_ID(OPA_STAT_MIB);
    if (!root->length || !oid_compare(root->arcs, root->length, first.arcs, first.length))
        return true;
    size_t tail_length = opa_port_stat_table.entry.length - first.length;
    if (root->length + tail_length + 1 + TABLE_MAX_INDEX > OID_MAX_LENGTH || overlap(root, &if_table.entry) ||
        overlap(root, &if_x_table.entry))
        return false;
    for (size_t i = 0; i < tree->root_count; i++)
        if (overlap(root, &tree->roots[i]))
            return false;

    tree->roots[tree->root_count++] = *root;
    struct branch *branch = &tree->branches[tree->branch_count++];
    *branch = (struct branch){*root, &opa_port_stat_table};
    for (size_t i = 0; i < tail_length; i++)
        branch->entry.arcs[branch->entry.length++] = opa_port_stat_table.entry.arcs[first.length + i];
    return true;
}

static bool finish(struct oid_tree *tree, const struct settings *settings)
{
    bool is_valid = add_second_opa_root(tree, &settings->opa_stat_root);
    qsort(tree->branches, tree->branch_count, sizeof *tree->branches, compare_branches);
    return is_valid;
}

bool tree_init(struct oid_tree *tree, const struct settings *settings)
{
    *tree = (struct oid_tree){.roots = {SUBTREES}, .root_count = TREE_MAX_ROOTS - 1};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (all_tables[i]->writer != WRITER_SWITCH)
            tree->branches[tree->branch_count++] = (struct branch){all_tables[i]->entry, all_tables[i]};
    return finish(tree, settings);
}

void tree_init_switch(struct oid_tree *tree, const struct settings *settings)
{
    const struct schema *schema = tables_schema(WRITER_SWITCH);
    *tree = (struct oid_tree){.branch_count = schema->table_count};
    for (size_t i = 0; i < schema->table_count; i++)
        tree->branches[i] = (struct branch){schema->tables[i]->entry, schema->tables[i]};
    finish(tree, settings);
}

/* A group of scalars may have tables below its OID, after its last column. */
static bool ends_before(const struct branch *branch, const struct object_id *name)
{
    const struct object_id *entry = &branch->entry;
    int order = oid_compare(entry->arcs, entry->length, name->arcs, MIN(name->length, entry->length));
    return order < 0 || (order == 0 && name->length > entry->length &&
                         name->arcs[entry->length] >= branch->table->column_count);
}

/* The first branch that holds `name` or comes after it. */
static size_t first_branch(const struct oid_tree *tree, const struct object_id *name)
{
    size_t low = 0, high = tree->branch_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ends_before(&tree->branches[middle], name))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

enum lookup tree_get(const struct oid_tree *tree, struct view *view, const struct object_id *name,
                     struct value *value)
{
    size_t first = first_branch(tree, name);
    const struct branch *branch = &tree->branches[first];
    if (first == tree->branch_count || !oid_is_under(name, &branch->entry) ||
        name->length == branch->entry.length)
        return LOOKUP_NO_OBJECT;
    const uint32_t *suffix = name->arcs + branch->entry.length;
    if (suffix[0] >= branch->table->column_count || !branch->table->columns[suffix[0]].name)
        return LOOKUP_NO_OBJECT;
    struct rows *rows = view_rows(view, branch->table);
    size_t position;
    bool found = rows_find(rows, suffix + 1, name->length - branch->entry.length - 1, &position) &&
                 rows_read(rows, position, suffix[0], view->now_ms, value);
    return found ? LOOKUP_FOUND : LOOKUP_NO_INSTANCE;
}

void tree_name_cell(struct object_id *name, const struct object_id *entry, size_t column,
                    const uint32_t *index, size_t index_length)
{
    memcpy(name->arcs, entry->arcs, entry->length * sizeof(uint32_t));
    name->arcs[entry->length] = (uint32_t)column;
    memcpy(name->arcs + entry->length + 1, index, index_length * sizeof(uint32_t));
    name->length = entry->length + 1 + index_length;
}

bool tree_next(const struct oid_tree *tree, struct view *view, struct object_id *name, bool inclusive,
               struct value *value)
{
    for (size_t i = first_branch(tree, name); i < tree->branch_count; i++) {
        const struct branch *branch = &tree->branches[i];
        size_t suffix_length = oid_is_under(name, &branch->entry) ? name->length - branch->entry.length : 0;
        struct rows *rows = view_rows(view, branch->table);
        size_t position;
        if (rows_next(rows, name->arcs + branch->entry.length, suffix_length, inclusive, view->now_ms,
                      &position, value)) {
            tree_name_cell(name, &branch->entry, (size_t)(value->column - branch->table->columns),
                           rows_at(rows, position)->index, branch->table->index_length);
            return true;
        }
    }
    return false;
}
