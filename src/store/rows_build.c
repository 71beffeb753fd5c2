/* Building rows. rows_read.c reads them. */
#include "row_format.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

void rows_init(struct rows *rows, const struct table *table)
{
    size_t most_bytes = 0;
    for (size_t number = 0; number < table->column_count; number++)
        most_bytes += CELL_HEADER_BYTES + MAX(table->columns[number].size, PACED_CELL_BYTES);
    *rows = (struct rows){.table = table, .most_row_words = row_words(most_bytes)};
}

/* Now that its size is known, the newest row is padded, checksummed and counted in the summary. */
static void finish_last_row(struct rows *rows)
{
    struct rows_summary *summary = &rows->summary;
    if (!summary->count || rows->starts[summary->count - 1] != summary->words)
        return;
    struct row *row = (void *)(rows->data + summary->words);
    memset(row->cells + row->size, 0, -(size_t)row->size % sizeof(uint64_t));
    row->checksum = row_checksum(row);
    summary->words += row_words(row->size);
    for (size_t i = 0; i < COUNT_OF(row->expires_ms); i++)
        summary->expires_ms[i] = MAX(summary->expires_ms[i], row->expires_ms[i]);
}

struct draft rows_add(struct rows *rows, const uint32_t *index)
{
    struct rows_summary *summary = &rows->summary;
    finish_last_row(rows);
    rows->starts = array_grow(rows->starts, summary->count, &rows->starts_capacity, sizeof *rows->starts);
    rows->data = array_grow(rows->data, summary->words + rows->most_row_words, &rows->data_capacity,
                            sizeof *rows->data);
    rows->starts[summary->count++] = (uint32_t)summary->words;
    struct row *row = memset(rows->data + summary->words, 0, sizeof *row);
    memcpy(row->index, index, rows->table->index_length * sizeof *index);
    return (struct draft){rows, row};
}

/* Returns where the cell's bytes go. end_cell takes where they ended. */
static uint8_t *begin_cell(struct draft draft, size_t column, size_t most_bytes)
{
    if (row_words(draft.row->size + CELL_HEADER_BYTES + most_bytes) > draft.rows->most_row_words)
        abort(); /* A row has room for each column once. */
    bit_set(draft.rows->summary.present, column);
    draft.row->cells[draft.row->size] = (uint8_t)column;
    return draft.row->cells + draft.row->size + CELL_HEADER_BYTES;
}

static void end_cell(struct draft draft, const uint8_t *end)
{
    uint8_t *cell = draft.row->cells + draft.row->size;
    cell[1] = (uint8_t)(end - cell - CELL_HEADER_BYTES);
    draft.row->size = (uint32_t)(end - draft.row->cells);
}

/* Writes eight bytes, and returns how many of them count. */
static size_t put_number(uint8_t *bytes, uint64_t number)
{
    memcpy(bytes, &(uint64_t){htole64(number)}, sizeof number);
    return number ? sizeof number - (size_t)__builtin_clzll(number) / 8 : 0;
}

void draft_set_samples(struct draft draft, size_t column, const uint64_t samples[PACED_SAMPLES])
{
    uint8_t *bytes = begin_cell(draft, column, PACED_CELL_BYTES);
    if (draft.rows->table->columns[column].freshness != FRESH_TRAFFIC) {
        end_cell(draft, bytes + put_number(bytes, samples[2]));
        return;
    }
    size_t newest = put_number(bytes + 1, samples[2]);
    size_t rise = put_number(bytes + 1 + newest, samples[2] - samples[1]);
    bytes[0] = (uint8_t)(newest << 4 | rise);
    bytes += 1 + newest + rise;
    end_cell(draft, bytes + put_number(bytes, samples[1] - samples[0]));
}

void draft_set(struct draft draft, size_t column, uint64_t value)
{
    draft_set_samples(draft, column, (uint64_t[]){value, value, value});
}

void draft_set_bytes(struct draft draft, size_t column, const void *bytes, size_t size)
{
    size = MIN(size, draft.rows->table->columns[column].size);
    end_cell(draft, mempcpy(begin_cell(draft, column, size), bytes, size));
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

static int compare_starts(const void *left, const void *right, void *data)
{
    const struct row *a = (const void *)((uint64_t *)data + *(const uint32_t *)left);
    const struct row *b = (const void *)((uint64_t *)data + *(const uint32_t *)right);
    return oid_compare(a->index, TABLE_MAX_INDEX, b->index, TABLE_MAX_INDEX);
}

void rows_seal(struct rows *rows)
{
    finish_last_row(rows);
    size_t sorted = 1;
    while (sorted < rows->summary.count &&
           compare_starts(&rows->starts[sorted - 1], &rows->starts[sorted], rows->data) < 0)
        sorted++;
    if (sorted < rows->summary.count)
        qsort_r(rows->starts, rows->summary.count, sizeof *rows->starts, compare_starts, rows->data);
}

void rows_reuse(struct rows *rows)
{
    rows->summary = (struct rows_summary){0};
}

void rows_clear(struct rows *rows)
{
    free(rows->starts);
    free(rows->data);
    *rows = (struct rows){.table = rows->table, .most_row_words = rows->most_row_words};
}
