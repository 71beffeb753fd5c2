#include "neighbour.h"

#include <fnmatch.h>

void neighbour_give_up(struct neighbour *neighbour)
{
    neighbour->node = (struct neighbour_node){0};
    neighbour->setup = (struct link_setup){0};
    neighbour->is_due = false;
}

void neighbour_name(const struct neighbour_node *node, enum technology technology,
                    const struct guid_file *map, struct far_names *names)
{
    if (!node->kind)
        return;
    const struct guid_entry *entry = guid_file_find(map, node->guid);
    const char *name = entry ? entry->name : node->description;
    if (technology == TECHNOLOGY_OMNI_PATH) {
        far_end_name_omni_path(names, name, node->guid, node->port);
        return;
    }
    /* Unmanaged switches all come with their maker's name. A watching node calls them by their contexts too.
     */
    struct context_name context = context_name_of(node->guid);
    bool is_nameless = !entry && node->kind == NODE_SWITCH && (!*name || !fnmatch("* Technologies", name, 0));
    far_end_name(names, is_nameless ? context.text : name, node->kind, node->guid, node->port);
}
