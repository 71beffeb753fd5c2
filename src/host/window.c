#include "window.h"

enum { RING = WINDOW_SLICES + 1 };

void window_add(struct window *window, int64_t length_ms, int64_t now_ms, uint64_t events)
{
    if (!events)
        return;
    int64_t slice = now_ms / (length_ms / WINDOW_SLICES);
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
    for (int64_t slice = MAX(0, oldest); slice <= window->newest_slice; slice++)
        count += window->counts[slice % RING];
    return count;
}
