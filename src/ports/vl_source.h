/* An Omni-Path port's counters for each virtual lane. They have a request of their own, so a refusal costs
 * only them. */
#pragma once

#include "source.h"

extern const struct source vl_source;
