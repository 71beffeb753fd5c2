/* The links as a picture for Graphviz. */
#pragma once

#include "report.h"

#include "fabric-snmpd/query/graph.h"

void links_print_dot(const struct graph *graph);
