/* The rows of the QP table, of the per-LIF totals, and the scalars that count them. */
#pragma once

#include "qp_inventory.h"

/*
 * With more QPs than `most_rows`, those with the most new errors, then the most new bytes, get the rows; each
 * QP notes whether it has one. The number of QPs is served only if every card has a fresh listing.
 */
void qp_rows_add(struct snapshot *snapshot, struct qp_inventory *inventory, struct snapshot *nic,
                 size_t most_rows, bool has_every_card, int64_t now_ms);
