/*
 * The rows of one table: fixed-size records, sorted by index. A collector builds them on the heap; a reader
 * finds them in a mapped snapshot. Each row carries its own checksum, which is checked when a cell is read,
 * so loading a snapshot takes the same time at any size.
 */
#pragma once

#include "fabric-snmpd/store/table.h"

enum { COLUMN_WORDS = TABLE_MAX_COLUMNS / 64 };

struct row {
    uint64_t checksum; /* of all that follows */
    uint32_t index[TABLE_MAX_INDEX];
    int64_t expires_ms[FRESHNESS_COUNT - 1];
    uint64_t present[COLUMN_WORDS];
    uint64_t text_used;
    uint64_t cells[]; /* one for each column number, then the bytes of the texts */
};

/* What holds for all rows, so that a walk skips an empty or stale column without reading it. */
struct rows_summary {
    uint64_t count;
    uint64_t present[COLUMN_WORDS];
    int64_t expires_ms[FRESHNESS_COUNT - 1];
};

struct rows {
    const struct table *table;
    struct rows_summary summary;
    char *data;
    size_t row_size;
    size_t capacity;
    bool damaged; /* a read has met a row with a wrong checksum */
};

void rows_init(struct rows *rows, const struct table *table);

/* Building. A draft is valid until the next rows_add. Its cells start absent, and its sources stale. */

struct draft {
    const struct table *table;
    struct row *row;
};

struct draft rows_add(struct rows *rows, const uint32_t *index);
void draft_set(struct draft draft, size_t column, uint64_t value);
void draft_set_bytes(struct draft draft, size_t column, const void *bytes, size_t size);
void draft_set_expiry(struct draft draft, enum freshness freshness, int64_t expires_ms);

/* The text is made printable, and cut to the column's size. */
void draft_set_text(struct draft draft, size_t column, const char *text);

/* For values where 0 or "" means that it is not known: the cell then stays absent. */
void draft_set_known(struct draft draft, size_t column, uint64_t value);
void draft_set_known_text(struct draft draft, size_t column, const char *text);

/* Sorts and checksums the rows, after which they can be read. */
void rows_seal(struct rows *rows);

/* Frees rows that were built, and leaves the table empty. */
void rows_clear(struct rows *rows);

/* Reading. A row is named by its position, from 0 to summary.count - 1. */

struct value {
    const struct column *column;
    uint64_t number; /* as it is served, but for a timestamp, which is in milliseconds since boot */
    size_t size;     /* of a text or an address */
    char text[UINT8_MAX + 1];
};

const struct row *rows_at(const struct rows *rows, size_t position);

/* False if the cell is absent, stale at `now_ms` with nothing to replace it, or in a damaged row. */
bool rows_read(struct rows *rows, size_t position, size_t column, int64_t now_ms, struct value *value);

/* The number in a cell, or `otherwise` where rows_read is false. */
uint64_t rows_number(struct rows *rows, size_t position, size_t column, int64_t now_ms, uint64_t otherwise);

/* The text in a cell, or "". */
void rows_text(struct rows *rows, size_t position, size_t column, int64_t now_ms, char *text, size_t size);

/* The position of the row with this whole index. False if there is none. */
bool rows_find(const struct rows *rows, const uint32_t *index, size_t length, size_t *position);

/*
 * Finds the first cell after `suffix`, which is any OID relative to the table's entry, or at it if
 * `inclusive`. False at the end of the table.
 */
bool rows_next(struct rows *rows, const uint32_t *suffix, size_t length, bool inclusive, int64_t now_ms,
               size_t *position, struct value *value);
