#include "inventory.h"

#include "fabric-snmpd/util/array.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define TRAITS(number, name, key, kind) [number] = {key, COUNTER_##kind, 1},
static const struct counter_traits port_traits[COUNTER_IDS] = {AMD_PORT_COUNTERS(TRAITS)};
static const struct counter_traits lif_traits[COUNTER_IDS] = {AMD_LIF_COUNTERS(TRAITS)};
static const struct counter_traits link_down_traits[COUNTER_IDS] = {
    TRAITS(AMD_PORT_LINK_DOWNS, "", "link-downs", EVENTS)};

static struct counter_set port_set = {"port counters", port_traits, .family = 1};
static struct counter_set lif_set = {"LIF counters", lif_traits, .family = 1};
static struct counter_set link_down_set = {"link-down counter", link_down_traits, .family = 1};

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

static void start_member(struct member *member, struct counter_set *set, const struct card *card,
                         int64_t now_ms)
{
    totals_init(&member->totals, counter_set_prepare(set));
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
    start_member(&port->member, &port_set, card, now_ms);
    totals_init(&port->link_downs, counter_set_prepare(&link_down_set));
    return port;
}

struct lif *inventory_add_lif(struct inventory *inventory, const struct card *card, int64_t now_ms)
{
    if (inventory->lif_count == MAX_LIFS)
        return NULL;
    inventory->lifs =
        array_grow(inventory->lifs, inventory->lif_count, &inventory->lif_capacity, sizeof(struct lif));
    struct lif *lif = memset(&inventory->lifs[inventory->lif_count++], 0, sizeof *lif);
    start_member(&lif->member, &lif_set, card, now_ms);
    return lif;
}

static void drop_port(struct inventory *inventory, struct nic_port *port)
{
    totals_free(&port->member.totals);
    totals_free(&port->link_downs);
    memmove(port, &inventory->ports[--inventory->port_count], sizeof *port);
}

static void drop_lif(struct inventory *inventory, struct lif *lif)
{
    totals_free(&lif->member.totals);
    memmove(lif, &inventory->lifs[--inventory->lif_count], sizeof *lif);
}

void inventory_rebase_port(struct nic_port *port, int64_t now_ms)
{
    totals_forget_marks(&port->member.totals);
    totals_forget_marks(&port->link_downs);
    port->member.id[0] = '\0';
    port->member.discontinuity_ms = now_ms;
    port->member.state_expires_ms = port->rates_expire_ms = 0;
    port->member.totals.events.expires_ms = port->member.totals.traffic.expires_ms = 0;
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
    if (lif)
        drop_lif(inventory, lif);
    lif = inventory_add_lif(inventory, card, now_ms);
    if (!lif)
        return NULL;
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
            drop_port(inventory, port);
    }
    for (size_t i = inventory->lif_count; i-- > 0;) {
        struct lif *lif = &inventory->lifs[i];
        if (is_long_gone(lif->member.gone_since_ms, now_ms) ||
            !inventory_card_by_key(inventory, lif->member.card_key))
            drop_lif(inventory, lif);
    }
    identity_assign(inventory->cards, inventory->card_count, sizeof(struct card));
    identity_assign(inventory->ports, inventory->port_count, sizeof(struct nic_port));
    identity_assign(inventory->lifs, inventory->lif_count, sizeof(struct lif));
}

void inventory_free(struct inventory *inventory)
{
    while (inventory->port_count)
        drop_port(inventory, inventory->ports);
    while (inventory->lif_count)
        drop_lif(inventory, inventory->lifs);
    free(inventory->cards);
    free(inventory->ports);
    free(inventory->lifs);
}
