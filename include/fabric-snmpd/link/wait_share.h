/* Transmit wait as a share of time. A device counts it in ticks, each the time of sending some bytes. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Shares are in hundredths of a percent. */
enum { WHOLE_SHARE = 10000, NO_SHARE = UINT16_MAX };

/* It may come to more than the whole. */
static inline double wait_share_of(uint64_t ticks, unsigned tick_bytes, uint32_t rate_mbps,
                                   int64_t elapsed_ms)
{
    return (double)ticks * tick_bytes * 8 * WHOLE_SHARE / ((double)rate_mbps * 1000 * (double)elapsed_ms);
}

static inline uint16_t use_share_of(uint32_t kbps, uint32_t rate_mbps)
{
    return (uint16_t)MIN((uint64_t)kbps * WHOLE_SHARE / (1000 * (uint64_t)MAX(rate_mbps, 1)), WHOLE_SHARE);
}

/* A port that waits for less of its time is not held up. */
enum { LEAST_WAIT = WHOLE_SHARE / 20 };
