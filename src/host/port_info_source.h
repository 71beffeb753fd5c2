/* How an InfiniBand port is set up, from its PortInfo. It is asked once for each link-up. */
#pragma once

#include "source.h"

extern const struct source port_info_source;
