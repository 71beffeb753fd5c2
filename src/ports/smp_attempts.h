/* How often an SMP to a port or its neighbour is tried, where each refusal may send the subnet manager a
 * trap. */
#pragma once

#include "fabric-snmpd/util/base.h"

struct smp_attempts {
    uint8_t silences;        /* since the link came up */
    uint8_t silent_link_ups; /* in a row */
    bool is_refused;         /* until a reboot */
};

/* Notes a try that got no answer. Returns whether that was the last for this link-up. */
static inline bool smp_attempts_take_silence(struct smp_attempts *attempts)
{
    enum { TRIES_FOR_A_LINK_UP = 3, MOST_SILENT_LINK_UPS = 2 };
    if (++attempts->silences < TRIES_FOR_A_LINK_UP)
        return false;
    attempts->silences = 0;
    attempts->is_refused = ++attempts->silent_link_ups == MOST_SILENT_LINK_UPS;
    return true;
}
