/* Cards that have moved to another PCI address, as they do when a slot or the firmware's numbering changes.
 */
#pragma once

#include "port_memory.h"

/*
 * Gives each port whose GUID is now found elsewhere the key of that place. A port that had the key gets the
 * one that was given up, so a card that is gone stays missing although another has taken its address.
 */
void port_moves_follow(struct port *ports, size_t count, const struct descriptions *descriptions,
                       struct port_memory *memory);
