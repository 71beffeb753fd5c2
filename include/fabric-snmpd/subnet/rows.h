/* The tables of a switch's context, and those that the node's own context has of the subnets. Every port must
 * have been judged. */
#pragma once

#include "fabric-snmpd/store/snapshot.h"
#include "fabric-snmpd/subnet/verdicts.h"

/* Fills `context`, a snapshot of the switches' schema, and adds the switch's row to the collector's
 * `snapshot`.
 */
void subnet_rows_add_switch(struct snapshot *snapshot, struct snapshot *context, const struct judge *judge,
                            struct fabric_switch *sw);

/* The subnets and the worst links. */
void subnet_rows_add(struct snapshot *snapshot, const struct judge *judge);
