#include "fabric-snmpd/link/bit_rate.h"

#include <math.h>
#include <string.h>

void bit_window_add(struct bit_window *window, struct bit_totals totals)
{
    struct bit_totals *starts = window->starts;
    while (window->count > 1 && totals.read_ms - starts[1].read_ms >= BIT_WINDOW_MINUTES * MINUTE_MS)
        memmove(starts, starts + 1, --window->count * sizeof *starts);
    if (!window->count || totals.read_ms - starts[window->count - 1].read_ms >= MINUTE_MS)
        starts[window->count++] = totals;
    window->newest = totals;
}

static uint64_t errors_in(double unit, uint64_t errors, double bits)
{
    return (uint64_t)MIN(ceil((double)errors * unit / bits), UINT32_MAX);
}

bool bit_window_rates(const struct bit_window *window, uint32_t rate_mbps, struct bit_rates *rates)
{
    const struct bit_totals *start = window->starts, *end = &window->newest;
    if (!window->count || !rate_mbps || end->read_ms - start->read_ms < SECOND_MS / 2)
        return false;
    double bits = (double)(end->read_ms - start->read_ms) * rate_mbps * 1e3;
    *rates = (struct bit_rates){end->read_ms - start->read_ms, errors_in(1e12, end->raw - start->raw, bits),
                                errors_in(1e15, end->effective - start->effective, bits)};
    return true;
}
