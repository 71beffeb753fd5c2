/* Reading one switch by directed route: who it is, its ports' states, and who its neighbours are. */
#pragma once

#include "sweep.h"

/* Room for a query to each port of any switch. */
enum { MOST_QUERIES = UINT8_MAX };

enum arrival { ARRIVED, ROUTE_FAILED, NOT_TRIED };

/* Asks who is at the end of the switch's route, unless that is known in this sweep. PortInfo names no GUID,
 * so this comes first. */
enum arrival visit_arrive(struct sweep *sweep, struct ib_switch *sw, struct query *queries);

/* Reads what is marked as needed. It adds the new switches that it finds, and marks the far ends of links
 * that have changed. */
void visit_read(struct sweep *sweep, struct ib_switch *sw, struct query *queries);

/* The switch that a NodeInfo describes, which it adds if need be. NULL past the limits. */
struct ib_switch *visit_meet(struct sweep *sweep, const struct node_info *node);
