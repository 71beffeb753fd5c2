/*
 * The links and switches that a job may use: those on every shortest path between its hosts, by the cables
 * that should be there. A subnet manager's routes lie within these in a tree, so no forwarding table is read.
 */
#pragma once

#include "fabric-snmpd/query/graph.h"

/* Whether the words have named two or more hosts. */
bool paths_is_a_job(const struct graph *graph);

/* Marks them as on a path, and as wanted. */
void paths_mark(struct graph *graph);

/* Adds the named hosts on the switch, or below it. */
void paths_list_hosts_below(const struct graph *graph, const struct graph_switch *sw, struct name_set *hosts);

/* Returns a flag for each switch, on the heap: whether active links no longer join it to most of the named
 * hosts that its cables should. */
bool *paths_find_cut_off(const struct graph *graph);

/* The length of the name by which the host at that end is listed: its own, or else its GUID. */
static inline size_t paths_host_length(const struct graph_end *end)
{
    return strcspn(end->far_name, " ");
}
