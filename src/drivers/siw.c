/* iWARP in software. It has no counters and no sign, so it must follow the other software drivers. */
#include "fabric-snmpd/drivers/drivers.h"

const struct driver siw_driver = {
    .name = "siw",
    .is_software = true,
};
