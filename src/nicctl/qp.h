/* One queue pair (QP), and the totals of a LIF's. */
#pragma once

#include "inventory.h"

struct qp {
    uint32_t lif; /* the LIF's serial; until the document is complete, the splitter's batch */
    uint32_t number;
    uint32_t sequence; /* its place in the output: of two with one number, the last counts */
    uint16_t zero_samples;
    bool has_row;
    uint8_t missed_samples; /* that lacked it; it is then only a baseline, and not served */
    int64_t discontinuity_ms;
    uint64_t new_errors, new_bytes;
    uint64_t present[VALUE_WORDS]; /* read in the last sample */
    uint64_t zeroed[VALUE_WORDS];  /* read as 0, while `values` keeps the baseline in case that was bogus */
    uint64_t values[AMD_QP_VALUE_COUNT];
};

struct qp_lif {
    struct identity identity;
    char card_key[AMD_ID_SIZE], id[AMD_ID_SIZE];
    uint32_t serial;
    uint32_t qp_count;
    bool is_listed; /* in its card's last output */
    int64_t sampled_ms, expires_ms, discontinuity_ms;
    uint64_t seen[VALUE_WORDS]; /* the values that any of its QPs has had */
    uint64_t totals[AMD_QP_VALUE_COUNT];
};

/* A value as it was read. */
static inline uint64_t qp_value(const struct qp *qp, size_t value)
{
    return bit_test(qp->zeroed, value) ? 0 : qp->values[value];
}
