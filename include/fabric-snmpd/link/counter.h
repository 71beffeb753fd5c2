/*
 * The one rule by which readings become a total that never falls and never exceeds the truth. Each source
 * gives a lower bound, and the total is the greatest; no reading is compared with another source's.
 * docs/counters.md states the rule for operators.
 */
#pragma once

#include "fabric-snmpd/link/sample.h"

/* Devices return a bogus reading now and then, so it takes this many in a row to prove anything. */
enum { READINGS_FOR_PROOF = 3 };

/* All zeros is a counter that has never been read. */
struct counter {
    uint64_t total;
    bool is_started;
};

/* A source's last accepted reading of a counter, and the total at that moment. All zeros is no mark. */
struct mark {
    uint64_t reading, total;
    uint32_t read_s;
    uint32_t
        rise_at_first_zero; /* how far past this mark the total was when the present run of zeros began */
    uint8_t zeros;          /* in a row */
    uint8_t doubts;         /* lower readings in a row that no clear explains */
    bool is_set;
    bool device_is_new;       /* since the mark, so a lower reading is no wrap */
    uint8_t position, source; /* whose it is, for whoever keeps it */
};

struct circumstances {
    int64_t read_ms;
    uint64_t most_per_second; /* that the link could add to the counter; 0 for no limit */
    bool is_late;             /* the total already holds a newer reading */
    bool is_total;            /* the rule has been applied to it before, so it was not cleared */
};

/* In rising order of what the reading shows. */
enum outcome {
    OUTCOME_NONE,
    OUTCOME_DOUBTED,  /* it changed nothing */
    OUTCOME_BASELINE, /* it started the total or set a mark, so it says nothing of recent events */
    OUTCOME_CLEAR,    /* what it added came after a clear */
    OUTCOME_RISE,
};

/* Takes a reading that is not unknown. */
enum outcome counter_update(struct counter *counter, struct mark *mark, const struct reading *reading,
                            const struct circumstances *circumstances);

/* Makes `value`, read at `read_ms`, the mark. */
void counter_set_mark(const struct counter *counter, struct mark *mark, uint64_t value, int64_t read_ms);
