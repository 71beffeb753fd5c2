#include "fabric-snmpd/link/window.h"

enum { RING = WINDOW_SLICES + 1 };

void window_add(struct window *window, int64_t length_ms, int64_t now_ms, uint64_t events)
{
    if (!events)
        return;
    int64_t slice = MAX(now_ms / (length_ms / WINDOW_SLICES), window->newest_slice);
    for (int64_t reused = MAX(window->newest_slice + 1, slice - WINDOW_SLICES); reused <= slice; reused++)
        window->counts[reused % RING] = 0;
    window->newest_slice = slice;
    uint32_t *count = &window->counts[slice % RING];
    *count += (uint32_t)MIN(events, UINT32_MAX - *count);
}

uint64_t window_count(const struct window *window, int64_t length_ms, int64_t now_ms)
{
    uint64_t count = 0;
    int64_t oldest = now_ms / (length_ms / WINDOW_SLICES) - WINDOW_SLICES;
    oldest = MAX(oldest, window->newest_slice - WINDOW_SLICES);
    for (int64_t slice = MAX(0, oldest); slice <= window->newest_slice; slice++)
        count += window->counts[slice % RING];
    return count;
}

uint64_t window_slice(const struct window *window, int64_t length_ms, size_t nth, int64_t *time_ms)
{
    int64_t slice = window->newest_slice - WINDOW_SLICES + (int64_t)nth;
    *time_ms = slice * (length_ms / WINDOW_SLICES);
    return slice < 0 ? 0 : window->counts[slice % RING];
}
