/* A port's far end as it is served, whether a MAD or LLDP has told of it. */
#pragma once

#include "port.h"

/* Brings `port->far` up to date. */
void port_far_end_review(struct port *port, const struct guid_file *map, const struct settings *settings);

/* Whether it is known. A new link may be to somewhere else, until its far end has been asked or heard. */
bool port_far_end_is_sure(const struct port *port);
