/* The links as a picture for Graphviz. */
#pragma once

#include "link_list.h"

void links_print_dot(const struct link_list *list);
