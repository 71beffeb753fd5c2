/* What decoding a port and a LIF have in common. */
#pragma once

#include "nic_decode.h"

void member_decode_state(struct member *member, json_object *record, const char *oper_key,
                         struct nic_reading when);

/* Starts a list with one empty sample, which it returns. `rate_mbps` is as the list has it. */
struct sample *member_begin_sample(struct sample_list *samples, uint32_t rate_mbps, struct nic_reading when);

/* The table has a column for each of the member's counters. */
void member_decode_counters(struct member *member, const struct table *table, json_object *record,
                            uint32_t rate_mbps, struct nic_reading when);

enum listing_command { LISTED_BY_STATE = 1, LISTED_BY_STATISTICS = 2 };

/* Finds or adds the member that the `position`th record of a list is about, and decodes it. NULL to pass it
 * over. */
typedef struct member *member_decoder(struct inventory *inventory, struct card *card, json_object *record,
                                      const char *id, size_t position, struct nic_reading when);

/* Ports, or LIFs. */
struct member_kind {
    const char *key;
    size_t most_on_a_card, most_in_all;
    const char *too_many;
    struct member *(*at)(const struct inventory *inventory, size_t position); /* NULL past the end */
};

struct member_list {
    const struct member_kind *kind;
    enum listing_command command;
    member_decoder *decode;
};

/*
 * A nic_decoder for any such list. A member has gone when both of its commands agree that it has.
 * `has_changed` gets whether the command lists other members than it did.
 */
const char *member_decode_list(const struct member_list *list, struct inventory *inventory, struct card *card,
                               json_object *record, struct nic_reading when, bool *has_changed);
