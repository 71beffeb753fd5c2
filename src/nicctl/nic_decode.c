#include "nic_decode.h"

#include <string.h>

static const char too_many_cards[] = "more than 64 cards";
static const char too_many_ports[] = "more than 256 ports";
static const char too_many_lifs[] = "more than 4,096 LIFs";

/* A failing card may be listed with little but its ID, which is no reason to forget the rest. */
static void keep_text(char *kept, size_t size, json_object *record, const char *key)
{
    if (*fields_text(record, key))
        text_format(kept, size, "%s", fields_text(record, key));
}

/* Other hardware is behind the port's index from now on. */
static void rebase_port(struct nic_port *port, int64_t now_ms)
{
    for (size_t i = 0; i < COUNT_OF(port->counters); i++)
        counter_rebase(&port->counters[i]);
    counter_rebase(&port->link_downs);
    port->member.id[0] = '\0';
    port->member.discontinuity_ms = now_ms;
    port->member.state_expires_ms = port->member.counters_expire_ms = port->rates_expire_ms = 0;
}

static void replace_card(struct inventory *inventory, struct card *card, int64_t now_ms)
{
    for (size_t i = 0; i < inventory->port_count; i++)
        if (!strcmp(inventory->ports[i].member.card_key, card->identity.key))
            rebase_port(&inventory->ports[i], now_ms);
    card->session = (struct card_session){.fault = card->session.fault};
}

static const char *decode_card(struct inventory *inventory, json_object *record, struct moment when)
{
    char id[AMD_ID_SIZE], pci_address[PCI_ADDRESS_SIZE] = "", ethernet_address[PCI_ADDRESS_SIZE] = "";
    if (!fields_id(record, id))
        return "a card without a valid ID";
    text_to_pci_address(fields_text(record, "pcie_bdf"), pci_address);
    text_to_pci_address(fields_text(record, "eth_bdf"), ethernet_address);
    const char *key = *pci_address ? pci_address : ethernet_address;
    struct card *card = inventory_card_by_id(inventory, id) ?: inventory_card_by_key(inventory, key);
    if (!card && !*key)
        return "a card without a PCI address";
    if (!card && !(card = inventory_add_card(inventory, key)))
        return too_many_cards;

    if (strcasecmp(card->id, id) != 0)
        replace_card(inventory, card, when.now_ms);
    TEXT_COPY(card->id, id);
    if (*ethernet_address || !*card->ethernet_address)
        TEXT_COPY(card->ethernet_address, *ethernet_address ? ethernet_address : key);
    keep_text(card->product, sizeof card->product, record, "product_name");
    keep_text(card->serial, sizeof card->serial, record, "serial_number");
    keep_text(card->firmware, sizeof card->firmware, record, "firmware_version");
    card->expires_ms = when.expires_ms;
    card->missing_since_ms = 0;
    return NULL;
}

const char *nic_decode_cards(struct inventory *inventory, json_object *cards, bool is_complete,
                             struct moment when)
{
    if (fields_count(cards) > MAX_CARDS)
        return too_many_cards;
    const char *complaint = NULL;
    for (size_t i = 0; i < fields_count(cards); i++)
        complaint = decode_card(inventory, fields_item(cards, i), when) ?: complaint;
    for (size_t i = 0; i < inventory->card_count && is_complete; i++) {
        struct card *card = &inventory->cards[i];
        if (!card->missing_since_ms && !fields_find(cards, card->id)) {
            log_line("AMD card %s: nicctl no longer lists it", card->identity.key);
            card->missing_since_ms = when.now_ms;
        }
    }
    return complaint;
}

static void decode_member(struct member *member, json_object *record, const char *oper_key,
                          struct moment when)
{
    keep_text(member->name, sizeof member->name, record, "name");
    member->has_mac = text_to_mac(fields_text(record, "mac_address"), member->mac);
    member->admin_state = fields_state(record, "admin_state");
    member->oper_state = fields_state(record, oper_key);
    member->state_expires_ms = when.expires_ms;
}

static void decode_counters(struct member *member, struct counter *counters, const struct table *table,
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

static bool decode_link_downs(struct nic_port *port, json_object *record)
{
    uint64_t count;
    if (!text_to_u64(fields_text(record, amd_port_table.columns[AMD_PORT_LINK_DOWNS].key), &count))
        return false;
    counter_update(&port->link_downs, (struct reading){count, SOURCE_NICCTL, 0}, COUNTER_TRAFFIC);
    return true;
}

/* The port with this ID; else the one with this number, which takes the ID; else a new one. */
static struct nic_port *adopt_port(struct inventory *inventory, const struct card *card, const char *id,
                                   unsigned number, int64_t now_ms)
{
    struct nic_port *port = inventory_port_by_id(inventory, card, id);
    if (port)
        return port;
    port = inventory_port_by_number(inventory, card, number) ?: inventory_add_port(inventory, card, now_ms);
    if (!port)
        return NULL;
    if (*port->member.id)
        rebase_port(port, now_ms);
    TEXT_COPY(port->member.id, id);
    port->number = (uint8_t)number;
    return port;
}

static void decode_port(struct card *card, struct nic_port *port, json_object *record, struct moment when)
{
    enum amd_state before = port->member.oper_state;
    decode_member(&port->member, record, "operational_status", when);
    if (port->member.oper_state != before)
        card->session.lifs_job.due_ms = MIN(card->session.lifs_job.due_ms, when.now_ms);
    /* The speed under "spec" is only what was asked for. */
    double speed;
    bool has_speed =
        text_to_rate(fields_text(fields_member(record, "status") ?: record, "port_speed"), 0, &speed);
    port->speed_mbps = has_speed ? (uint64_t)(speed / 1e6 + 0.5) : 0;
    if (!text_to_u64(fields_text(record, "mtu"), &port->mtu))
        port->mtu = 0;
    port->has_link_downs = decode_link_downs(port, record) || port->downs_are_in_statistics;
    port->downs_are_in_statistics &= !*fields_text(record, amd_port_table.columns[AMD_PORT_LINK_DOWNS].key);
}

const char *nic_decode_ports(struct inventory *inventory, struct card *card, json_object *record,
                             struct moment when)
{
    json_object *ports = fields_member(record, "port");
    uint64_t taken[(UINT8_MAX + 1) / 64] = {1};
    if (fields_count(ports) > UINT8_MAX)
        return too_many_ports;
    for (size_t i = 0; i < fields_count(ports); i++) {
        json_object *item = fields_item(ports, i);
        char id[AMD_ID_SIZE];
        uint64_t number;
        if (!fields_id(item, id))
            continue;
        if (!text_to_u64(fields_text(item, "physical_port"), &number))
            number = i + 1;
        /* The ports of a split cable share a physical port. */
        for (number %= UINT8_MAX + 1; bit_test(taken, number);)
            number = (number + 1) % (UINT8_MAX + 1);
        bit_set(taken, number);
        struct nic_port *port = adopt_port(inventory, card, id, (unsigned)number, when.now_ms);
        if (!port)
            return too_many_ports;
        port->number = (uint8_t)number;
        decode_port(card, port, item, when);
    }
    return NULL;
}

const char *nic_decode_port_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                       struct moment when)
{
    json_object *ports = fields_member(record, "port");
    if (fields_count(ports) > UINT8_MAX)
        return too_many_ports;
    for (size_t i = 0; i < fields_count(ports); i++) {
        json_object *item = fields_item(ports, i);
        char id[AMD_ID_SIZE];
        if (!fields_id(item, id))
            continue;
        /* Until `show port` gives the port's number, its place in the list stands in, if that is free. */
        const struct nic_port *holder = inventory_port_by_number(inventory, card, (unsigned)i + 1);
        if (!inventory_port_by_id(inventory, card, id) && holder && *holder->member.id)
            continue;
        struct nic_port *port = adopt_port(inventory, card, id, (unsigned)i + 1, when.now_ms);
        if (!port)
            return too_many_ports;
        decode_counters(&port->member, port->counters, &amd_port_table, item, when);
        /* One source only, or a bogus zero from both would soon pass for a clear. */
        if (port->member.state_expires_ms && (!port->has_link_downs || port->downs_are_in_statistics))
            port->has_link_downs = port->downs_are_in_statistics = decode_link_downs(port, item);
    }
    return NULL;
}

const char *nic_decode_port_rates(struct inventory *inventory, struct card *card, json_object *record,
                                  struct moment when)
{
    json_object *ports = fields_member(record, "port");
    for (size_t i = 0; i < MIN(fields_count(ports), UINT8_MAX); i++) {
        char id[AMD_ID_SIZE];
        json_object *item = fields_item(ports, i);
        struct nic_port *port = fields_id(item, id) ? inventory_port_by_id(inventory, card, id) : NULL;
        for (size_t rate = 0; port && rate < RATE_COUNT; rate++) {
            size_t column = AMD_PORT_TX_KBPS + rate;
            double per_second;
            port->has_rate[rate] =
                text_to_rate(fields_text(item, amd_port_table.columns[column].key), 1, &per_second);
            if (port->has_rate[rate])
                port->rates[rate] =
                    (uint64_t)MIN(per_second / (column <= AMD_PORT_RX_KBPS ? 1e3 : 1) + 0.5, 1e18);
            port->rates_expire_ms = when.expires_ms;
        }
    }
    return NULL;
}

const char *nic_decode_lifs(struct inventory *inventory, struct card *card, json_object *record,
                            struct moment when)
{
    json_object *lifs = fields_member(record, "lif");
    if (fields_count(lifs) > MAX_LIFS)
        return too_many_lifs;
    for (size_t i = 0; i < inventory->lif_count; i++)
        if (!strcmp(inventory->lifs[i].member.card_key, card->identity.key))
            inventory->lifs[i].is_listed = false;
    for (size_t i = 0; i < fields_count(lifs); i++) {
        char id[AMD_ID_SIZE];
        if (!fields_id(fields_item(lifs, i), id))
            continue;
        struct lif *lif = inventory_lif(inventory, card, id, when.now_ms);
        if (!lif)
            return too_many_lifs;
        decode_member(&lif->member, fields_item(lifs, i), "oper_state", when);
        lif->is_listed = true;
    }
    /* A LIF has gone when both commands agree that it has. */
    for (size_t i = 0; i < inventory->lif_count; i++) {
        struct lif *lif = &inventory->lifs[i];
        if (!lif->is_listed && !lif->has_statistics && !strcmp(lif->member.card_key, card->identity.key))
            lif->gone_since_ms = lif->gone_since_ms ?: when.now_ms;
    }
    return NULL;
}

const char *nic_decode_lif_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                      struct moment when)
{
    json_object *lifs = fields_member(record, "lif");
    if (fields_count(lifs) > MAX_LIFS)
        return too_many_lifs;
    uint64_t before = 0, after = 0; /* hashes of the set of LIFs */
    for (size_t i = 0; i < inventory->lif_count; i++) {
        struct lif *lif = &inventory->lifs[i];
        if (lif->has_statistics && !strcmp(lif->member.card_key, card->identity.key)) {
            before += hash_text(0, lif->member.identity.key);
            lif->has_statistics = false;
        }
    }
    for (size_t i = 0; i < fields_count(lifs); i++) {
        char id[AMD_ID_SIZE];
        if (!fields_id(fields_item(lifs, i), id))
            continue;
        struct lif *lif = inventory_lif(inventory, card, id, when.now_ms);
        if (!lif)
            return too_many_lifs;
        after += lif->has_statistics ? 0 : hash_text(0, lif->member.identity.key);
        lif->has_statistics = true;
        decode_counters(&lif->member, lif->counters, &amd_lif_table, fields_item(lifs, i), when);
    }
    if (after != before)
        card->session.lifs_job.due_ms = MIN(card->session.lifs_job.due_ms, when.now_ms);
    return NULL;
}
