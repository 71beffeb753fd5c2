#include "fabric-snmpd/link/far_end.h"

#include <string.h>

const char *const node_kind_names[NODE_ROUTER + 1] = {
    [NODE_HOST] = "host", [NODE_SWITCH] = "switch", [NODE_ROUTER] = "router"};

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

static void name_node(struct far_names *names, const char *name, uint64_t guid)
{
    if (*name)
        TEXT_COPY(names->node, name);
    else
        TEXT_FORMAT(names->node, "0x%s", context_name_of(guid).text + strlen("sw-"));
    memcpy(names->system, names->node, sizeof names->system);
}

static void join(struct far_names *names)
{
    stpcpy(stpcpy(stpcpy(names->both, names->system), " "), names->port);
}

/* rdma-ndd describes a host as its name and its device's. LibreNMS takes a port's name with no slash for an
 * index or for hex. */
void far_end_name(struct far_names *names, const char *name, enum node_kind kind, uint64_t guid,
                  unsigned port)
{
    name_node(names, name, guid);
    char *blank = strchr(names->system, ' ');
    if (kind != NODE_SWITCH && blank && !strchr(blank + 1, ' ')) {
        *blank = '\0';
        write_number(stpcpy(stpcpy(names->port, blank + 1), "/"), port);
    } else {
        memcpy(names->port, far_end_port_name(port).text, sizeof(struct port_name));
    }
    join(names);
}

void far_end_name_omni_path(struct far_names *names, const char *name, uint64_t guid, unsigned port)
{
    name_node(names, name, guid);
    write_number(stpcpy(names->port, "port "), port);
    join(names);
}
