/* The links as JSON. docs/links.md gives the format. */
#pragma once

#include "report.h"

#include "fabric-snmpd/query/graph.h"

/* Of the links, only those that are marked as listed. */
void links_print_json(const struct graph *graph, enum health health, const char *reason);
