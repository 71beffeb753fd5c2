/*
 * The loader of snapshots. An input of even length gets its checksums mended first, as if a faulty writer
 * had made it, so that the checks behind them are reached.
 */
#include "fuzz.h"

#include "store/row_format.h"
#include "store/snapshot_format.h"

#include "fabric-snmpd/mib/tables.h"

static void mend_header(const struct snapshot *snapshot, struct snapshot_header *header, size_t size)
{
    header->tables[0].count %= size / snapshot->tables[0].row_size + 2;
    header->checksum = snapshot_header_checksum(snapshot->layout, header);
}

/* The size that the header claims, if the input has that much. */
static size_t claimed_size(const struct snapshot *snapshot, const struct snapshot_header *header, size_t size)
{
    size_t claimed = sizeof *header;
    for (size_t i = 0; i < SNAPSHOT_MAX_TABLES; i++)
        claimed += header->tables[i].count * snapshot->tables[i].row_size;
    return MIN(claimed, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct snapshot empty;
    if (!empty.schema)
        snapshot_init(&empty, &ports_schema, "");
    struct snapshot snapshot = empty;
    bool is_mended = size % 2 == 0 && size >= sizeof(struct snapshot_header);
    void *bytes = memcpy(array_resize(NULL, size, 1), data, size);
    if (is_mended) {
        mend_header(&snapshot, bytes, size);
        size = claimed_size(&snapshot, bytes, size);
        bytes = array_resize(bytes, size, 1);
    }
    if (snapshot_parse(&snapshot, bytes, size)) {
        require(strlen(snapshot.report.error) < MESSAGE_SIZE &&
                strlen(snapshot.report.missing) < MESSAGE_SIZE);
        for (struct rows *rows = snapshot.tables; rows < snapshot.tables + SNAPSHOT_MAX_TABLES; rows++) {
            for (size_t i = 0; is_mended && i < rows->summary.count; i++) {
                struct row *row = (void *)(rows->data + i * rows->row_size);
                row->checksum = row_checksum(row, rows->row_size);
            }
            walk(rows, 1, false);
        }
    }
    free(bytes);
    return 0;
}
