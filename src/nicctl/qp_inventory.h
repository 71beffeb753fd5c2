/*
 * The QPs of one sample and of the one before, and the per-LIF totals of their differences. No I/O here.
 * QP numbers are used again, and a QP that lives between two samples is never seen, so totals are lower
 * bounds.
 */
#pragma once

#include "inventory.h"

struct qp {
    uint32_t lif; /* the LIF's serial; until the document is complete, the splitter's batch */
    uint32_t number;
    uint32_t sequence; /* its place in the output: of two with one number, the last counts */
    uint16_t zero_samples;
    uint16_t missed_samples; /* partial ones that lacked it; it is then only a baseline, and not served */
    int64_t discontinuity_ms;
    uint64_t new_errors, new_bytes;
    uint64_t present[VALUE_WORDS]; /* read in the last sample */
    uint64_t zeroed[VALUE_WORDS];  /* read as 0, while `values` keeps the baseline in case that was bogus */
    uint64_t values[AMD_QP_VALUE_COUNT];
};

struct qp_list {
    struct qp *items; /* sorted by LIF and number, once they are in the inventory */
    size_t count;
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

struct qp_card {
    char key[AMD_ID_SIZE]; /* "" for a free slot */
    struct qp_list qps;
};

struct qp_inventory {
    struct qp_card cards[MAX_CARDS];
    struct qp_lif *lifs; /* in the order of their serials */
    size_t lif_count, lif_capacity;
};

/* The QPs of one command, as they stream in. */
struct qp_listing {
    struct qp_list qps;
    size_t room; /* how many the host's limit leaves for this card */
    size_t without_number;
    bool may_be_partial; /* nicctl reported a failure, so a QP that it does not list may not have closed */
};

/* A splitter_taker whose context is a struct qp_listing. */
const char *qp_listing_take(void *context, json_object *element, uint32_t batch);

/* The card's slot, which is taken if it has none. NULL if there is none left. */
struct qp_card *qp_inventory_card(struct qp_inventory *inventory, const char *key);

size_t qp_inventory_count(const struct qp_inventory *inventory);

/*
 * Makes the listing the card's sample, and adds its differences to the totals. `record` is the card's part of
 * the document. Returns NULL, or why nothing was taken. The listing is used up either way.
 */
const char *qp_inventory_take(struct qp_inventory *inventory, struct qp_card *card,
                              struct qp_listing *listing, json_object *record, int64_t now_ms);

/* NULL if the LIF has been forgotten. */
struct qp_lif *qp_inventory_lif(const struct qp_inventory *inventory, uint32_t serial);

/* Forgets the LIFs that have given nothing for a day, with their QPs, and gives the rest their indexes. */
void qp_inventory_settle(struct qp_inventory *inventory, int64_t now_ms);

/* A value as it was read. */
static inline uint64_t qp_value(const struct qp *qp, size_t value)
{
    return bit_test(qp->zeroed, value) ? 0 : qp->values[value];
}

void qp_inventory_free(struct qp_inventory *inventory);
