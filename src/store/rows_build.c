/* Building rows. rows_read.c reads them. */
#include "row_format.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <stdlib.h>
#include <string.h>

struct first_row {
    uint64_t has[COLUMN_WORDS];
    uint64_t unset[COLUMN_WORDS];      /* of those, in the row that is being built */
    uint64_t has_number[COLUMN_WORDS]; /* of those, the ones that are a number which is not paced */
    uint16_t cell_at[TABLE_MAX_COLUMNS];
    uint64_t numbers[TABLE_MAX_COLUMNS];
};

void rows_init(struct rows *rows, const struct table *table)
{
    *rows = (struct rows){.table = table};
    size_t at = sizeof(struct row) + table->index_length * sizeof(uint32_t), cell_bytes = 0;
    for (const struct column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        cell_bytes += CELL_HEADER_BYTES + MAX(column->size, PACED_CELL_BYTES);
        if (column->freshness == FRESH_ALWAYS || rows->expiry_at[column->freshness])
            continue;
        rows->expiry_at[column->freshness] = (uint8_t)at;
        at += TIME_BYTES;
    }
    if (rows->expiry_at[FRESH_TRAFFIC]) {
        rows->due_at = (uint8_t)at;
        at += (size_t)PACED_SAMPLES * TIME_BYTES;
    }
    rows->cells_at = (uint8_t)at;
    rows->most_row_words = row_words(at + cell_bytes);
}

static void list_absent_columns(struct first_row *first, struct row *row)
{
    uint8_t *cell = (uint8_t *)row + row->size, count = 0;
    for (size_t word = 0; word < COLUMN_WORDS; word++) {
        for (uint64_t bits = first->unset[word]; bits; bits &= bits - 1)
            cell[CELL_HEADER_BYTES + count++] = (uint8_t)(64 * word + (size_t)__builtin_ctzll(bits));
        first->unset[word] = first->has[word];
    }
    if (!count)
        return;
    cell[0] = ABSENT_COLUMNS;
    cell[1] = count;
    row->size += CELL_HEADER_BYTES + count;
}

/* Now that its size is known, the newest row is padded, checksummed and counted in the summary. */
static void finish_last_row(struct rows *rows)
{
    struct rows_summary *summary = &rows->summary;
    if (!summary->count || rows->starts[summary->count - 1] != summary->words)
        return;
    struct row *row = (void *)(rows->data + summary->words);
    if (rows->first)
        list_absent_columns(rows->first, row);
    memset((uint8_t *)row + row->size, 0, -(size_t)row->size % sizeof(uint64_t));
    row->checksum = row_checksum(row);
    summary->words += row_words(row->size);
    for (enum freshness freshness = FRESH_ALWAYS + 1; freshness < FRESHNESS_COUNT; freshness++)
        if (rows->expiry_at[freshness])
            summary->expires_ms[freshness - 1] =
                MAX(summary->expires_ms[freshness - 1], row_time(row, rows->expiry_at[freshness]));
}

struct draft rows_add(struct rows *rows, const uint32_t *index)
{
    struct rows_summary *summary = &rows->summary;
    finish_last_row(rows);
    if (rows->shares_cells && !summary->count)
        memset(rows->first = rows->first ?: array_new(1, sizeof *rows->first), 0,
               offsetof(struct first_row, numbers));
    rows->starts = array_grow(rows->starts, summary->count, &rows->starts_capacity, sizeof *rows->starts);
    rows->data = array_grow(rows->data, summary->words + rows->most_row_words, &rows->data_capacity,
                            sizeof *rows->data);
    rows->starts[summary->count++] = (uint32_t)summary->words;
    struct row *row = memset(rows->data + summary->words, 0, rows->cells_at);
    row->size = rows->cells_at;
    memcpy(row->index, index, rows->table->index_length * sizeof *index);
    return (struct draft){rows, row};
}

/* Returns where the cell's bytes go. end_cell takes where they ended. */
static uint8_t *begin_cell(struct draft draft, size_t column, size_t most_bytes)
{
    if (row_words(draft.row->size + CELL_HEADER_BYTES + most_bytes) > draft.rows->most_row_words)
        abort(); /* A row has room for each column once. */
    bit_set(draft.rows->summary.present, column);
    uint8_t *cell = (uint8_t *)draft.row + draft.row->size;
    *cell = (uint8_t)column;
    return cell + CELL_HEADER_BYTES;
}

static bool is_shared(struct draft draft, const uint8_t *cell)
{
    struct first_row *first = draft.rows->first;
    uint8_t column = cell[0];
    if (draft.rows->summary.count == 1) {
        bit_set(first->has, column);
        first->cell_at[column] = (uint16_t)draft.row->size;
        return false;
    }
    const uint8_t *shared = (const uint8_t *)draft.rows->data + first->cell_at[column];
    first->unset[column / 64] &= ~(UINT64_C(1) << column % 64);
    size_t same = 1, size = CELL_HEADER_BYTES + (size_t)cell[1];
    while (first->cell_at[column] && same < size && cell[same] == shared[same])
        same++;
    return same == size;
}

static void end_cell(struct draft draft, const uint8_t *end)
{
    uint8_t *cell = (uint8_t *)draft.row + draft.row->size;
    cell[1] = (uint8_t)(end - cell - CELL_HEADER_BYTES);
    if (!draft.rows->first || !is_shared(draft, cell))
        draft.row->size = (uint32_t)(end - (uint8_t *)draft.row);
}

/* Writes eight bytes, and returns how many of them count. */
static size_t put_number(uint8_t *bytes, uint64_t number)
{
    memcpy(bytes, &(uint64_t){htole64(number)}, sizeof number);
    return number ? sizeof number - (size_t)__builtin_clzll(number) / 8 : 0;
}

/* Most numbers of a switch's ports are those of its first, so that is found before anything is written. */
static inline bool repeats_first_number(struct draft draft, size_t column, uint64_t number)
{
    struct first_row *first = draft.rows->first;
    uint64_t bit = UINT64_C(1) << column % 64;
    if (!first || !(first->has_number[column / 64] & bit) || first->numbers[column] != number)
        return false;
    first->unset[column / 64] &= ~bit;
    return true;
}

static void set_number(struct draft draft, size_t column, uint64_t number)
{
    uint8_t *bytes = begin_cell(draft, column, PACED_CELL_BYTES);
    end_cell(draft, bytes + put_number(bytes, number));
    if (draft.rows->first && draft.rows->summary.count == 1) {
        bit_set(draft.rows->first->has_number, column);
        draft.rows->first->numbers[column] = number;
    }
}

void draft_set_samples(struct draft draft, size_t column, const uint64_t samples[PACED_SAMPLES])
{
    if (repeats_first_number(draft, column, samples[2]))
        return;
    if (draft.rows->table->columns[column].freshness != FRESH_TRAFFIC) {
        set_number(draft, column, samples[2]);
        return;
    }
    uint8_t *bytes = begin_cell(draft, column, PACED_CELL_BYTES);
    size_t newest = put_number(bytes + 1, samples[2]);
    size_t rise = put_number(bytes + 1 + newest, samples[2] - samples[1]);
    bytes[0] = (uint8_t)(newest << 4 | rise);
    bytes += 1 + newest + rise;
    end_cell(draft, bytes + put_number(bytes, samples[1] - samples[0]));
}

void draft_set(struct draft draft, size_t column, uint64_t value)
{
    if (!repeats_first_number(draft, column, value))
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

static void set_time(struct row *row, size_t at, int64_t time_ms)
{
    memcpy((uint8_t *)row + at, &(uint64_t){htole64((uint64_t)MAX(0, MIN(time_ms, LATEST_TIME_MS)))},
           TIME_BYTES);
}

void draft_set_expiry(struct draft draft, enum freshness freshness, int64_t expires_ms)
{
    if (draft.rows->expiry_at[freshness])
        set_time(draft.row, draft.rows->expiry_at[freshness], expires_ms);
}

void draft_set_due(struct draft draft, const int64_t due_ms[PACED_SAMPLES])
{
    for (size_t i = 0; i < PACED_SAMPLES && draft.rows->due_at; i++)
        set_time(draft.row, draft.rows->due_at + i * TIME_BYTES, due_ms[i]);
}

static int compare_starts(const void *left, const void *right, void *context)
{
    const struct rows *rows = context;
    const struct row *a = (const void *)(rows->data + *(const uint32_t *)left);
    const struct row *b = (const void *)(rows->data + *(const uint32_t *)right);
    return oid_compare(a->index, rows->table->index_length, b->index, rows->table->index_length);
}

void rows_seal(struct rows *rows)
{
    finish_last_row(rows);
    size_t sorted = 1;
    while (sorted < rows->summary.count &&
           compare_starts(&rows->starts[sorted - 1], &rows->starts[sorted], rows) < 0)
        sorted++;
    if (sorted < rows->summary.count)
        qsort_r(rows->starts, rows->summary.count, sizeof *rows->starts, compare_starts, rows);
}

void rows_reuse(struct rows *rows)
{
    rows->summary = (struct rows_summary){0};
}

void rows_clear(struct rows *rows)
{
    free(rows->starts);
    free(rows->data);
    free(rows->first);
    rows->first = NULL;
    rows->starts = NULL;
    rows->data = NULL;
    rows->starts_capacity = rows->data_capacity = 0;
    rows->damaged = false;
    rows_reuse(rows);
}
