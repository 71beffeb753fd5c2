/* How often something has changed of late, so that one that flaps is notified once, until it is steady. */
#pragma once

#include "fabric-snmpd/util/clock.h"

/* All zeros is steady, at the value 0. */
struct unrest {
    uint32_t changed_s;
    uint16_t value;
    uint16_t changes; /* since it was last steady */
};

void unrest_note(struct unrest *unrest, uint8_t value, int64_t now_ms);

/* Whether the value, which is higher for worse, may be notified after the one that was last. While it flaps,
 * only a worse one may. */
bool unrest_allows(const struct unrest *unrest, uint8_t notified);
