/* The roots of congestion that lie on the wanted links, worst first. */
#pragma once

#include "fabric-snmpd/query/graph.h"

/* Prints at most so many, after an empty line. With `says_none` it also says that there is none, and of how
 * many switches that cannot be told. */
void links_print_roots(const struct graph *graph, size_t most, bool says_none);

/* The keys `roots` and `switchesWithoutWait`, each after a comma. */
void links_print_roots_json(const struct graph *graph);
