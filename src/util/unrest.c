#include "fabric-snmpd/util/unrest.h"

enum { STEADY_S = 300, CHANGES_OF_A_FLAP = 3 };

void unrest_note(struct unrest *unrest, uint8_t value, int64_t now_ms)
{
    uint32_t now_s = (uint32_t)(now_ms / SECOND_MS);
    uint16_t changes = now_s - unrest->changed_s < STEADY_S ? unrest->changes : 0;
    if (value != unrest->value)
        *unrest = (struct unrest){now_s, value, (uint16_t)MIN(changes + 1, UINT16_MAX)};
    else
        unrest->changes = changes;
}

bool unrest_allows(const struct unrest *unrest, uint8_t notified)
{
    return unrest->value > notified || (unrest->value < notified && unrest->changes < CHANGES_OF_A_FLAP);
}
