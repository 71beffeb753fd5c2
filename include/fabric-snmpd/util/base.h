/* What every module needs: basic types, array sizes, allocation and hashing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNUSED __attribute__((unused))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* Passes on the result of an allocation. Ends the process if it is NULL: the supervisor starts another. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* Resizes an array to `count` items, which may be none. New items are not initialised. */
void *array_resize(void *array, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* Makes room for one more item, doubling `capacity` when it is used up. A capacity that is not known is 0. */
void *array_grow(void *array, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* Continues the hash `seed` over some bytes. It detects damage; it does not resist an attacker. */
uint64_t hash_bytes(uint64_t seed, const void *data, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);

/* -1, 0 or 1, for qsort. */
static inline int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static inline bool bit_test(const uint64_t *bits, size_t bit)
{
    return bits[bit / 64] >> (bit % 64) & 1;
}

static inline void bit_set(uint64_t *bits, size_t bit)
{
    bits[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline void bit_clear(uint64_t *bits, size_t bit)
{
    bits[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}
