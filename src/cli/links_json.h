/* The links as JSON. docs/links.md gives the format. */
#pragma once

#include "link_list.h"

/* Of the links, only those that are marked as listed. */
void links_print_json(const struct link_list *list, enum health health, const char *reason);
