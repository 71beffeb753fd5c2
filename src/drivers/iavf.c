/* The netdevs of Intel's VFs. */
#include "fabric-snmpd/drivers/drivers.h"

const struct driver iavf_driver = {
    .name = "iavf",
    .drives_only_vfs = true,
};
