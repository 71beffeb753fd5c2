/* Building rows. rows_read.c reads them. */
#include "row_format.h"

#include "fabric-snmpd/util/text.h"

#include <stdlib.h>
#include <string.h>

void rows_init(struct rows *rows, const struct table *table)
{
    size_t text_size = 0;
    for (size_t number = 0; number < table->column_count; number++)
        text_size += table->columns[number].size;
    *rows = (struct rows){
        .table = table,
        .row_size = row_text_offset(table) + roundup(text_size, sizeof(uint64_t)),
    };
}

struct draft rows_add(struct rows *rows, const uint32_t *index)
{
    rows->data = array_grow(rows->data, rows->summary.count, &rows->capacity, rows->row_size);
    struct row *row = memset(rows->data + rows->summary.count++ * rows->row_size, 0, rows->row_size);
    memcpy(row->index, index, rows->table->index_length * sizeof *index);
    return (struct draft){.table = rows->table, .row = row};
}

void draft_set(struct draft draft, size_t column, uint64_t value)
{
    draft.row->cells[column] = value;
    bit_set(draft.row->present, column);
}

void draft_set_bytes(struct draft draft, size_t column, const void *bytes, size_t size)
{
    if (bit_test(draft.row->present, column))
        abort(); /* A row has room for each text once. */
    size = MIN(size, draft.table->columns[column].size);
    size_t offset = row_text_offset(draft.table) + draft.row->text_used;
    memcpy((char *)draft.row + offset, bytes, size);
    draft.row->text_used += size;
    draft_set(draft, column, offset << TEXT_SIZE_BITS | size);
}

void draft_set_text(struct draft draft, size_t column, const char *text)
{
    char printable[UINT8_MAX + 1];
    TEXT_COPY(printable, text);
    draft_set_bytes(draft, column, printable, strlen(printable));
}

void draft_set_known(struct draft draft, size_t column, uint64_t value)
{
    if (value)
        draft_set(draft, column, value);
}

void draft_set_known_text(struct draft draft, size_t column, const char *text)
{
    if (*text)
        draft_set_text(draft, column, text);
}

void draft_set_expiry(struct draft draft, enum freshness freshness, int64_t expires_ms)
{
    draft.row->expires_ms[freshness - 1] = expires_ms;
}

static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    return oid_compare(a->index, TABLE_MAX_INDEX, b->index, TABLE_MAX_INDEX);
}

void rows_seal(struct rows *rows)
{
    struct rows_summary *summary = &rows->summary;
    if (summary->count)
        qsort(rows->data, summary->count, rows->row_size, compare_rows);
    for (size_t position = 0; position < summary->count; position++) {
        struct row *row = (void *)(rows->data + position * rows->row_size);
        row->checksum = row_checksum(row, rows->row_size);
        for (size_t i = 0; i < COUNT_OF(row->present); i++)
            summary->present[i] |= row->present[i];
        for (size_t i = 0; i < COUNT_OF(row->expires_ms); i++)
            summary->expires_ms[i] = MAX(summary->expires_ms[i], row->expires_ms[i]);
    }
}

void rows_clear(struct rows *rows)
{
    free(rows->data);
    *rows = (struct rows){.table = rows->table, .row_size = rows->row_size};
}
