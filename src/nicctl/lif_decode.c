/* `show lif` and `show lif statistics`. */
#include "member.h"

static struct member *lif_at(const struct inventory *inventory, size_t position)
{
    return position < inventory->lif_count ? &inventory->lifs[position].member : NULL;
}

static const struct member_kind lifs = {"lif", MAX_LIFS, MAX_LIFS, "more than 4,096 LIFs", lif_at};

static struct member *decode_state(struct inventory *inventory, struct card *card, json_object *record,
                                   const char *id, UNUSED size_t position, struct nic_reading when)
{
    struct lif *lif = inventory_lif(inventory, card, id, when.now_ms);
    if (lif)
        member_decode_state(&lif->member, record, "oper_state", when);
    return lif ? &lif->member : NULL;
}

static struct member *decode_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                        const char *id, UNUSED size_t position, struct nic_reading when)
{
    struct lif *lif = inventory_lif(inventory, card, id, when.now_ms);
    if (lif)
        member_decode_counters(&lif->member, &amd_lif_table, record, 0, when);
    return lif ? &lif->member : NULL;
}

const char *nic_decode_lifs(struct inventory *inventory, struct card *card, json_object *record,
                            struct nic_reading when)
{
    static const struct member_list list = {&lifs, LISTED_BY_STATE, decode_state};
    return member_decode_list(&list, inventory, card, record, when, &(bool){0});
}

const char *nic_decode_lif_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                      struct nic_reading when)
{
    static const struct member_list list = {&lifs, LISTED_BY_STATISTICS, decode_statistics};
    bool has_changed;
    const char *complaint = member_decode_list(&list, inventory, card, record, when, &has_changed);
    if (has_changed)
        card->jobs.lifs.due_ms = MIN(card->jobs.lifs.due_ms, when.now_ms);
    return complaint;
}
