/* Allocation, and arrays on the heap. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Passes on the result of an allocation. Ends the process if it is NULL: the supervisor starts another. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* Resizes an array to `count` items, which may be none. New items are not initialised. */
void *array_resize(void *array, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* Makes room for one more item, doubling `capacity` when it is used up. A capacity that is not known is 0. */
void *array_grow(void *array, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* An array of `count` items, which may be none, filled with zeros. */
void *array_new(size_t count, size_t item_size) __attribute__((returns_nonnull));
