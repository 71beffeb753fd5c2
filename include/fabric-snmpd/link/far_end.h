/* The other end of a link, and what it is called. */
#pragma once

#include "fabric-snmpd/mib/subnet_mib.h"
#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/guid_file.h"

/* It is kept while the link is down, which is when it is wanted. All zeros is not known. */
struct far_end {
    uint64_t guid, port_guid;
    uint8_t kind; /* an enum node_kind */
    uint8_t port;
    char description[NODE_TEXT_SIZE]; /* "" if it has not been read */
};

/* Adds to the record that is being written. */
void far_end_save(const struct far_end *far, struct state_writer *writer);
void far_end_restore(struct far_end *far, struct state_record *record);

struct port_name {
    char text[sizeof SWITCH_PORT_PREFIX "255"];
};

/* Of a switch's port. */
struct port_name far_end_port_name(unsigned number);

/* Whether a switch's description is the one that all unmanaged switches of its model come with. */
bool far_end_is_factory_name(const char *description);

struct node_name {
    char text[NODE_TEXT_SIZE];
};

/* The name in the map, else the description. A switch that has no name of its own is called by its context,
 * and any other node by its GUID. */
struct node_name far_end_node_name(const struct guid_file *map, uint64_t guid, enum node_kind kind,
                                   const char *description);

struct far_names {
    char node[NODE_TEXT_SIZE];   /* "node1 mlx5_0" */
    char system[NODE_TEXT_SIZE]; /* "node1" */
    char port[PORT_NAME_SIZE];   /* "mlx5_0/1" */
    char both[NODE_TEXT_SIZE + PORT_NAME_SIZE];
};

/* Of a far end that is known, whose node has that name. */
void far_end_name(struct far_names *names, const struct far_end *far, const char *node_name,
                  enum technology technology);
