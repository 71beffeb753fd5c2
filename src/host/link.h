/* Reads from sysfs the state of an RDMA port's link, and how to address its PMA. */
#pragma once

#include "tick.h"

/* The state is LINK_UNKNOWN if it cannot be read; the port's log then says why. */
struct link link_read(struct port *port, struct tick tick);

/* Fills in the address of the port's own PMA. False if no MAD can reach it now. */
bool link_find_pma(struct port *port, struct pma_target *target);
