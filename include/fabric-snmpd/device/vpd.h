/* A PCI function's vital product data. Pure, and trusting nothing. */
#pragma once

#include "fabric-snmpd/mib/diagnostics_mib.h"

enum { MOST_VPD_BYTES = 4096 };

/* A text is "" where the data lacks it. */
struct vpd {
    char model[MODEL_SIZE], part[ADAPTER_TEXT_SIZE], serial[ADAPTER_TEXT_SIZE];
};

struct vpd vpd_decode(const uint8_t *bytes, size_t size);
