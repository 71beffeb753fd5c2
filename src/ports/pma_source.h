/* An InfiniBand or Omni-Path port's counters, from its own performance management agent (PMA). */
#pragma once

#include "source.h"

extern const struct source pma_source;
