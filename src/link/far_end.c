#include "fabric-snmpd/link/far_end.h"

#include "fabric-snmpd/mib/if_mib.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

static const struct state_field fields[] = {
    STATE_FIELD("far guid", struct far_end, guid),
    STATE_FIELD("far port guid", struct far_end, port_guid),
    STATE_FIELD("far kind", struct far_end, kind),
    STATE_FIELD("far port", struct far_end, port),
    STATE_FIELD("far description", struct far_end, description),
    STATE_FIELD("far port count", struct far_end, port_count),
    STATE_FIELD("far device", struct far_end, device_id),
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

bool far_end_is_factory_name(enum node_kind kind, const char *description)
{
    static const char *const of_hosts[] = {"localhost", "(none)", "QLogic", "Intel", "Mellanox"};
    if (kind == NODE_SWITCH)
        return !*description || !fnmatch("* Technologies", description, 0);
    size_t length = strcspn(description, " .");
    return !length || text_is_one_of(description, length, of_hosts, COUNT_OF(of_hosts)) ||
           strstr(description, " Technologies") || text_starts_with(description, "HCA-");
}

void far_end_take_description(char known[NODE_TEXT_SIZE], enum node_kind kind, const char *description)
{
    if (!far_end_is_factory_name(kind, description) || far_end_is_factory_name(kind, known))
        text_copy(known, NODE_TEXT_SIZE, description);
}

/* A managed switch says "MF0;NAME:MODEL/U1", and a director's chip "MF0;NAME:MODEL/L01/U1". */
static void shorten(struct node_name *name)
{
    if (fnmatch("MF[0-9];?*:*", name->text, 0))
        return;
    char *start = name->text + strlen("MF0;"), *colon = strrchr(start, ':');
    const char *chip = strchrnul(colon, '/');
    size_t chip_length = strlen(chip) - (fnmatch("*/U1", chip, 0) ? 0 : strlen("/U1"));
    ((char *)memmove(colon, chip, chip_length))[chip_length] = '\0';
    memmove(name->text, start, strlen(start) + 1);
}

struct node_name far_end_node_name(const struct guid_file *map, uint64_t guid, enum node_kind kind,
                                   const char *description)
{
    const struct guid_entry *entry = guid_file_find(map, guid);
    struct node_name name;
    TEXT_COPY(name.text, entry ? entry->name : far_end_is_factory_name(kind, description) ? "" : description);
    if (!entry && kind == NODE_SWITCH) {
        shorten(&name);
        /* A description must not pass for another switch's context. */
        if (!*name.text || context_name_parse(name.text, strlen(name.text), &(uint64_t){0}))
            TEXT_COPY(name.text, context_name_of(guid).text);
    }
    if (!*name.text)
        TEXT_FORMAT(name.text, "0x%016" PRIx64, guid);
    return name;
}

/* rdma-ndd describes a host as its name and its device's. LibreNMS takes a port's name with no slash for an
 * index or for hex. */
void far_end_name(struct far_names *names, const struct far_end *far, const char *node_name, enum panel panel)
{
    TEXT_COPY(names->node, node_name);
    memcpy(names->system, names->node, sizeof names->system);
    const struct port_name interface = panel_interface_name(far->port);
    char *blank = strchr(names->system, ' ');
    bool has_device = far->kind != NODE_SWITCH && blank && !strchr(blank + 1, ' ');
    if (has_device) {
        *blank = '\0';
        stpcpy(stpcpy(names->port, blank + 1), strchr(interface.text, '/'));
    } else {
        memcpy(names->port, interface.text, sizeof interface);
    }
    stpcpy(stpcpy(stpcpy(names->both, names->system), " "),
           has_device ? names->port : panel_port_name(panel, far->port).text);
}

/* Part of a port's name would be another port's, so it is the system's name that is cut: its domain first. */
void far_end_name_by_texts(struct far_names *names, const char *system, const char *port)
{
    enum { SHORTEST_CUT = 12 };
    TEXT_COPY(names->node, system);
    TEXT_COPY(names->system, system);
    TEXT_COPY(names->port, port);
    int room = IF_ALIAS_SIZE - (int)(strlen(" port ") + strlen(names->port));
    int length = (int)strlen(names->system), before_domain = (int)strcspn(names->system, ".");
    if (length > room && !isdigit((unsigned char)*system))
        length = before_domain;
    if (length <= room)
        TEXT_FORMAT(names->both, "%.*s port %s", length, names->system, names->port);
    else if (room >= SHORTEST_CUT)
        TEXT_FORMAT(names->both, "%.*s... port %s", room - (int)strlen("..."), names->system, names->port);
    else
        TEXT_COPY(names->both, system);
}
