/* The rows of the AMD card, port and LIF tables. */
#pragma once

#include "inventory.h"

/* `ports` is the ports collector's snapshot, whose indexes an AMD port shares. */
void nic_rows_add(struct snapshot *snapshot, const struct inventory *inventory, struct snapshot *ports,
                  const struct settings *settings);
