/* Listens for LLDP on the node's Ethernet ports, and gives each port its frames. */
#pragma once

#include "port_list.h"

/* Call it in each sweep, after the links have been read. `fault` is the caller's, and starts as zeros. */
void lldp_source_read(struct port_list *list, const struct settings *settings, struct fault *fault,
                      int64_t now_ms);
