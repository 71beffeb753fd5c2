/* What decoding a port and a LIF have in common. */
#pragma once

#include "nic_decode.h"

void member_decode_state(struct member *member, json_object *record, const char *oper_key,
                         struct moment when);

/* `counters` has one for each of the table's counter columns. */
void member_decode_counters(struct member *member, struct counter *counters, const struct table *table,
                            json_object *record, struct moment when);

enum listing_command { LISTED_BY_STATE = 1, LISTED_BY_STATISTICS = 2 };

/* Finds or adds the member that the `position`th record of a list is about, and decodes it. NULL to pass it
 * over. */
typedef struct member *member_decoder(struct inventory *inventory, struct card *card, json_object *record,
                                      const char *id, size_t position, struct moment when);

struct member_list {
    const char *key; /* "port" or "lif" */
    enum listing_command command;
    member_decoder *decode;
};

/* A nic_decoder for any such list. A member has gone when both of its commands agree that it has. */
const char *member_decode_list(const struct member_list *list, struct inventory *inventory, struct card *card,
                               json_object *record, struct moment when);
