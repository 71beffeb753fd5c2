#include "member.h"

#include <string.h>

void member_decode_state(struct member *member, json_object *record, const char *oper_key, struct moment when)
{
    fields_keep_text(member->name, sizeof member->name, record, "name");
    member->has_mac = text_to_mac(fields_text(record, "mac_address"), member->mac);
    member->admin_state = fields_state(record, "admin_state");
    member->oper_state = fields_state(record, oper_key);
    member->state_expires_ms = when.expires_ms;
}

void member_decode_counters(struct member *member, struct counter *counters, const struct table *table,
                            json_object *record, struct moment when)
{
    uint64_t values[64 * VALUE_WORDS];
    fields_values(record, table, values, member->present);
    bool has_any = false;
    for (size_t i = 0; i < table->column_count - AMD_FIRST_COUNTER; i++) {
        if (bit_test(member->present, i)) {
            counter_update(&counters[i], (struct reading){values[i], SOURCE_NICCTL, 0}, COUNTER_TRAFFIC);
            has_any = true;
        }
    }
    if (has_any) {
        member->sampled_ms = when.now_ms;
        member->counters_expire_ms = when.expires_ms;
    }
}

static struct member *member_at(const struct inventory *inventory, bool is_lif, size_t position)
{
    if (position >= (is_lif ? inventory->lif_count : inventory->port_count))
        return NULL;
    return is_lif ? &inventory->lifs[position].member : &inventory->ports[position].member;
}

const char *member_decode_list(const struct member_list *list, struct inventory *inventory, struct card *card,
                               json_object *record, struct moment when)
{
    bool is_lif = !strcmp(list->key, "lif");
    const char *too_many = is_lif ? "more than 4,096 LIFs" : "more than 256 ports";
    json_object *items = fields_member(record, list->key);
    if (fields_count(items) > (is_lif ? MAX_LIFS : UINT8_MAX))
        return too_many;

    uint64_t change = 0; /* in a hash of the set that this command lists */
    struct member *member;
    for (size_t i = 0; (member = member_at(inventory, is_lif, i)); i++) {
        if (member->listed_by & list->command && !strcmp(member->card_key, card->identity.key)) {
            change -= hash_text(0, member->id);
            member->listed_by &= ~(unsigned)list->command;
        }
    }
    for (size_t i = 0; i < fields_count(items); i++) {
        char id[AMD_ID_SIZE];
        if (!fields_id(fields_item(items, i), id))
            continue;
        member = list->decode(inventory, card, fields_item(items, i), id, i, when);
        if (!member && member_at(inventory, is_lif, is_lif ? MAX_LIFS - 1 : MAX_PORTS - 1))
            return too_many;
        if (member) {
            change += member->listed_by & list->command ? 0 : hash_text(0, member->id);
            member->listed_by |= list->command;
            member->gone_since_ms = 0;
        }
    }
    /* A card that lists nothing at all is more likely failing than bare. */
    for (size_t i = 0; fields_count(items) && (member = member_at(inventory, is_lif, i)); i++)
        if (!member->listed_by && !strcmp(member->card_key, card->identity.key))
            member->gone_since_ms = member->gone_since_ms ?: when.now_ms;
    if (change && is_lif && list->command == LISTED_BY_STATISTICS)
        card->session.lifs_job.due_ms = MIN(card->session.lifs_job.due_ms, when.now_ms);
    return NULL;
}
