#include "qp_rows.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* What is served of a LIF. One that has no name is not served. */
struct served_lif {
    const struct qp_lif *lif;
    bool is_fresh;
    char name[AMD_TEXT_SIZE];
};

struct candidate {
    struct qp *qp;
    const struct served_lif *owner;
};

static struct served_lif serve_lif(const struct qp_lif *lif, struct snapshot *nic, int64_t now_ms)
{
    struct served_lif served = {lif, now_ms < lif->expires_ms, ""};
    struct rows *lifs = snapshot_rows(nic, &amd_lif_table);
    size_t position;
    if (rows_find(lifs, &lif->identity.index, 1, &position))
        rows_text(lifs, position, AMD_LIF_NAME, now_ms, served.name, sizeof served.name);
    if (!*served.name && lif->is_listed)
        TEXT_COPY(served.name, lif->id);
    return served;
}

static struct draft begin_row(struct rows *rows, const uint32_t *index, const struct qp_lif *lif)
{
    struct draft row = rows_add(rows, index);
    draft_set_expiry(row, FRESH_COUNTERS, lif->expires_ms);
    return row;
}

static void add_totals(struct snapshot *snapshot, const struct served_lif *served)
{
    static const uint64_t none[VALUE_WORDS];
    const struct qp_lif *lif = served->lif;
    struct draft row = begin_row(snapshot_rows(snapshot, &amd_lif_qp_table), &lif->identity.index, lif);
    draft_set_text(row, AMD_LIF_QP_NAME, served->name);
    draft_set(row, AMD_LIF_QP_SAMPLE_AGE, (uint64_t)lif->sampled_ms);
    draft_set(row, AMD_LIF_QP_DISCONTINUITY, (uint64_t)lif->discontinuity_ms);
    draft_set(row, AMD_LIF_QP_COUNT, lif->qp_count);
    /* Over no QPs every sum is truly 0. Once there are some, it shows which values this firmware has. */
    bool is_empty = !lif->qp_count && !memcmp(lif->seen, none, sizeof none);
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++)
        if (is_empty || bit_test(lif->seen, i))
            draft_set(row, AMD_FIRST_COUNTER + i, lif->totals[i]);
}

static void add_qp(struct snapshot *snapshot, struct candidate candidate)
{
    const struct qp *qp = candidate.qp;
    const struct qp_lif *lif = candidate.owner->lif;
    char name[AMD_TEXT_SIZE];
    TEXT_FORMAT(name, "%.48s/qp%u", candidate.owner->name, qp->number);
    struct draft row =
        begin_row(snapshot_rows(snapshot, &amd_qp_table), (uint32_t[]){lif->identity.index, qp->number}, lif);
    draft_set_text(row, AMD_QP_NAME, name);
    draft_set(row, AMD_QP_SAMPLE_AGE, (uint64_t)lif->sampled_ms);
    draft_set(row, AMD_QP_DISCONTINUITY, (uint64_t)qp->discontinuity_ms);
    for (size_t i = 0; i < AMD_QP_VALUE_COUNT; i++)
        if (bit_test(qp->present, i))
            draft_set(row, AMD_FIRST_COUNTER + i, qp_value(qp, i));
}

/* A rate takes two samples of one row, so a QP keeps its row until another has twice as much that is new. */
static uint64_t weight(const struct qp *qp, uint64_t amount)
{
    return qp->has_row ? amount + MIN(amount, UINT64_MAX - amount) : amount;
}

static int compare_interest(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return compare_numbers(b->owner->is_fresh, a->owner->is_fresh)   ?:
           compare_numbers(weight(b->qp, b->qp->new_errors), weight(a->qp, a->qp->new_errors))     ?:
           compare_numbers(weight(b->qp, b->qp->new_bytes), weight(a->qp, a->qp->new_bytes)) ?:
 compare_numbers(b->qp->has_row, a->qp->has_row)       ?:
           compare_numbers(a->qp->number, b->qp->number)             ?:
           compare_numbers(a->owner->lif->identity.index, b->owner->lif->identity.index);
}

static size_t add_qps(struct snapshot *snapshot, struct qp_inventory *inventory,
                      const struct served_lif *lifs, size_t most_rows)
{
    struct candidate *candidates = array_resize(NULL, qp_inventory_count(inventory), sizeof *candidates);
    size_t count = 0;
    for (const struct qp_card *card = inventory->cards; card < inventory->cards + MAX_CARDS; card++) {
        for (size_t i = 0; i < card->qps.count; i++) {
            struct qp *qp = &card->qps.items[i];
            const struct served_lif *owner = &lifs[qp_inventory_lif(inventory, qp->lif) - inventory->lifs];
            if (*owner->name && !qp->missed_samples)
                candidates[count++] = (struct candidate){qp, owner};
        }
    }
    if (count > most_rows)
        qsort(candidates, count, sizeof *candidates, compare_interest);
    for (size_t i = 0; i < count; i++) {
        candidates[i].qp->has_row = i < most_rows;
        if (i < most_rows)
            add_qp(snapshot, candidates[i]);
    }
    free(candidates);
    return MIN(count, most_rows);
}

void qp_rows_add(struct snapshot *snapshot, struct qp_inventory *inventory, struct snapshot *nic,
                 size_t most_rows, bool has_every_card, int64_t now_ms)
{
    struct served_lif *lifs = array_resize(NULL, inventory->lif_count, sizeof *lifs);
    uint64_t qp_count = 0;
    int64_t expires_ms = NEVER_MS;
    bool serves_any = false;
    for (size_t i = 0; i < inventory->lif_count; i++) {
        lifs[i] = serve_lif(&inventory->lifs[i], nic, now_ms);
        if (!*lifs[i].name)
            continue;
        add_totals(snapshot, &lifs[i]);
        serves_any = true;
        if (lifs[i].is_fresh) {
            qp_count += inventory->lifs[i].qp_count;
            expires_ms = MIN(expires_ms, inventory->lifs[i].expires_ms);
        }
    }
    if (serves_any) {
        size_t row_count = add_qps(snapshot, inventory, lifs, most_rows);
        struct draft row = rows_add(snapshot_rows(snapshot, &amd_scalars), &(uint32_t){0});
        draft_set(row, AMD_QP_COUNT, qp_count);
        draft_set(row, AMD_QP_ROWS, row_count);
        draft_set_expiry(row, FRESH_COUNTERS, has_every_card && expires_ms != NEVER_MS ? expires_ms : 0);
    }
    free(lifs);
}
