/* What one source gave for a link's counters at one moment. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Two sources may show different numbers for the same counter. These numbers are saved, so they never change.
 */
enum counter_source {
    SOURCE_NONE = 0,
    SOURCE_WIDE_MAD = 1,
    SOURCE_NARROW_MAD = 2,
    SOURCE_SYSFS = 3,
    SOURCE_ETHTOOL = 4,
    SOURCE_NICCTL = 5,
    SOURCE_DERIVED = 6, /* worked out from other totals */
    SOURCE_COUNT,
};

/* Firmware gives all ones for what it does not know. A source gives the same for a counter that it failed to
 * read. */
#define READING_UNKNOWN UINT64_MAX

/* A counter's ID is below this: an enum port_counter, or the number of a column of nicctl's. */
enum { COUNTER_IDS = 128 };

struct reading {
    uint64_t value;
    uint8_t counter;
    uint8_t bits; /* it sticks at all ones of this width, unless it wraps */
    bool wraps;   /* only with 32 bits */
};

static inline uint64_t reading_maximum(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

struct sample {
    enum counter_source source;
    int64_t read_ms;
    bool has_totals;       /* its readings have been through the counter rule already */
    bool counts_elsewhere; /* it counts traffic at another point than the link's other sources */
    size_t count;
    struct reading readings[COUNTER_IDS];
};

void sample_start(struct sample *sample, enum counter_source source, int64_t read_ms);

/* Each counter is added once. */
static inline struct reading *sample_add(struct sample *sample, unsigned counter, uint64_t value,
                                         unsigned bits)
{
    sample->readings[sample->count] = (struct reading){value, (uint8_t)counter, (uint8_t)bits, false};
    return &sample->readings[sample->count++];
}

/* NULL if the sample has no reading of it, or only an unknown one. */
const struct reading *sample_find(const struct sample *sample, unsigned counter);

enum { MOST_SAMPLES = 3 };

/* The samples of one link from one sweep, in the order in which they were read. That is the best source
 * first. */
struct sample_list {
    int64_t expires_ms;  /* when they go stale */
    int64_t interval_ms; /* until the next ones */
    int64_t transit_ms;  /* the longest that they take to reach the agent */
    uint32_t rate_mbps;  /* the most that the link can carry; 0 if that is not known */
    size_t count;
    struct sample samples[MOST_SAMPLES];
};

/* Starts the list's next sample. */
struct sample *sample_list_add(struct sample_list *list, enum counter_source source, int64_t read_ms);

/* The first known reading of the counter, or NULL. */
const struct reading *sample_list_find(const struct sample_list *list, unsigned counter);
