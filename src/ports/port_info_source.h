/* How a port is set up, from its PortInfo, and then what it is cabled to. They are asked once for each
 * link-up. */
#pragma once

#include "source.h"

extern const struct source port_info_source;
