/* Reading rows, and deciding what is stale. Nothing in a row is trusted to be in bounds. */
#include "row_format.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <string.h>

const struct row *rows_at(const struct rows *rows, size_t position)
{
    return (const void *)(rows->data + position * rows->row_size);
}

static bool is_stale(const struct column *column, const int64_t *expires_ms, int64_t now_ms)
{
    return column->freshness != FRESH_ALWAYS && now_ms >= expires_ms[column->freshness - 1];
}

/* Asked of one row, or of the summary of all. */
static bool has_value(const struct table *table, size_t number, const uint64_t *present,
                      const int64_t *expires_ms, int64_t now_ms)
{
    const struct column *column = &table->columns[number];
    if (!column->name)
        return false;
    return is_stale(column, expires_ms, now_ms) ? column->when_stale != NULL : bit_test(present, number);
}

static void read_replacement(const struct column *column, struct value *value)
{
    for (const struct label *label = column->labels; label && label->name; label++)
        if (strcmp(label->name, column->when_stale) == 0)
            value->number = label->number;
    TEXT_COPY(value->text, column->when_stale);
    value->size = strlen(value->text);
}

static bool read_bytes(const struct rows *rows, const struct row *row, uint64_t cell, struct value *value)
{
    uint64_t offset = cell >> TEXT_SIZE_BITS;
    value->size = (uint8_t)cell;
    if (offset + value->size > rows->row_size)
        return false;
    memcpy(value->text, (const char *)row + offset, value->size);
    value->text[value->size] = '\0';
    return true;
}

bool rows_read(struct rows *rows, size_t position, size_t column, int64_t now_ms, struct value *value)
{
    const struct row *row = rows_at(rows, position);
    if (column >= rows->table->column_count ||
        !has_value(rows->table, column, row->present, row->expires_ms, now_ms))
        return false;
    if (row->checksum != row_checksum(row, rows->row_size)) {
        rows->damaged = true;
        return false;
    }
    uint64_t cell = row->cells[column];
    value->column = &rows->table->columns[column];
    value->number = cell;
    value->size = 0;
    value->text[0] = '\0';
    if (is_stale(value->column, row->expires_ms, now_ms)) {
        read_replacement(value->column, value);
        return true;
    }
    switch (value->column->type) {
    case COLUMN_TEXT:
    case COLUMN_ADDRESS:
        return read_bytes(rows, row, cell, value);
    case COLUMN_AGE:
        value->number = cell < (uint64_t)now_ms ? ((uint64_t)now_ms - cell) / SECOND_MS : 0;
        return true;
    case COLUMN_GAUGE:
        value->number = MIN(cell, UINT32_MAX);
        return true;
    case COLUMN_COUNTER32:
        value->number = (uint32_t)cell;
        return true;
    case COLUMN_INTEGER:
        return cell <= INT32_MAX && (!value->column->labels || label_name(value->column->labels, cell));
    default:
        return true;
    }
}

uint64_t rows_number(struct rows *rows, size_t position, size_t column, int64_t now_ms, uint64_t otherwise)
{
    struct value value;
    return rows_read(rows, position, column, now_ms, &value) ? value.number : otherwise;
}

void rows_text(struct rows *rows, size_t position, size_t column, int64_t now_ms, char *text, size_t size)
{
    struct value value;
    text_format(text, size, "%s", rows_read(rows, position, column, now_ms, &value) ? value.text : "");
}

static int compare_index(const struct rows *rows, size_t position, const uint32_t *index, size_t length)
{
    return oid_compare(rows_at(rows, position)->index, rows->table->index_length, index, length);
}

/* The position of the first row that is not before `index`. */
static size_t lower_bound(const struct rows *rows, const uint32_t *index, size_t length)
{
    size_t low = 0, high = rows->summary.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_index(rows, middle, index, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool rows_find(const struct rows *rows, const uint32_t *index, size_t length, size_t *position)
{
    *position = lower_bound(rows, index, length);
    return *position < rows->summary.count && compare_index(rows, *position, index, length) == 0;
}

bool rows_next(struct rows *rows, const uint32_t *suffix, size_t length, bool inclusive, int64_t now_ms,
               size_t *position, struct value *value)
{
    const struct rows_summary *summary = &rows->summary;
    size_t first_column = length ? suffix[0] : 0;
    for (size_t column = first_column; column < rows->table->column_count; column++) {
        /* The summary cannot tell whether some row is stale, and so has a replacement. */
        if (!rows->table->columns[column].when_stale &&
            !has_value(rows->table, column, summary->present, summary->expires_ms, now_ms))
            continue;
        /* Only the first column starts part way down. */
        size_t index_length = column == first_column && length ? length - 1 : 0;
        const uint32_t *index = index_length ? suffix + 1 : suffix;
        for (*position = lower_bound(rows, index, index_length); *position < summary->count; ++*position)
            if (compare_index(rows, *position, index, index_length) >= (inclusive ? 0 : 1) &&
                rows_read(rows, *position, column, now_ms, value))
                return true;
    }
    return false;
}
