/* How to reach a local port's own PMA, from sysfs. */
#pragma once

#include "fabric-snmpd/host/port_description.h"
#include "fabric-snmpd/mad/request.h"

/* All but the LID. On an HCA, each key that this reads is a query of the firmware. */
struct destination pma_address_read(const struct port_description *description);
