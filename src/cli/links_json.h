/* The links as JSON. docs/links.md gives the format. */
#pragma once

#include "report.h"

#include "links_choice.h"

/* Of the links, only those that are marked as listed. */
void links_print_json(const struct graph *graph, struct link_list list, enum health health,
                      const char *reason, bool has_roots);
