/* The card, port and LIF decoders. The input is a series of outputs, separated by NUL bytes; each goes to
 * all. */
#include "fuzz.h"

#include "nicctl/nic_decode.h"
#include "nicctl/nic_rows.h"
#include "nicctl/splitter.h"

static void take_output(struct inventory *inventory, const char *bytes, size_t size)
{
    static nic_decoder *const decoders[] = {nic_decode_port_statistics, nic_decode_lif_statistics,
                                            nic_decode_ports, nic_decode_lifs, nic_decode_port_rates};
    const struct nic_reading when = {1, 2, 1};
    struct splitter splitter = {0};
    splitter_feed(&splitter, bytes, size);
    splitter_end(&splitter);
    json_object *cards = fields_member(splitter.document, "nic");
    nic_decode_cards(inventory, cards, size % 2, when);
    for (size_t i = 0; i < inventory->card_count; i++) {
        json_object *record = fields_find(cards, inventory->cards[i].id);
        for (size_t decoder = 0; record && decoder < COUNT_OF(decoders); decoder++)
            decoders[decoder](inventory, &inventory->cards[i], record, when);
    }
    inventory_settle(inventory, when.now_ms);
    splitter_free(&splitter);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct snapshot snapshot;
    if (!snapshot.schema) {
        log_mute();
        snapshot_init(&snapshot, tables_schema(COLLECTOR_NIC), "");
    }
    struct inventory inventory = {0};
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strnlen((const char *)data + at, size - at);
        take_output(&inventory, (const char *)data + at, length);
    }
    nic_rows_add(&snapshot, &inventory, &(struct settings){0});
    for (size_t i = 0; i < snapshot.schema->table_count; i++)
        check_built(&snapshot.tables[i]);
    inventory_free(&inventory);
    return 0;
}
