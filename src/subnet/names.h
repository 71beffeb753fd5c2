/* What switches and their neighbours are called. */
#pragma once

#include "topology.h"

#include "fabric-snmpd/subnet/guid_file.h"

/* Gives each switch its index in fabSwitchTable. */
void names_index(struct topology *topology);

/* Gives each switch its name: that in the map, else a description that is unique, else its context. */
void names_assign(struct topology *topology, const struct guid_file *map);

struct far_names {
    char node[NODE_TEXT_SIZE];   /* "node1 mlx5_0" */
    char system[NODE_TEXT_SIZE]; /* "node1" */
    char port[PORT_NAME_SIZE];   /* "mlx5_0/1" */
    char both[NODE_TEXT_SIZE + PORT_NAME_SIZE];
    bool is_internal; /* SHARP's aggregation node, which is inside the switch */
};

/* False if the far end is not known. */
bool names_of_far_end(const struct topology *topology, const struct guid_file *map, const struct far_end *far,
                      struct far_names *names);

struct port_name {
    char text[sizeof "IB1/255"];
};

struct port_name names_of_port(unsigned number);

/* Its name if a shell would take that as it is, else its context. */
void names_for_a_shell(const struct ib_switch *sw, char *text, size_t size);
