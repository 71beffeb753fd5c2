#include "names.h"

#include "fabric-snmpd/store/identity.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

void names_index(struct topology *topology)
{
    struct identity *identities = array_new(topology->count, sizeof *identities);
    for (size_t i = 0; i < topology->count; i++) {
        TEXT_COPY(identities[i].key, context_name_of(topology->switches[i]->guid).text);
        identities[i].index = topology->switches[i]->index;
    }
    identity_assign(identities, topology->count, sizeof *identities);
    for (size_t i = 0; i < topology->count; i++)
        topology->switches[i]->index = identities[i].index;
    free(identities);
}

struct candidate {
    struct ib_switch *sw;
    const char *name;
    bool is_mapped;
};

/* LibreNMS keeps a system's name in lower case. */
static int compare_names(const void *left, const void *right)
{
    return strcasecmp(((const struct candidate *)left)->name, ((const struct candidate *)right)->name);
}

void names_assign(struct topology *topology, const struct guid_file *map)
{
    size_t count = topology->count;
    struct candidate *candidates = array_new(count, sizeof *candidates);
    for (size_t i = 0; i < count; i++) {
        struct ib_switch *sw = topology->switches[i];
        const struct guid_entry *entry = guid_file_find(map, sw->guid);
        candidates[i] = (struct candidate){sw, entry ? entry->name : sw->description, entry};
    }
    qsort(candidates, count, sizeof *candidates, compare_names);
    for (size_t i = 0; i < count; i++) {
        const struct candidate *candidate = &candidates[i];
        bool is_shared = (i && !compare_names(candidate, candidate - 1)) ||
                         (i + 1 < count && !compare_names(candidate, candidate + 1));
        bool will_do = *candidate->name && !is_shared &&
                       !context_name_parse(candidate->name, strlen(candidate->name), &(uint64_t){0});
        TEXT_COPY(candidate->sw->name, candidate->is_mapped || will_do
                                           ? candidate->name
                                           : context_name_of(candidate->sw->guid).text);
    }
    free(candidates);
}

bool names_of_far_end(const struct topology *topology, const struct guid_file *map, const struct far_end *far,
                      struct far_names *names)
{
    if (!far->kind)
        return false;
    const struct ib_switch *sw = far->kind == NODE_SWITCH ? topology_find(topology, far->guid) : NULL;
    const struct guid_entry *entry = sw ? NULL : guid_file_find(map, far->guid);
    const char *name = sw ? sw->name : entry ? entry->name : far->description;
    far_end_name(names, name ?: "", far->kind, far->guid, far->port);
    return true;
}

void names_for_a_shell(const struct ib_switch *sw, char *text, size_t size)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    bool is_plain = *sw->name && *sw->name != '-' && !sw->name[strspn(sw->name, plain)];
    text_copy(text, size, is_plain ? sw->name : context_name_of(sw->guid).text);
}
