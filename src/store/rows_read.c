/* Reading rows, and deciding what is stale. Nothing in a row is trusted to be in bounds. */
#include "row_format.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <string.h>

/* The bytes of one cell. NULL if the row does not have it. */
struct cell {
    const uint8_t *bytes;
    size_t size;
};

static const struct row *row_starting_at(const struct rows *rows, size_t start)
{
    static const uint64_t empty[howmany(UINT8_MAX, sizeof(uint64_t))];
    return start + row_words(rows->cells_at) <= rows->summary.words ? (const void *)(rows->data + start)
                                                                    : empty;
}

const struct row *rows_at(const struct rows *rows, size_t position)
{
    return row_starting_at(rows, rows->starts[position]);
}

static bool is_whole_at(struct rows *rows, size_t start)
{
    const struct row *row = row_starting_at(rows, start);
    bool is_whole = row->size >= rows->cells_at && start + row_words(row->size) <= rows->summary.words &&
                    row->checksum == row_checksum(row);
    rows->damaged |= !is_whole;
    return is_whole;
}

static bool is_whole(struct rows *rows, size_t position)
{
    return is_whole_at(rows, rows->starts[position]);
}

/* It finds the list of absent columns too, if it meets no such cell before. */
static const uint8_t *find_own_cell(const struct rows *rows, const struct row *row, size_t column)
{
    const uint8_t *cells = (const uint8_t *)row;
    for (size_t at = rows->cells_at, size = row->size; at + CELL_HEADER_BYTES <= size;
         at += CELL_HEADER_BYTES + cells[at + 1])
        if ((cells[at] == column || cells[at] == ABSENT_COLUMNS) &&
            at + CELL_HEADER_BYTES + cells[at + 1] <= size)
            return cells + at;
    return NULL;
}

static struct cell find_cell(struct rows *rows, const struct row *row, size_t column)
{
    const uint8_t *cell = find_own_cell(rows, row, column);
    bool is_shared = rows->shares_cells &&
                     (!cell || (*cell != column && !memchr(cell + CELL_HEADER_BYTES, (int)column, cell[1])));
    if (is_shared && is_whole_at(rows, 0))
        cell = find_own_cell(rows, row_starting_at(rows, 0), column);
    return cell && *cell == column ? (struct cell){cell + CELL_HEADER_BYTES, cell[1]} : (struct cell){0};
}

/* Takes a number of this many bytes off the front of the cell. */
static uint64_t take_number(struct cell *cell, size_t size)
{
    uint64_t number = 0;
    size = MIN(size, cell->size);
    for (size_t i = size; i-- > 0;)
        number = number << 8 | cell->bytes[i];
    *cell = (struct cell){cell->bytes + size, cell->size - size};
    return number;
}

static uint64_t number_at(const struct rows *rows, const struct row *row, const struct column *column,
                          struct cell cell, int64_t now_ms)
{
    if (column->freshness != FRESH_TRAFFIC)
        return take_number(&cell, cell.size);
    size_t sizes = take_number(&cell, 1);
    uint64_t sample = take_number(&cell, sizes >> 4);
    int64_t due_ms[PACED_SAMPLES];
    for (size_t i = 0; i < PACED_SAMPLES; i++)
        due_ms[i] = row_time(row, rows->due_at + i * TIME_BYTES);
    for (size_t i = PACED_SAMPLES - 1; i > 0 && now_ms < due_ms[i]; i--) {
        uint64_t rise = take_number(&cell, i == PACED_SAMPLES - 1 ? sizes & 15 : cell.size);
        sample -= rise;
        if (now_ms >= due_ms[i - 1]) {
            uint64_t since_ms = (uint64_t)now_ms - (uint64_t)due_ms[i - 1];
            uint64_t between_ms = (uint64_t)due_ms[i] - (uint64_t)due_ms[i - 1];
            return sample + (uint64_t)((unsigned __int128)rise * since_ms / between_ms);
        }
    }
    return sample;
}

int64_t rows_expiry(const struct rows *rows, size_t position, enum freshness freshness)
{
    return rows->expiry_at[freshness] ? row_time(rows_at(rows, position), rows->expiry_at[freshness]) : 0;
}

static void read_replacement(const struct column *column, struct value *value)
{
    for (const struct label *label = column->labels; label && label->name; label++)
        if (strcmp(label->name, column->when_stale) == 0)
            value->number = label->number;
    TEXT_COPY(value->text, column->when_stale);
    value->size = strlen(value->text);
}

/* False for a number that the column cannot have. */
static bool fit_to_type(struct value *value, int64_t now_ms)
{
    uint64_t number = value->number;
    switch (value->column->type) {
    case COLUMN_AGE:
        value->number = number < (uint64_t)now_ms ? ((uint64_t)now_ms - number) / SECOND_MS : 0;
        return true;
    case COLUMN_UPTIME:
        value->number = (uint64_t)now_ms;
        return true;
    case COLUMN_GAUGE:
        value->number = MIN(number, UINT32_MAX);
        return true;
    case COLUMN_SIGNED:
    case COLUMN_COUNTER32:
        value->number = (uint32_t)number;
        return true;
    case COLUMN_INTEGER:
        return number <= INT32_MAX && (!value->column->labels || label_name(value->column->labels, number));
    default:
        return true;
    }
}

bool rows_read(struct rows *rows, size_t position, size_t column, int64_t now_ms, struct value *value)
{
    if (column >= rows->table->column_count || !rows->table->columns[column].name ||
        !is_whole(rows, position))
        return false;
    const struct row *row = rows_at(rows, position);
    value->column = &rows->table->columns[column];
    value->number = value->size = 0;
    value->text[0] = '\0';
    enum freshness freshness = value->column->freshness;
    if (freshness != FRESH_ALWAYS && now_ms >= row_time(row, rows->expiry_at[freshness])) {
        if (value->column->when_stale)
            read_replacement(value->column, value);
        return value->column->when_stale != NULL;
    }
    struct cell cell = find_cell(rows, row, column);
    if (!cell.bytes)
        return false;
    if (!column_has_bytes(value->column)) {
        value->number = number_at(rows, row, value->column, cell, now_ms);
        return fit_to_type(value, now_ms);
    }
    value->size = cell.size;
    *(char *)mempcpy(value->text, cell.bytes, cell.size) = '\0';
    return true;
}

bool rows_stored(struct rows *rows, size_t position, size_t column, uint64_t *number)
{
    const struct row *row = rows_at(rows, position);
    struct cell cell = is_whole(rows, position) ? find_cell(rows, row, column) : (struct cell){0};
    if (cell.bytes)
        *number = number_at(rows, row, &rows->table->columns[column], cell, NEVER_MS);
    return cell.bytes != NULL;
}

void rows_stored_text(struct rows *rows, size_t position, size_t column, char *text, size_t size)
{
    const struct row *row = rows_at(rows, position);
    struct cell cell = is_whole(rows, position) ? find_cell(rows, row, column) : (struct cell){0};
    text_format(text, size, "%.*s", (int)cell.size, cell.bytes ? (const char *)cell.bytes : "");
}

uint64_t rows_number(struct rows *rows, size_t position, size_t column, int64_t now_ms, uint64_t otherwise)
{
    struct value value;
    return rows_read(rows, position, column, now_ms, &value) ? value.number : otherwise;
}

void rows_text(struct rows *rows, size_t position, size_t column, int64_t now_ms, char *text, size_t size)
{
    struct value value;
    text_copy(text, size, rows_read(rows, position, column, now_ms, &value) ? value.text : "");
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
        const struct column *wanted = &rows->table->columns[column];
        bool is_empty =
            !bit_test(summary->present, column) ||
            (wanted->freshness != FRESH_ALWAYS && now_ms >= summary->expires_ms[wanted->freshness - 1]);
        /* The summary cannot tell whether some row is stale, and so has a replacement. */
        if (!wanted->name || (is_empty && !wanted->when_stale))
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
