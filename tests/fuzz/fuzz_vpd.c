/* The decoder of a card's vital product data. */
#include "fuzz.h"

#include "fabric-snmpd/device/vpd.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct vpd vpd = vpd_decode(data, size);
    require_printable(vpd.model, sizeof vpd.model - 1);
    require_printable(vpd.part, sizeof vpd.part - 1);
    require_printable(vpd.serial, sizeof vpd.serial - 1);
    return 0;
}
