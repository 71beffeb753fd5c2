#include "inventory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct card *inventory_card_by_id(const struct inventory *inventory, const char *id)
{
    for (size_t i = 0; i < inventory->card_count; i++)
        if (!inventory->cards[i].missing_since_ms && !strcasecmp(inventory->cards[i].id, id))
            return &inventory->cards[i];
    return NULL;
}

struct card *inventory_card_by_key(const struct inventory *inventory, const char *key)
{
    for (size_t i = 0; i < inventory->card_count; i++)
        if (!strcmp(inventory->cards[i].identity.key, key))
            return &inventory->cards[i];
    return NULL;
}

struct nic_port *inventory_port_by_id(const struct inventory *inventory, const struct card *card,
                                      const char *id)
{
    for (size_t i = 0; i < inventory->port_count; i++) {
        struct nic_port *port = &inventory->ports[i];
        if (!strcmp(port->member.card_key, card->identity.key) && !strcasecmp(port->member.id, id))
            return port;
    }
    return NULL;
}

struct nic_port *inventory_port_by_number(const struct inventory *inventory, const struct card *card,
                                          unsigned number)
{
    for (size_t i = 0; i < inventory->port_count; i++) {
        struct nic_port *port = &inventory->ports[i];
        if (!strcmp(port->member.card_key, card->identity.key) && port->number == number)
            return port;
    }
    return NULL;
}

struct card *inventory_add_card(struct inventory *inventory, const char *key)
{
    if (inventory->card_count == MAX_CARDS)
        return NULL;
    inventory->cards = array_resize(inventory->cards, inventory->card_count + 1, sizeof(struct card));
    struct card *card = memset(&inventory->cards[inventory->card_count++], 0, sizeof *card);
    TEXT_COPY(card->identity.key, key);
    return card;
}

static void start_member(struct member *member, const struct card *card, int64_t now_ms)
{
    TEXT_COPY(member->card_key, card->identity.key);
    member->admin_state = member->oper_state = AMD_UNKNOWN;
    member->discontinuity_ms = now_ms;
}

struct nic_port *inventory_add_port(struct inventory *inventory, const struct card *card, int64_t now_ms)
{
    if (inventory->port_count == MAX_PORTS)
        return NULL;
    inventory->ports = array_resize(inventory->ports, inventory->port_count + 1, sizeof(struct nic_port));
    struct nic_port *port = memset(&inventory->ports[inventory->port_count++], 0, sizeof *port);
    start_member(&port->member, card, now_ms);
    return port;
}

void inventory_rebase_port(struct nic_port *port, int64_t now_ms)
{
    for (size_t i = 0; i < COUNT_OF(port->counters); i++)
        counter_rebase(&port->counters[i]);
    counter_rebase(&port->link_downs);
    port->member.id[0] = '\0';
    port->member.discontinuity_ms = now_ms;
    port->member.state_expires_ms = port->member.counters_expire_ms = port->rates_expire_ms = 0;
}

void inventory_lif_key(char key[IDENTITY_KEY_SIZE], const char *card_key, const char *lif_id)
{
    text_format(key, IDENTITY_KEY_SIZE, "%s/%s", card_key, lif_id);
    for (; *key; key++)
        *key = (char)tolower((uint8_t)*key);
}

struct lif *inventory_lif(struct inventory *inventory, const struct card *card, const char *id,
                          int64_t now_ms)
{
    char key[IDENTITY_KEY_SIZE];
    struct lif *lif = NULL;
    inventory_lif_key(key, card->identity.key, id);
    for (size_t tried = 0; tried < inventory->lif_count; tried++) {
        inventory->last_lif = (inventory->last_lif + 1) % inventory->lif_count;
        struct lif *candidate = &inventory->lifs[inventory->last_lif];
        if (!strcmp(candidate->member.identity.key, key)) {
            return candidate;
        }
        if (candidate->member.gone_since_ms && inventory->lif_count == MAX_LIFS)
            lif = candidate;
    }
    if (inventory->lif_count < MAX_LIFS) {
        inventory->lifs =
            array_grow(inventory->lifs, inventory->lif_count, &inventory->lif_capacity, sizeof *lif);
        lif = &inventory->lifs[inventory->lif_count++];
    }
    if (!lif)
        return NULL;
    memset(lif, 0, sizeof *lif);
    start_member(&lif->member, card, now_ms);
    TEXT_COPY(lif->member.identity.key, key);
    TEXT_COPY(lif->member.id, id);
    return lif;
}

static bool is_long_gone(int64_t since_ms, int64_t now_ms)
{
    return since_ms && now_ms - since_ms > DAY_MS;
}

void inventory_settle(struct inventory *inventory, int64_t now_ms)
{
    for (size_t i = inventory->card_count; i-- > 0;)
        if (is_long_gone(inventory->cards[i].missing_since_ms, now_ms))
            memmove(&inventory->cards[i], &inventory->cards[--inventory->card_count], sizeof(struct card));
    for (size_t i = inventory->port_count; i-- > 0;) {
        struct nic_port *port = &inventory->ports[i];
        const struct card *card = inventory_card_by_key(inventory, port->member.card_key);
        if (card && !is_long_gone(port->member.gone_since_ms, now_ms))
            TEXT_FORMAT(port->member.identity.key, "%s/%u",
                        *card->ethernet_address ? card->ethernet_address : card->identity.key, port->number);
        else
            memmove(port, &inventory->ports[--inventory->port_count], sizeof *port);
    }
    for (size_t i = inventory->lif_count; i-- > 0;) {
        struct lif *lif = &inventory->lifs[i];
        if (is_long_gone(lif->member.gone_since_ms, now_ms) ||
            !inventory_card_by_key(inventory, lif->member.card_key))
            memmove(lif, &inventory->lifs[--inventory->lif_count], sizeof *lif);
    }
    identity_assign(inventory->cards, inventory->card_count, sizeof(struct card));
    identity_assign(inventory->ports, inventory->port_count, sizeof(struct nic_port));
    identity_assign(inventory->lifs, inventory->lif_count, sizeof(struct lif));
}

void inventory_free(struct inventory *inventory)
{
    free(inventory->cards);
    free(inventory->ports);
    free(inventory->lifs);
}
