/* The other end of a link, and what it is called. */
#pragma once

#include "fabric-snmpd/mib/subnet_mib.h"
#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/guid_file.h"
#include "fabric-snmpd/util/panel.h"

/* It is kept while the link is down, which is when it is wanted. All zeros is not known. */
struct far_end {
    uint64_t guid, port_guid;
    uint8_t kind; /* an enum node_kind */
    uint8_t port;
    char description[NODE_TEXT_SIZE]; /* "" if it has not been read */

    /* Of a switch that is not watched, for the labels on its panel; else 0. */
    uint8_t port_count;
    uint16_t device_id;
};

/* Adds to the record that is being written. */
void far_end_save(const struct far_end *far, struct state_writer *writer);
void far_end_restore(struct far_end *far, struct state_record *record);

/* Whether it is one that a node has until it is named, and shares with others of its model. */
bool far_end_is_factory_name(enum node_kind kind, const char *description);

/* Takes a description that has just been read, unless that is the factory's and the node has had a name. */
void far_end_take_description(char known[NODE_TEXT_SIZE], enum node_kind kind, const char *description);

struct node_name {
    char text[NODE_TEXT_SIZE];
};

/* The name in the map, else the one in its description: "MF0;leaf1:MQM8700/U1" is leaf1. A switch that has no
 * name of its own is called by its context, and any other node by its GUID. */
struct node_name far_end_node_name(const struct guid_file *map, uint64_t guid, enum node_kind kind,
                                   const char *description);

struct far_names {
    char node[NODE_TEXT_SIZE];   /* "node1 mlx5_0" */
    char system[NODE_TEXT_SIZE]; /* "node1" */
    char port[PORT_NAME_SIZE];   /* "mlx5_0/1", or "IB1/50" */
    char both[END_NAME_SIZE];    /* "node1 mlx5_0/1", or "leaf1 port 50 (cage 25/2)" */
};

/* Of a far end that has told its name and its port's by LLDP. `both` is made to fit ifAlias. */
void far_end_name_by_texts(struct far_names *names, const char *system, const char *port);

/* Of a far end that is known, whose node has that name and that panel. */
void far_end_name(struct far_names *names, const struct far_end *far, const char *node_name,
                  enum panel panel);
