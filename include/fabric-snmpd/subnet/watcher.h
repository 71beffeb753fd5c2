/* Which of the node's ports can watch a subnet, as far as sysfs tells. */
#pragma once

#include "fabric-snmpd/device/port_description.h"

/* Why it cannot, or NULL. */
const char *watcher_refusal(const struct port_description *port);
