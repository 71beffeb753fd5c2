#include "fabric-snmpd/subnet/names.h"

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
    struct fabric_switch *sw;
    struct node_name name;
};

/* LibreNMS keeps a system's name in lower case. */
static int compare_names(const void *left, const void *right)
{
    return strcasecmp(((const struct candidate *)left)->name.text,
                      ((const struct candidate *)right)->name.text);
}

void names_assign(struct topology *topology, const struct guid_file *map)
{
    size_t count = 0;
    struct candidate *candidates = array_new(topology->count, sizeof *candidates);
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        candidates[count] =
            (struct candidate){sw, far_end_node_name(map, sw->guid, NODE_SWITCH, sw->description)};
        /* A dead switch keeps its name, and does not cost its replacement the same. */
        count +=
            !sw->is_forgotten && (sw->presence != DEAD || strcmp(sw->name, candidates[count].name.text) != 0);
    }
    qsort(candidates, count, sizeof *candidates, compare_names);
    for (size_t i = 0; i < count; i++) {
        const struct candidate *candidate = &candidates[i];
        struct fabric_switch *sw = candidate->sw;
        bool is_shared = (i && !compare_names(candidate, candidate - 1)) ||
                         (i + 1 < count && !compare_names(candidate, candidate + 1));
        TEXT_COPY(sw->name, is_shared && !guid_file_find(map, sw->guid) ? context_name_of(sw->guid).text
                                                                        : candidate->name.text);
    }
    free(candidates);
}

bool names_of_far_end(const struct topology *topology, const struct guid_file *map,
                      const struct switch_port *port, struct far_names *names)
{
    const struct far_end *far = &port->far;
    if (!far->kind)
        return false;
    const struct fabric_switch *sw = port->far_port             ? port->far_port->sw
                                     : far->kind == NODE_SWITCH ? topology_find(topology, far->guid)
                                                                : NULL;
    far_end_name(names, far,
                 sw ? sw->name : far_end_node_name(map, far->guid, far->kind, far->description).text,
                 sw ? switch_panel(sw) : PANEL_UNKNOWN);
    return true;
}

void names_for_a_shell(const struct fabric_switch *sw, char *text, size_t size)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    bool is_plain = *sw->name && *sw->name != '-' && !sw->name[strspn(sw->name, plain)];
    text_copy(text, size, is_plain ? sw->name : context_name_of(sw->guid).text);
}

struct node_name names_of_port_guid(const struct topology *topology, const struct guid_file *map,
                                    uint64_t guid)
{
    struct node_name name = {""};
    for (size_t i = 0; i < topology->count && guid; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        if (sw->port_guid == guid) {
            TEXT_COPY(name.text, sw->name);
            return name;
        }
        FOR_EACH_PORT (port, sw)
            if (port->host && port->far.port_guid == guid)
                return far_end_node_name(map, port->far.guid, NODE_HOST, port->far.description);
    }
    return guid ? far_end_node_name(map, guid, NODE_HOST, "") : name;
}
