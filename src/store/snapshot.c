#include "fabric-snmpd/store/snapshot.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <stdlib.h>
#include <string.h>

/* Raise this when the header or a row changes its meaning. A change of columns is noticed by itself. */
enum { SNAPSHOT_FORMAT_VERSION = 6 };

size_t snapshot_header_size(const struct snapshot *snapshot)
{
    return sizeof(struct snapshot_header) + snapshot->schema->table_count * sizeof(struct rows_summary);
}

uint64_t snapshot_header_checksum(const struct snapshot *snapshot, const struct snapshot_header *header)
{
    return hash_bytes(snapshot->layout, &header->report,
                      snapshot_header_size(snapshot) - sizeof header->checksum);
}

static void start_table(struct snapshot *snapshot, size_t position)
{
    rows_init(&snapshot->tables[position], snapshot->schema->tables[position]);
    snapshot->tables[position].shares_cells = snapshot->schema->shares_cells;
}

void snapshot_init(struct snapshot *snapshot, const struct schema *schema, const char *run_dir)
{
    const uint64_t format[] = {SNAPSHOT_FORMAT_VERSION, sizeof(struct snapshot_header), sizeof(struct row)};
    *snapshot = (struct snapshot){
        .schema = schema,
        .file.path = run_dir_path(run_dir, schema->name, "snapshot"),
        .layout = hash_bytes(hash_text(run_dir_boot_seed(), schema->name), format, sizeof format),
        .report.state = REPORT_STARTING,
        .tables = array_new(schema->table_count, sizeof *snapshot->tables),
    };
    for (size_t i = 0; i < schema->table_count; i++) {
        start_table(snapshot, i);
        snapshot->layout = table_layout(snapshot->layout, schema->tables[i]);
    }
}

struct rows *snapshot_rows(struct snapshot *snapshot, const struct table *table)
{
    for (size_t i = 0; i < snapshot->schema->table_count; i++)
        if (snapshot->tables[i].table == table)
            return &snapshot->tables[i];
    log_fatal("the %s snapshot has no %s", snapshot->schema->name, table->name ?: "such scalars");
}

size_t snapshot_append(struct snapshot *snapshot, struct new_file *file)
{
    size_t count = snapshot->schema->table_count;
    struct snapshot_header *header = array_new(1, snapshot_header_size(snapshot));
    header->report = snapshot->report;
    for (size_t i = 0; i < count; i++) {
        rows_seal(&snapshot->tables[i]);
        header->tables[i] = snapshot->tables[i].summary;
    }
    header->checksum = snapshot_header_checksum(snapshot, header);

    struct iovec *parts = array_new(1 + 2 * count, sizeof *parts);
    parts[0] = (struct iovec){header, snapshot_header_size(snapshot)};
    for (size_t i = 0; i < count; i++) {
        const struct rows *rows = &snapshot->tables[i];
        parts[1 + i] = (struct iovec){rows->data, rows->summary.words * sizeof *rows->data};
        parts[1 + count + i] = (struct iovec){rows->starts, rows->summary.count * sizeof *rows->starts};
    }
    size_t size = 0;
    for (size_t i = 0; i < 1 + 2 * count; i++)
        size += parts[i].iov_len;
    new_file_write(file, parts, 1 + 2 * count);
    free(parts);
    free(header);
    return size;
}

int snapshot_write(struct snapshot *snapshot)
{
    struct new_file file = new_file_open(snapshot->file.path.text, 0644);
    snapshot_append(snapshot, &file);
    return new_file_commit(&file);
}

void snapshot_clear(struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->schema->table_count; i++)
        rows_clear(&snapshot->tables[i]);
}

bool snapshot_parse(struct snapshot *snapshot, void *bytes, size_t size)
{
    const struct snapshot_header *header = bytes;
    size_t count = snapshot->schema->table_count, words = 0, row_count = 0;
    if (size < snapshot_header_size(snapshot) ||
        header->checksum != snapshot_header_checksum(snapshot, header))
        return false;
    for (size_t i = 0; i < count; i++) {
        words += MIN(header->tables[i].words, size);
        row_count += MIN(header->tables[i].count, size);
    }
    if (snapshot_header_size(snapshot) + words * sizeof(uint64_t) + row_count * sizeof(uint32_t) != size)
        return false;

    snapshot->report = header->report;
    snapshot->report.error[MESSAGE_SIZE - 1] = snapshot->report.reason[MESSAGE_SIZE - 1] = '\0';
    snapshot->report.memory_fault[MESSAGE_SIZE - 1] = snapshot->report.unserved[MESSAGE_SIZE - 1] = '\0';
    snapshot->is_loaded = true;
    uint64_t *data = (void *)((char *)bytes + snapshot_header_size(snapshot));
    uint32_t *starts = (void *)(data + words);
    for (size_t i = 0; i < count; i++) {
        struct rows *rows = &snapshot->tables[i];
        rows->summary = header->tables[i];
        rows->starts = starts;
        rows->data = data;
        rows->damaged = false;
        data += rows->summary.words;
        starts += rows->summary.count;
    }
    return true;
}

void snapshot_free(struct snapshot *snapshot)
{
    if (!snapshot->is_loaded)
        snapshot_clear(snapshot);
    mapped_file_free(&snapshot->file);
    free(snapshot->tables);
    snapshot->tables = NULL;
}

static bool adopt(void *owner, void *bytes, size_t size)
{
    struct snapshot *snapshot = owner;
    if (bytes)
        return snapshot_parse(snapshot, bytes, size);
    snapshot->report = (struct report){.state = REPORT_STARTING};
    for (size_t i = 0; i < snapshot->schema->table_count; i++)
        start_table(snapshot, i);
    return true;
}

int snapshot_refresh(struct snapshot *snapshot)
{
    return mapped_file_refresh(&snapshot->file, adopt, snapshot);
}
