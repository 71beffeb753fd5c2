/*
 * The QPs of one sample and of the one before, and the per-LIF totals of their differences. No I/O here.
 * QP numbers are used again, and a QP that lives between two samples is never seen, so totals are lower
 * bounds.
 */
#pragma once

#include "qp.h"

struct qp_list {
    struct qp *items; /* sorted by LIF and number, once they are in the inventory */
    size_t count, capacity;
};

/* Appends one that is not initialised. */
struct qp *qp_list_add(struct qp_list *list);

struct qp_card {
    char key[AMD_ID_SIZE]; /* "" for a free slot */
    struct qp_list qps;
    size_t listed_count; /* of those, in its last output */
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

/* With those that are only baselines. */
size_t qp_inventory_count(const struct qp_inventory *inventory);

/* How many QPs the host's limit leaves for this card. */
size_t qp_inventory_room(const struct qp_inventory *inventory, const struct qp_card *card);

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

void qp_inventory_free(struct qp_inventory *inventory);
