/* A port's rows, and what they take from beyond the port: the name map, and the modules collector's alarms.
 */
#pragma once

#include "port.h"

#include "fabric-snmpd/util/guid_file.h"

/* Gives its far end its names, and its link the alarms of its module. */
void port_rows_prepare(struct port *port, const struct guid_file *map, struct snapshot *modules,
                       const struct settings *settings, int64_t now_ms);

/* The caller gives all of `rows` but the link and the label. */
void port_rows_add(const struct port *port, struct link_rows rows);
