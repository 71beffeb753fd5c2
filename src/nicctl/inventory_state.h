/* The inventory in the nic collector's saved state. */
#pragma once

#include "inventory.h"

/* The context is the inventory. */
state_saver inventory_save;

/* The context of inventory_restore. The caller sets only the first. */
struct inventory_restoring {
    struct inventory *inventory;
    struct totals *totals, *link_downs; /* of the last port or LIF */
};

state_restorer inventory_restore;
