/*
 * The rows of one table, sorted by index. A collector builds them on the heap; a reader finds them in a
 * mapped snapshot. A row takes only the room that its cells need. It carries its own checksum, which is
 * checked when a cell is read, so loading a snapshot takes the same time at any size.
 */
#pragma once

#include "fabric-snmpd/store/table.h"

enum { COLUMN_WORDS = TABLE_MAX_COLUMNS / 64 };

/*
 * A paced cell has its last few samples, oldest first, and its row has the time at which each is due. Between
 * two such times the cell lies on the straight line between the samples, so it rises as evenly as the traffic
 * did.
 */
enum { PACED_SAMPLES = 3 };

struct row {
    uint32_t checksum; /* of all that follows */
    uint32_t size;     /* of the whole row in bytes, without its padding */
    uint32_t index[];  /* as long as the table's. row_format.h describes the times and the cells after it. */
};

/* What holds for all rows, so that a walk skips an empty or stale column without reading it. */
struct rows_summary {
    uint64_t count;
    uint64_t words; /* that the rows take */
    uint64_t present[COLUMN_WORDS];
    int64_t expires_ms[FRESHNESS_COUNT - 1];
};

struct rows {
    const struct table *table;
    struct rows_summary summary;
    uint32_t *starts; /* the word at which each row starts */
    uint64_t *data;
    size_t most_row_words, starts_capacity, data_capacity;
    /* Where a row has these, in bytes from its start; 0 for a time that no column of the table needs. */
    uint8_t expiry_at[FRESHNESS_COUNT], due_at, cells_at;
    /* Whether a row leaves out the cells that the first row built has too, as suits the ports of one switch.
     * Damage to that row then costs them all. Set it while the table is empty. */
    bool shares_cells;
    struct first_row *first; /* what the builder of such rows knows of it */
    bool damaged;            /* a read has met a row with a wrong checksum */
};

void rows_init(struct rows *rows, const struct table *table);

/* Building. A draft is valid until the next rows_add. Its cells start absent and stale, and each is set once.
 */

struct draft {
    struct rows *rows;
    struct row *row;
};

struct draft rows_add(struct rows *rows, const uint32_t *index);
void draft_set(struct draft draft, size_t column, uint64_t value);
void draft_set_bytes(struct draft draft, size_t column, const void *bytes, size_t size);
void draft_set_expiry(struct draft draft, enum freshness freshness, int64_t expires_ms);
void draft_set_due(struct draft draft, const int64_t due_ms[PACED_SAMPLES]);

/* For a column of any freshness: one that is not paced takes only the newest sample. */
void draft_set_samples(struct draft draft, size_t column, const uint64_t samples[PACED_SAMPLES]);

static inline void draft_set_signed(struct draft draft, size_t column, int32_t value)
{
    draft_set(draft, column, (uint32_t)value);
}

/* The text is made printable, and cut to the column's size. */
void draft_set_text(struct draft draft, size_t column, const char *text);

/* For values where 0 or "" means that it is not known: the cell then stays absent. */
void draft_set_known(struct draft draft, size_t column, uint64_t value);
void draft_set_known_text(struct draft draft, size_t column, const char *text);

/* Sorts and checksums the rows, after which they can be read. */
void rows_seal(struct rows *rows);

/* Empties rows that were built, and keeps their room for the next. */
void rows_reuse(struct rows *rows);

/* Frees rows that were built, and leaves the table empty. */
void rows_clear(struct rows *rows);

/* Reading. A row is named by its position, from 0 to summary.count - 1. */

struct value {
    const struct column *column;
    uint64_t number; /* as it is served, but for a timestamp, which is in milliseconds since boot */
    size_t size;     /* of a text or an address */
    char text[UINT8_MAX + 1];
};

/* Its checksum is not checked. A row that would lie outside the data is given as an empty one. */
const struct row *rows_at(const struct rows *rows, size_t position);

/* When the row's cells of that freshness go stale; 0 if the table has none. */
int64_t rows_expiry(const struct rows *rows, size_t position, enum freshness freshness);

/* False if the cell is absent, stale at `now_ms` with nothing to replace it, or in a damaged row. */
bool rows_read(struct rows *rows, size_t position, size_t column, int64_t now_ms, struct value *value);

/* The number in a cell, or `otherwise` where rows_read is false. */
uint64_t rows_number(struct rows *rows, size_t position, size_t column, int64_t now_ms, uint64_t otherwise);

/* The text in a cell, or "". */
void rows_text(struct rows *rows, size_t position, size_t column, int64_t now_ms, char *text, size_t size);

/* The number that was set, however stale, and a paced cell's newest. False if there is none, or it is
 * damaged. */
bool rows_stored(struct rows *rows, size_t position, size_t column, uint64_t *number);

/* The text that was set, however stale and whether or not its column is served, or "". */
void rows_stored_text(struct rows *rows, size_t position, size_t column, char *text, size_t size);

/* The position of the row with this whole index. False if there is none. */
bool rows_find(const struct rows *rows, const uint32_t *index, size_t length, size_t *position);

/*
 * Finds the first cell after `suffix`, which is any OID relative to the table's entry, or at it if
 * `inclusive`. False at the end of the table.
 */
bool rows_next(struct rows *rows, const uint32_t *suffix, size_t length, bool inclusive, int64_t now_ms,
               size_t *position, struct value *value);
