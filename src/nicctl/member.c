#include "member.h"

#include "fabric-snmpd/util/hash.h"

#include <string.h>

void member_decode_state(struct member *member, json_object *record, const char *oper_key,
                         struct nic_reading when)
{
    fields_keep_text(member->name, sizeof member->name, record, "name");
    member->has_mac = text_to_mac(fields_text(record, "mac_address"), member->mac);
    member->admin_state = fields_state(record, "admin_state");
    member->oper_state = fields_state(record, oper_key);
    member->state_read_ms = when.now_ms;
    member->state_expires_ms = when.expires_ms;
}

struct sample *member_begin_sample(struct sample_list *samples, uint32_t rate_mbps, struct nic_reading when)
{
    samples->expires_ms = when.expires_ms;
    samples->interval_ms = when.interval_ms;
    samples->transit_ms = NIC_TRANSIT_MS;
    samples->rate_mbps = rate_mbps;
    samples->count = 0;
    return sample_list_add(samples, SOURCE_NICCTL, when.now_ms);
}

void member_decode_counters(struct member *member, const struct table *table, json_object *record,
                            uint32_t rate_mbps, struct nic_reading when)
{
    uint64_t values[64 * VALUE_WORDS], present[VALUE_WORDS];
    struct sample_list samples;
    struct sample *sample = member_begin_sample(&samples, rate_mbps, when);
    fields_values(record, table, values, present);
    for (size_t i = 0; i < table->column_count - AMD_FIRST_COUNTER; i++)
        if (bit_test(present, i))
            sample_add(sample, AMD_FIRST_COUNTER + (unsigned)i, values[i], 64);
    struct changes changes;
    totals_take(&member->totals, &samples, &changes);
}

const char *member_decode_list(const struct member_list *list, struct inventory *inventory, struct card *card,
                               json_object *record, struct nic_reading when, bool *has_changed)
{
    const struct member_kind *kind = list->kind;
    json_object *items = fields_member(record, kind->key);
    *has_changed = false;
    if (fields_count(items) > kind->most_on_a_card)
        return kind->too_many;

    uint64_t change = 0; /* in a hash of the set that this command lists */
    struct member *member;
    for (size_t i = 0; (member = kind->at(inventory, i)); i++) {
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
        if (!member && kind->at(inventory, kind->most_in_all - 1))
            return kind->too_many;
        if (member) {
            change += member->listed_by & list->command ? 0 : hash_text(0, member->id);
            member->listed_by |= list->command;
            member->gone_since_ms = 0;
        }
    }
    /* A card that lists nothing at all is more likely failing than bare. */
    for (size_t i = 0; fields_count(items) && (member = kind->at(inventory, i)); i++)
        if (!member->listed_by && !strcmp(member->card_key, card->identity.key))
            member->gone_since_ms = member->gone_since_ms ?: when.now_ms;
    *has_changed = change != 0;
    return NULL;
}
