/* What switches and their neighbours are called. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"
#include "fabric-snmpd/util/guid_file.h"

/* Gives each switch its index in fabSwitchTable. */
void names_index(struct topology *topology);

/* Gives each switch its name: that in the map; else its own, if no other switch has that; else its context.
 */
void names_assign(struct topology *topology, const struct guid_file *map);

/* False if the port's far end is not known. */
bool names_of_far_end(const struct topology *topology, const struct guid_file *map,
                      const struct switch_port *port, struct far_names *names);

/* Its name if a shell would take that as it is, else its context. */
void names_for_a_shell(const struct fabric_switch *sw, char *text, size_t size);

/* Of the switch or the host that has a port with this GUID; else the GUID. "" for 0. */
struct node_name names_of_port_guid(const struct topology *topology, const struct guid_file *map,
                                    uint64_t guid);
