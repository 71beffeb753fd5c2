/* Asking for a port's neighbour: one hop by directed route on InfiniBand, and the port itself on Omni-Path.
 */
#pragma once

#include "source.h"

struct neighbour_query {
    struct visit *visit;
    struct exchange exchange;
    struct route route;
    unsigned step;
    struct neighbour_node node;
    struct port_address address;
};

bool neighbour_is_wanted(const struct visit *visit);

/* Starts the exchanges, if it is wanted. The visit must have its transport. */
void neighbour_ask(struct neighbour_query *query, struct visit *visit);
