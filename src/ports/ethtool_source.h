/* An Ethernet port's counters of the wire, from its driver's statistics. */
#pragma once

#include "source.h"

extern const struct source ethtool_source;
