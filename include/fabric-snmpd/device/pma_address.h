/* How a port's own PMA is addressed. */
#pragma once

#include "fabric-snmpd/device/port_description.h"
#include "fabric-snmpd/mad/request.h"

/*
 * Sets all but the LID. False for an InfiniBand port that holds only the limited P_Key: two limited members
 * cannot talk, so each query would be a violation, even to itself.
 */
bool pma_address_read(const struct port_description *description, struct destination *to);
