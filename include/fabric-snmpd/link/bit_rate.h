/* Bit error rates over a recent window of one steady link. */
#pragma once

#include "fabric-snmpd/util/clock.h"

enum { BIT_WINDOW_MINUTES = 10 };

/* The totals of errors before and after FEC, at one moment. */
struct bit_totals {
    int64_t read_ms;
    uint64_t raw, effective;
};

/* All zeros is empty. */
struct bit_window {
    size_t count;
    struct bit_totals starts[BIT_WINDOW_MINUTES + 2]; /* a minute or more apart, the oldest first */
    struct bit_totals newest;
};

void bit_window_add(struct bit_window *window, struct bit_totals totals);

struct bit_rates {
    int64_t window_ms;
    uint64_t raw, effective; /* in 10^12 and in 10^15 bits; rounded up, so that one error shows */
};

/* False until there are two samples. */
bool bit_window_rates(const struct bit_window *window, uint32_t rate_mbps, struct bit_rates *rates);
