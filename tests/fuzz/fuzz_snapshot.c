/*
 * The loader of snapshots. An input of even length gets its checksums mended first, as if a faulty writer
 * had made it, so that the checks behind them are reached.
 */
#include "fuzz.h"

#include "fabric-snmpd/store/snapshot.h"
#include "store/row_format.h"

#include "fabric-snmpd/mib/tables.h"

/* Returns the size that the header then claims, if the input has that much. */
static size_t mend_header(const struct snapshot *snapshot, struct snapshot_header *header, size_t size)
{
    size_t claimed = snapshot_header_size(snapshot);
    for (struct rows_summary *table = header->tables; table < header->tables + snapshot->schema->table_count;
         table++) {
        table->count %= size / sizeof(struct row) + 2;
        table->words %= size / sizeof(uint64_t) + 2;
        claimed += table->count * sizeof(uint32_t) + table->words * sizeof(uint64_t);
    }
    header->checksum = snapshot_header_checksum(snapshot, header);
    return MIN(claimed, size);
}

static void mend_rows(struct rows *rows)
{
    for (size_t i = 0; i < rows->summary.count; i++) {
        size_t start = rows->starts[i];
        if (rows_at(rows, i)->size >= rows->cells_at &&
            start + row_words(rows_at(rows, i)->size) <= rows->summary.words)
            ((struct row *)(rows->data + start))->checksum = row_checksum(rows_at(rows, i));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct snapshot snapshot;
    snapshot_init(&snapshot, tables_schema(COLLECTOR_PORTS), "");
    bool is_mended = size % 2 == 0 && size >= snapshot_header_size(&snapshot);
    void *bytes = memcpy(array_resize(NULL, size, 1), data, size);
    if (is_mended) {
        size = mend_header(&snapshot, bytes, size);
        bytes = array_resize(bytes, size, 1);
    }
    if (snapshot_parse(&snapshot, bytes, size)) {
        require(strlen(snapshot.report.error) < MESSAGE_SIZE &&
                strlen(snapshot.report.reason) < MESSAGE_SIZE);
        for (struct rows *rows = snapshot.tables; rows < snapshot.tables + snapshot.schema->table_count;
             rows++) {
            if (is_mended)
                mend_rows(rows);
            walk(rows, 1, false);
        }
    }
    snapshot_free(&snapshot);
    free(bytes);
    return 0;
}
