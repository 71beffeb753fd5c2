/* The splitter, the QP decoder and the inventory. The input is a series of outputs, separated by NUL bytes.
 */
#include "fuzz.h"

#include "nicctl/qp_rows.h"
#include "nicctl/splitter.h"

static void take_output(struct qp_inventory *inventory, const char *bytes, size_t size)
{
    struct qp_listing listing = {.room = 50, .may_be_partial = size % 2};
    struct splitter splitter = {.take = qp_listing_take, .context = &listing};
    for (size_t at = 0, piece = 1 + size % 61; at < size; at += piece)
        splitter_feed(&splitter, bytes + at, MIN(piece, size - at));
    splitter_end(&splitter);
    require(splitter.document || *splitter.error);
    json_object *card = fields_item(fields_member(splitter.document, "nic"), 0);
    if (card)
        qp_inventory_take(inventory, qp_inventory_card(inventory, "slot"), &listing, card, 1);
    free(listing.qps.items);
    splitter_free(&splitter);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct snapshot nic, snapshot;
    if (!nic.schema) {
        log_mute();
        snapshot_init(&nic, tables_schema(COLLECTOR_NIC), "");
        snapshot_init(&snapshot, tables_schema(COLLECTOR_QP), "");
    }
    struct qp_inventory inventory = {0};
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strnlen((const char *)data + at, size - at);
        take_output(&inventory, (const char *)data + at, length);
    }
    for (size_t i = 0; i < inventory.lif_count; i++)
        inventory.lifs[i].expires_ms = NEVER_MS - 1;
    qp_inventory_settle(&inventory, 1);
    qp_rows_add(&snapshot, &inventory, &nic, 3, true, 1);
    for (size_t i = 0; i < snapshot.schema->table_count; i++)
        check_built(&snapshot.tables[i]);
    qp_inventory_free(&inventory);
    return 0;
}
