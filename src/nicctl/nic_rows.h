/* The rows of the AMD card, port and LIF tables. */
#pragma once

#include "inventory.h"

void nic_rows_add(struct snapshot *snapshot, const struct inventory *inventory,
                  const struct settings *settings);
