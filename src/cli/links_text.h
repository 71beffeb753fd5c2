/* The tables of `links`. */
#pragma once

#include "links_choice.h"
#include "report.h"

/* Each starts with an empty line, and prints nothing if it has no row. */
void links_print_health(const struct graph *graph, struct link_list list, bool shows_all);
void links_print_use(const struct graph *graph, struct link_list list);

/* Every port of one switch that has a cable. */
void links_print_ports(const struct graph *graph, const struct graph_switch *sw);
