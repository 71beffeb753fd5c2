/* `status PORT`: all that is known of one port, fit to paste into a ticket. */
#pragma once

#include "report.h"

#include "fabric-snmpd/query/graph.h"

/* Of one of the node's own ports. `host` is the node's name. */
void port_story_print_own(struct view *view, struct row_ref port, const char *host);

/* Of a switch's port. The view is that switch's from then on. */
void port_story_print_end(const struct graph *graph, const struct graph_end *end);
