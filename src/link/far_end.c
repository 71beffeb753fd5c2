#include "fabric-snmpd/link/far_end.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

static const struct state_field fields[] = {
    STATE_FIELD("far guid", struct far_end, guid),
    STATE_FIELD("far port guid", struct far_end, port_guid),
    STATE_FIELD("far kind", struct far_end, kind),
    STATE_FIELD("far port", struct far_end, port),
    STATE_FIELD("far description", struct far_end, description),
    {0},
};

void far_end_save(const struct far_end *far, struct state_writer *writer)
{
    state_put_fields(writer, fields, far);
}

void far_end_restore(struct far_end *far, struct state_record *record)
{
    state_get_fields(record, fields, far);
    far->kind = far->kind <= NODE_ROUTER ? far->kind : NODE_NONE;
}

static void write_number(char *text, unsigned number)
{
    for (unsigned power = number >= 100 ? 100 : number >= 10 ? 10 : 1; power; power /= 10)
        *text++ = (char)('0' + number / power % 10);
    *text = '\0';
}

struct port_name far_end_port_name(unsigned number)
{
    struct port_name name;
    write_number(stpcpy(name.text, SWITCH_PORT_PREFIX), number);
    return name;
}

bool far_end_is_factory_name(const char *description)
{
    return !fnmatch("* Technologies", description, 0);
}

struct node_name far_end_node_name(const struct guid_file *map, uint64_t guid, enum node_kind kind,
                                   const char *description)
{
    const struct guid_entry *entry = guid_file_find(map, guid);
    struct node_name name;
    TEXT_COPY(name.text, entry ? entry->name : description);
    /* A description must not pass for another switch's context. */
    if (!entry && kind == NODE_SWITCH &&
        (!*description || far_end_is_factory_name(description) ||
         context_name_parse(description, strlen(description), &(uint64_t){0})))
        TEXT_COPY(name.text, context_name_of(guid).text);
    if (!*name.text)
        TEXT_FORMAT(name.text, "0x%016" PRIx64, guid);
    return name;
}

/* rdma-ndd describes a host as its name and its device's. LibreNMS takes a port's name with no slash for an
 * index or for hex. */
void far_end_name(struct far_names *names, const struct far_end *far, const char *node_name,
                  enum technology technology)
{
    TEXT_COPY(names->node, node_name);
    memcpy(names->system, names->node, sizeof names->system);
    char *blank = strchr(names->system, ' ');
    if (technology == TECHNOLOGY_OMNI_PATH) {
        write_number(stpcpy(names->port, "port "), far->port);
    } else if (far->kind != NODE_SWITCH && blank && !strchr(blank + 1, ' ')) {
        *blank = '\0';
        write_number(stpcpy(stpcpy(names->port, blank + 1), "/"), far->port);
    } else {
        memcpy(names->port, far_end_port_name(far->port).text, sizeof(struct port_name));
    }
    stpcpy(stpcpy(stpcpy(names->both, names->system), " "), names->port);
}
