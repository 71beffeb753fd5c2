/* `show lif` and `show lif statistics`. */
#include "member.h"

static struct member *decode_state(struct inventory *inventory, struct card *card, json_object *record,
                                   const char *id, UNUSED size_t position, struct moment when)
{
    struct lif *lif = inventory_lif(inventory, card, id, when.now_ms);
    if (lif)
        member_decode_state(&lif->member, record, "oper_state", when);
    return lif ? &lif->member : NULL;
}

static struct member *decode_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                        const char *id, UNUSED size_t position, struct moment when)
{
    struct lif *lif = inventory_lif(inventory, card, id, when.now_ms);
    if (lif)
        member_decode_counters(&lif->member, lif->counters, &amd_lif_table, record, when);
    return lif ? &lif->member : NULL;
}

const char *nic_decode_lifs(struct inventory *inventory, struct card *card, json_object *record,
                            struct moment when)
{
    static const struct member_list list = {"lif", LISTED_BY_STATE, decode_state};
    return member_decode_list(&list, inventory, card, record, when);
}

const char *nic_decode_lif_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                      struct moment when)
{
    static const struct member_list list = {"lif", LISTED_BY_STATISTICS, decode_statistics};
    return member_decode_list(&list, inventory, card, record, when);
}
