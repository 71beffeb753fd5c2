/*
 * How totals are laid out. `values` holds the total at each position of the set; then, for traffic alone, the
 * sample before and the one before that; then the flags at each position; then, for traffic alone, the
 * second at which its plain mark was read.
 */
#pragma once

#include "fabric-snmpd/link/totals.h"

/* These numbers are saved, so they never change. */
enum counter_flags {
    IS_STARTED = 1 << 0,
    WAS_EVER_READ = 1 << 1,
    IS_READ = 1 << 2, /* in the last samples */
    IS_FULL = 1 << 3,
    IS_SMALL = 1 << 4, /* it is full at under 16 bits */
    IS_DERIVED = 1 << 5,
    ONE_UNKNOWN = 1 << 6, /* two bits count its unknown readings in a row */
    UNKNOWNS = READINGS_FOR_PROOF * ONE_UNKNOWN,
    /* From here on, two bits for each source count its first zeros. READINGS_FOR_PROOF of them are a mark. */
    FIRST_ZEROS_BIT = 8,
    /* From here on, the source whose mark is plain: its reading and its total are both the counter's total.
     */
    PLAIN_SOURCE_BIT = 24,
};

_Static_assert(FIRST_ZEROS_BIT + 2 * SOURCE_COUNT <= PLAIN_SOURCE_BIT, "the flags must fit their word");

static inline size_t values_size(const struct counter_set *set)
{
    return (set->count + 2 * (size_t)set->traffic_count) * sizeof(uint64_t) +
           ((size_t)set->count + set->traffic_count) * sizeof(uint32_t);
}

/* The traffic's samples of this age: 1 or 2. */
static inline uint64_t *earlier_samples(const struct totals *totals, size_t age)
{
    return totals->values + totals->set->count + (age - 1) * totals->set->traffic_count;
}

static inline uint32_t *all_flags(const struct totals *totals)
{
    return (uint32_t *)earlier_samples(totals, PACED_SAMPLES);
}

static inline uint32_t *plain_read_seconds(const struct totals *totals)
{
    return all_flags(totals) + totals->set->count;
}

/* By ID; 0 for a counter that the set lacks. */
static inline uint32_t flags_of(const struct totals *totals, unsigned counter)
{
    size_t position = totals->set->position_of[counter];
    return position == NO_POSITION ? 0 : all_flags(totals)[position];
}

static inline unsigned zeros_shift(unsigned source)
{
    return FIRST_ZEROS_BIT + 2 * source;
}

/* Whether the source's mark is a reading of zero at a total of zero, as most error counters' are. */
static inline bool marks_is_zero(const struct totals *totals, enum counter_source source, size_t position)
{
    return (all_flags(totals)[position] >> zeros_shift(source) & 3) == READINGS_FOR_PROOF;
}
