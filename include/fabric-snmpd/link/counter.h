/*
 * The one rule by which readings of a hardware counter become a total that never falls and never jumps.
 * docs/counters.md states it for operators.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Devices return a bogus zero now and then, so one or two lower readings prove nothing. */
enum { LOW_READINGS_FOR_A_CLEAR = 3 };

/* Where a reading came from. Two sources may show different numbers for the same counter. */
enum counter_source {
    SOURCE_NONE,
    SOURCE_MAD,
    SOURCE_MAD_EXTENDED,
    SOURCE_SYSFS,
    SOURCE_ETHTOOL,
    SOURCE_NICCTL,
};

enum counter_kind {
    COUNTER_TRAFFIC, /* sources count it at different points, so a new source is a new baseline */
    COUNTER_ERRORS,  /* every source shows the same events, as far as its width allows */
};

struct reading {
    uint64_t value;
    uint8_t source; /* SOURCE_NONE: not read */
    uint8_t bits;   /* it sticks at all-ones of this width; 0 if it never sticks */
};

/* All zeros is a counter that has never been read. */
struct counter {
    uint64_t total;
    uint64_t last;      /* the baseline: the latest reading accepted from `source` */
    uint64_t other;     /* what `other_source`, the one before, would read now */
    uint64_t first_low; /* the first of the current run of lower readings */
    uint8_t source;
    uint8_t other_source;
    uint8_t bits; /* of the last reading */
    uint8_t low_count;
    bool started;
    bool full; /* stuck at its maximum, so the total is not to be served */
};

uint64_t counter_maximum(unsigned bits);

/* Takes one reading, and returns the number of new events in it. The first reading has none. */
uint64_t counter_update(struct counter *counter, struct reading reading, enum counter_kind kind);

/* Notes that this program has just set the hardware's counter to zero. */
void counter_cleared(struct counter *counter);

/* Notes that other hardware is behind the counter: the next reading is only a baseline. */
void counter_rebase(struct counter *counter);
