/* `show card`. */
#include "nic_decode.h"

#include <string.h>

static const char too_many_cards[] = "more than 64 cards";

/* False if the record has the key, but no address in it. */
static bool read_address(json_object *record, const char *key, char address[PCI_ADDRESS_SIZE])
{
    char text[AMD_TEXT_SIZE] = "";
    fields_keep_text(text, sizeof text, record, key);
    return text_to_pci_address(text, address) || !fields_has(record, key);
}

static void replace_card(struct inventory *inventory, struct card *card, int64_t now_ms)
{
    for (size_t i = 0; i < inventory->port_count; i++)
        if (!strcmp(inventory->ports[i].member.card_key, card->identity.key))
            inventory_rebase_port(&inventory->ports[i], now_ms);
    card->jobs = (struct card_jobs){.fault = card->jobs.fault};
}

static const char *decode_card(struct inventory *inventory, json_object *record, struct nic_reading when)
{
    char id[AMD_ID_SIZE], pci_address[PCI_ADDRESS_SIZE] = "", ethernet_address[PCI_ADDRESS_SIZE] = "";
    if (!fields_id(record, id))
        return "a card without a valid ID";
    read_address(record, "pcie_bdf", pci_address);
    bool is_ready = read_address(record, "eth_bdf", ethernet_address);
    const char *key = *pci_address ? pci_address : ethernet_address;
    struct card *card = inventory_card_by_id(inventory, id) ?: inventory_card_by_key(inventory, key);
    if (!card && !*key)
        return "a card without a PCI address";
    if (!card && !(card = inventory_add_card(inventory, key)))
        return too_many_cards;

    if (strcasecmp(card->id, id) != 0)
        replace_card(inventory, card, when.now_ms);
    TEXT_COPY(card->id, id);
    if (*ethernet_address || (is_ready && !*card->ethernet_address))
        TEXT_COPY(card->ethernet_address, *ethernet_address ? ethernet_address : key);
    fields_keep_text(card->product, sizeof card->product, record, "product_name");
    fields_keep_text(card->serial, sizeof card->serial, record, "serial_number");
    fields_keep_text(card->firmware, sizeof card->firmware, record, "firmware_version");
    card->expires_ms = when.expires_ms;
    card->missing_since_ms = 0;
    return *card->ethernet_address ? NULL : "a card without a valid eth_bdf";
}

const char *nic_decode_cards(struct inventory *inventory, json_object *cards, bool is_complete,
                             struct nic_reading when)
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
