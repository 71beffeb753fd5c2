/* Switches and links that are meant to be gone: what `forget` accepts, and a switch that another has
 * replaced.
 */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Accepts switches and their ports as they are now. Each request is "0xGUID" or "0xGUID/PORT". A switch that
 * does not answer is forgotten, and keeps its cabling. */
void retire_forget(struct topology *topology, const struct port_rules *requests, int64_t now_ms);

/* Hands a silent switch's cabling to a new one on most of its cables. Removes the forgotten switches and
 * subnets of which nothing more is to be told or expected. */
void retire_review(struct topology *topology, int64_t now_ms);

/* Whether it has no switch but forgotten ones. */
bool retire_is_subnet_forgotten(const struct topology *topology, const struct subnet *subnet);
