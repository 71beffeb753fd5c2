/* What is known of the card behind a port. */
#pragma once

#include "fabric-snmpd/device/pcie.h"
#include "fabric-snmpd/device/vpd.h"

/* All zeros is one that has not been read. */
struct adapter {
    struct vpd product;
    uint32_t numa_node;
    bool has_numa_node, has_temperature;
    int32_t temperature, temperature_limit; /* in thousandths of a degree; a limit of 0 is none */
    struct pcie_path pcie;
    int64_t expires_ms; /* of the temperature, and of how the links run */
    bool has_module;    /* one has just answered, or shown its temperature */
};
