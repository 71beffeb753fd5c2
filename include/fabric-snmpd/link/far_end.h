/* What the other end of a link is called. */
#pragma once

#include "fabric-snmpd/mib/subnet_mib.h"

/* The names of the kinds of node in the memory, which is a stored format. */
extern const char *const node_kind_names[NODE_ROUTER + 1];

struct port_name {
    char text[sizeof "IB1/255"];
};

/* Of a switch's port. */
struct port_name far_end_port_name(unsigned number);

struct far_names {
    char node[NODE_TEXT_SIZE];   /* "node1 mlx5_0" */
    char system[NODE_TEXT_SIZE]; /* "node1" */
    char port[PORT_NAME_SIZE];   /* "mlx5_0/1" */
    char both[NODE_TEXT_SIZE + PORT_NAME_SIZE];
};

/* Of an InfiniBand node. One whose name is "" is called by its GUID. */
void far_end_name(struct far_names *names, const char *name, enum node_kind kind, uint64_t guid,
                  unsigned port);

/* The same on Omni-Path. */
void far_end_name_omni_path(struct far_names *names, const char *name, uint64_t guid, unsigned port);
