/* The parts of Omni-Path's protocol that have a file of their own. */
#pragma once

#include "../switch_poll.h"

extern const struct switch_reader omni_path_switches;

/* Reads a few of the cables that are due. */
void omni_path_read_cables(struct sweep *sweep);
