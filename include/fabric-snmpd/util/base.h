/* What every module needs: basic types, array sizes and sets of bits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNUSED __attribute__((unused))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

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
