#include "qp_inventory.h"

#include "qp_account.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* A QP that so many listings in a row have lacked is closed. One that reported a failure proves less. */
enum { MOST_MISSED_LISTINGS = 3, MOST_MISSED_PARTIAL_LISTINGS = 10 };

struct qp *qp_list_add(struct qp_list *list)
{
    list->items = array_grow(list->items, list->count, &list->capacity, sizeof *list->items);
    return &list->items[list->count++];
}

const char *qp_listing_take(void *context, json_object *element, uint32_t batch)
{
    struct qp_listing *listing = context;
    char id[AMD_ID_SIZE];
    uint64_t number;
    if (listing->qps.count + listing->without_number >= listing->room)
        return "more than 262,144 QPs on this host";
    if (!fields_id(element, id) || !text_to_u64(id, &number) || number > INT32_MAX) {
        listing->without_number++;
        return NULL;
    }
    struct qp *qp = qp_list_add(&listing->qps);
    *qp = (struct qp){.lif = batch, .number = (uint32_t)number, .sequence = (uint32_t)listing->qps.count};
    fields_values(element, &amd_qp_table, qp->values, qp->present);
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++)
        if (qp->values[i] == READING_UNKNOWN)
            bit_clear(qp->present, i);
    return NULL;
}

struct qp_card *qp_inventory_card(struct qp_inventory *inventory, const char *key)
{
    struct qp_card *unused = NULL;
    for (struct qp_card *card = inventory->cards + MAX_CARDS; card-- > inventory->cards;) {
        if (!strcmp(card->key, key))
            return card;
        unused = *card->key ? unused : card;
    }
    if (unused)
        TEXT_COPY(unused->key, key);
    return unused;
}

size_t qp_inventory_count(const struct qp_inventory *inventory)
{
    size_t count = 0;
    for (size_t i = 0; i < MAX_CARDS; i++)
        count += inventory->cards[i].qps.count;
    return count;
}

size_t qp_inventory_room(const struct qp_inventory *inventory, const struct qp_card *card)
{
    size_t others = 0;
    for (const struct qp_card *other = inventory->cards; other < inventory->cards + MAX_CARDS; other++)
        others += other == card ? 0 : other->listed_count;
    return MAX_QPS - MIN(MAX_QPS, others);
}

static int compare_serial(const void *serial, const void *lif)
{
    return compare_numbers(*(const uint32_t *)serial, ((const struct qp_lif *)lif)->serial);
}

struct qp_lif *qp_inventory_lif(const struct qp_inventory *inventory, uint32_t serial)
{
    if (!inventory->lif_count)
        return NULL;
    return bsearch(&serial, inventory->lifs, inventory->lif_count, sizeof *inventory->lifs, compare_serial);
}

/* Finds the LIF, or adds it. 0 past the limit. */
static uint32_t serial_of(struct qp_inventory *inventory, const struct qp_card *card, const char *id,
                          int64_t now_ms)
{
    struct qp_lif lif = {.serial = 1, .sampled_ms = now_ms, .discontinuity_ms = now_ms};
    inventory_lif_key(lif.identity.key, card->key, id);
    for (size_t i = 0; i < inventory->lif_count; i++) {
        if (!strcmp(inventory->lifs[i].identity.key, lif.identity.key))
            return inventory->lifs[i].serial;
        lif.serial = inventory->lifs[i].serial + 1;
    }
    if (inventory->lif_count == MAX_LIFS)
        return 0;
    TEXT_COPY(lif.card_key, card->key);
    TEXT_COPY(lif.id, id);
    inventory->lifs = array_grow(inventory->lifs, inventory->lif_count, &inventory->lif_capacity, sizeof lif);
    inventory->lifs[inventory->lif_count++] = lif;
    return lif.serial;
}

struct batch_owner {
    uint32_t batch; /* UINT32_MAX for a LIF with no list */
    uint32_t serial;
};

static int compare_batches(const void *a, const void *b)
{
    return compare_numbers(((const struct batch_owner *)a)->batch, ((const struct batch_owner *)b)->batch);
}

/* Reads which LIF each batch belongs to. Returns their number, or SIZE_MAX past the limit. */
static size_t read_owners(struct qp_inventory *inventory, const struct qp_card *card, json_object *lifs,
                          struct batch_owner *owners, int64_t now_ms)
{
    size_t count = 0;
    for (size_t i = 0; i < fields_count(lifs); i++) {
        char id[AMD_ID_SIZE];
        json_object *item = fields_item(lifs, i);
        json_object *batch = fields_item(fields_member(item, "queue_pair"), 0);
        if (!fields_id(item, id))
            continue;
        owners[count] = (struct batch_owner){
            .batch =
                json_object_is_type(batch, json_type_int) ? (uint32_t)json_object_get_int(batch) : UINT32_MAX,
            .serial = serial_of(inventory, card, id, now_ms),
        };
        if (!owners[count++].serial)
            return SIZE_MAX;
    }
    qsort(owners, count, sizeof *owners, compare_batches);
    return count;
}

static int compare_identity(const void *left, const void *right)
{
    const struct qp *a = left, *b = right;
    return compare_numbers(a->lif, b->lif) ?: compare_numbers(a->number, b->number);
}

static int compare_in_sequence(const void *left, const void *right)
{
    const struct qp *a = left, *b = right;
    return compare_identity(a, b) ?: compare_numbers(a->sequence, b->sequence);
}

/* Keeps the QPs whose LIF is known. */
static void drop_orphans(const struct qp_inventory *inventory, struct qp_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (qp_inventory_lif(inventory, list->items[i].lif) && kept++ != i)
            list->items[kept - 1] = list->items[i];
    list->count = kept;
}

static void account_sample(struct qp_inventory *inventory, struct qp_list *sample,
                           const struct qp_list *before, int64_t now_ms)
{
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++) {
        struct qp *qp = &sample->items[i];
        struct qp_lif *lif = qp_inventory_lif(inventory, qp->lif);
        if (!lif || (i + 1 < sample->count && !compare_identity(qp, qp + 1)))
            continue;
        if (lif->is_listed && !qp->missed_samples) {
            qp_account(lif, qp,
                       before->count ? bsearch(qp, before->items, before->count, sizeof *qp, compare_identity)
                                     : NULL,
                       now_ms);
            lif->qp_count++;
        }
        if (kept++ != i)
            sample->items[kept - 1] = *qp;
    }
    sample->count = kept;
}

static void sort_qps(struct qp_list *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_in_sequence);
}

/* What may only have been left out keeps its baseline, or it would all count again on its return. */
static void keep_unlisted(const struct qp_inventory *inventory, struct qp_list *sample,
                          const struct qp_list *before, bool may_be_partial)
{
    size_t listed = sample->count;
    for (size_t i = 0; i < before->count; i++) {
        const struct qp *qp = &before->items[i];
        if (listed && bsearch(qp, sample->items, listed, sizeof *qp, compare_identity))
            continue;
        bool is_lif_listed = qp_inventory_lif(inventory, qp->lif)->is_listed;
        if (is_lif_listed &&
            qp->missed_samples >= (may_be_partial ? MOST_MISSED_PARTIAL_LISTINGS : MOST_MISSED_LISTINGS))
            continue;
        struct qp *kept = qp_list_add(sample);
        *kept = *qp;
        kept->missed_samples += is_lif_listed;
    }
}

static void take_sample(struct qp_inventory *inventory, struct qp_card *card,
                        const struct qp_listing *listing, const struct batch_owner *owners,
                        size_t owner_count, int64_t now_ms)
{
    struct qp_list sample = listing->qps;
    card->listed_count = sample.count;
    for (size_t i = 0; i < inventory->lif_count; i++)
        if (!strcmp(inventory->lifs[i].card_key, card->key))
            inventory->lifs[i].is_listed = false;
    for (size_t i = 0; i < owner_count; i++) {
        struct qp_lif *lif = qp_inventory_lif(inventory, owners[i].serial);
        lif->is_listed = true;
        lif->qp_count = 0;
        lif->sampled_ms = now_ms;
    }
    /* A batch that no LIF names was under a repeated key, or belongs to another card. */
    for (size_t i = 0; i < sample.count; i++) {
        struct batch_owner wanted = {.batch = sample.items[i].lif};
        const struct batch_owner *found =
            bsearch(&wanted, owners, owner_count, sizeof wanted, compare_batches);
        sample.items[i].lif = found ? found->serial : 0;
    }
    sort_qps(&sample);
    size_t listed = sample.count;
    keep_unlisted(inventory, &sample, &card->qps, listing->may_be_partial);
    if (sample.count > listed)
        sort_qps(&sample);
    account_sample(inventory, &sample, &card->qps, now_ms);
    free(card->qps.items);
    card->qps = (struct qp_list){array_resize(sample.items, sample.count, sizeof *sample.items), sample.count,
                                 sample.count};
}

const char *qp_inventory_take(struct qp_inventory *inventory, struct qp_card *card,
                              struct qp_listing *listing, json_object *record, int64_t now_ms)
{
    json_object *lifs = fields_member(record, "lif");
    struct batch_owner *owners = array_resize(NULL, fields_count(lifs), sizeof *owners);
    size_t known = inventory->lif_count;
    size_t count =
        fields_count(lifs) > MAX_LIFS ? SIZE_MAX : read_owners(inventory, card, lifs, owners, now_ms);
    if (count == SIZE_MAX) {
        inventory->lif_count = known;
        free(listing->qps.items);
    } else {
        take_sample(inventory, card, listing, owners, count, now_ms);
    }
    listing->qps = (struct qp_list){0};
    free(owners);
    return count == SIZE_MAX ? "more than 4,096 LIFs" : NULL;
}

void qp_inventory_settle(struct qp_inventory *inventory, int64_t now_ms)
{
    size_t kept = 0;
    for (size_t i = 0; i < inventory->lif_count; i++)
        if (now_ms - MAX(inventory->lifs[i].sampled_ms, inventory->lifs[i].expires_ms) <= DAY_MS &&
            kept++ != i)
            inventory->lifs[kept - 1] = inventory->lifs[i];
    bool has_forgotten = kept < inventory->lif_count;
    inventory->lif_count = kept;
    for (size_t i = 0; i < MAX_CARDS; i++) {
        struct qp_card *card = &inventory->cards[i];
        if (has_forgotten)
            drop_orphans(inventory, &card->qps);
        if (!card->qps.count) {
            card->key[0] = '\0';
            card->listed_count = 0;
        }
    }
    identity_assign(inventory->lifs, inventory->lif_count, sizeof *inventory->lifs);
}

void qp_inventory_free(struct qp_inventory *inventory)
{
    for (size_t i = 0; i < MAX_CARDS; i++)
        free(inventory->cards[i].qps.items);
    free(inventory->lifs);
}
