/* The P_Key and the service level with which a port sends to a PMA. */
#pragma once

#include "fabric-snmpd/device/port_description.h"
#include "fabric-snmpd/mad/request.h"

/*
 * Sets all but the LID. False for an InfiniBand port that holds only the limited P_Key: two limited members
 * cannot talk, so each query would be a violation, even to itself.
 */
bool pma_address_read(const struct port_description *description, struct destination *to);

/* Whether the port holds the full default P_Key, without which other nodes drop its PMA queries. True also if
 * the table of an InfiniBand port cannot be read. */
bool pma_address_is_full_member(const struct port_description *description);
