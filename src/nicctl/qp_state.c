#include "qp_state.h"

#include "fabric-snmpd/util/array.h"

static const struct state_field lif_fields[] = {
    STATE_FIELD("key", struct qp_lif, identity.key),
    STATE_FIELD("index", struct qp_lif, identity.index),
    STATE_FIELD("card key", struct qp_lif, card_key),
    STATE_FIELD("id", struct qp_lif, id),
    STATE_FIELD("serial", struct qp_lif, serial),
    STATE_FIELD("qp count", struct qp_lif, qp_count),
    STATE_FIELD("is listed", struct qp_lif, is_listed),
    STATE_FIELD("sampled", struct qp_lif, sampled_ms),
    STATE_FIELD("expires", struct qp_lif, expires_ms),
    STATE_FIELD("discontinuity", struct qp_lif, discontinuity_ms),
    {0},
};

static const struct state_field card_fields[] = {
    STATE_FIELD("key", struct qp_card, key),
    STATE_FIELD("listed count", struct qp_card, listed_count),
    {0},
};

static const struct state_field qp_fields[] = {
    STATE_FIELD("lif", struct qp, lif),
    STATE_FIELD("number", struct qp, number),
    STATE_FIELD("zero samples", struct qp, zero_samples),
    STATE_FIELD("missed samples", struct qp, missed_samples),
    STATE_FIELD("has row", struct qp, has_row),
    STATE_FIELD("discontinuity", struct qp, discontinuity_ms),
    STATE_FIELD("new errors", struct qp, new_errors),
    STATE_FIELD("new bytes", struct qp, new_bytes),
    {0},
};

/* The values of a QP that were not read as they stand follow it, in records of these kinds. */
static const char unread_kind[] = "unread values", zeroed_kind[] = "values read as zero";

static const char *value_name(size_t value)
{
    return amd_qp_table.columns[AMD_FIRST_COUNTER + value].key;
}

static void put_values(struct state_writer *writer, const uint64_t *values, const uint64_t which[VALUE_WORDS])
{
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++)
        if (bit_test(which, i))
            state_put(writer, value_name(i), values[i]);
}

static void get_values(struct state_record *record, uint64_t *values, uint64_t which[VALUE_WORDS])
{
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++)
        if (state_get(record, value_name(i), &values[i]))
            bit_set(which, i);
}

static void put_if_any(struct state_writer *writer, const char *kind, const struct qp *qp,
                       const uint64_t which[VALUE_WORDS])
{
    uint64_t any = 0;
    for (size_t i = 0; i < VALUE_WORDS; i++)
        any |= which[i];
    if (any) {
        state_begin(writer, kind);
        put_values(writer, qp->values, which);
    }
}

static void save_qp(struct state_writer *writer, const struct qp *qp)
{
    uint64_t unread[VALUE_WORDS] = {0};
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++)
        if (qp->values[i] && !bit_test(qp->present, i))
            bit_set(unread, i);
    state_begin(writer, "QP");
    state_put_fields(writer, qp_fields, qp);
    put_values(writer, qp->values, qp->present);
    put_if_any(writer, unread_kind, qp, unread);
    put_if_any(writer, zeroed_kind, qp, qp->zeroed);
}

void qp_state_save(struct state_writer *writer, const void *context)
{
    const struct qp_inventory *inventory = context;
    for (size_t i = 0; i < inventory->lif_count; i++) {
        state_begin(writer, "LIF");
        state_put_fields(writer, lif_fields, &inventory->lifs[i]);
        put_values(writer, inventory->lifs[i].totals, inventory->lifs[i].seen);
    }
    for (const struct qp_card *card = inventory->cards; card < inventory->cards + MAX_CARDS; card++) {
        if (!*card->key)
            continue;
        state_begin(writer, "card");
        state_put_fields(writer, card_fields, card);
        for (size_t i = 0; i < card->qps.count; i++)
            save_qp(writer, &card->qps.items[i]);
    }
}

static void restore_lif(struct qp_inventory *inventory, struct state_record *record)
{
    struct qp_lif lif = {0};
    state_get_fields(record, lif_fields, &lif);
    get_values(record, lif.totals, lif.seen);
    inventory->lifs = array_grow(inventory->lifs, inventory->lif_count, &inventory->lif_capacity, sizeof lif);
    inventory->lifs[inventory->lif_count++] = lif;
}

void qp_state_restore(struct state_record *record, void *context)
{
    struct qp_restoring *restoring = context;
    struct qp_list *qps = restoring->card ? &restoring->card->qps : NULL;
    struct qp *last = qps && qps->count ? &qps->items[qps->count - 1] : NULL;
    if (qps && state_is(record, "QP")) {
        struct qp qp = {0};
        state_get_fields(record, qp_fields, &qp);
        get_values(record, qp.values, qp.present);
        if (qp_inventory_lif(restoring->inventory, qp.lif))
            *qp_list_add(qps) = qp;
    } else if (last && state_is(record, unread_kind)) {
        get_values(record, last->values, (uint64_t[VALUE_WORDS]){0});
    } else if (last && state_is(record, zeroed_kind)) {
        get_values(record, last->values, last->zeroed);
    } else if (state_is(record, "LIF")) {
        restore_lif(restoring->inventory, record);
    } else if (state_is(record, "card")) {
        struct qp_card card = {0};
        state_get_fields(record, card_fields, &card);
        restoring->card = qp_inventory_card(restoring->inventory, card.key);
        if (restoring->card)
            restoring->card->listed_count = card.listed_count;
    }
}
