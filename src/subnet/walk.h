/*
 * Keeping a subnet's topology true with few SMPs. Directed routes follow the cables that are believed to be
 * up, and only the switches that have something to tell are asked. The first time, that is all of them.
 */
#pragma once

#include "sweep.h"

void walk_subnet(struct sweep *sweep);
