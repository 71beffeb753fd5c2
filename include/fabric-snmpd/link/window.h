/* A count of recent events. An event leaves it after the window's length, and within a sixtieth more. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { WINDOW_SLICES = 60 };

/* All zeros is an empty window. One window is always used with the same length. */
struct window {
    int64_t newest_slice;
    uint32_t counts[WINDOW_SLICES + 1];
};

void window_add(struct window *window, int64_t length_ms, int64_t now_ms, uint64_t events);
uint64_t window_count(const struct window *window, int64_t length_ms, int64_t now_ms);

/* The events in the nth slice, from 0 for the oldest to WINDOW_SLICES, and when that began. */
uint64_t window_slice(const struct window *window, int64_t length_ms, size_t nth, int64_t *time_ms);
