/* The ports that the node has, and those that it had in the last day. */
#pragma once

#include "port.h"

struct port_list {
    struct port *ports;
    size_t count;
    struct fault overflow;
};

/* Matches the ports to the sites that were found and to those that nicctl lists, and gives them indexes. */
void port_list_update(struct port_list *list, const struct sites *found, struct snapshot *nic,
                      const struct settings *settings, int64_t now_ms);
