/* A host's links taken together, across all watched subnets: which are down while the host runs. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Call it after each sweep of all subnets, before their link-downs are judged. */
void hosts_review(struct topology *topology, int64_t now_ms);

/* No host has as many, so a name with more is that of many. */
enum { MOST_LINKS_OF_A_HOST = 128 };

typedef void host_visitor(struct switch_port *const *ports, size_t count, void *context);

/* Gives the switches' ends of each host's links. */
void hosts_visit(const struct topology *topology, host_visitor *visit, void *context);
