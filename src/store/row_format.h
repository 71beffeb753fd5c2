/*
 * What the builder and the reader of rows agree on. A cell is a byte for its column, a byte for its length,
 * and that many bytes: a text, or a number with its lowest byte first and no leading zeros. A paced cell has
 * a byte that holds the lengths of its first two numbers, then its newest sample, and the rise to that and to
 * the one before.
 */
#pragma once

#include "fabric-snmpd/store/rows.h"
#include "fabric-snmpd/util/hash.h"

enum { CELL_HEADER_BYTES = 2, PACED_CELL_BYTES = 1 + PACED_SAMPLES * sizeof(uint64_t) };

_Static_assert(TABLE_MAX_COLUMNS <= UINT8_MAX + 1, "a column's number must fit a byte");

static inline size_t row_words(size_t cell_bytes)
{
    return howmany(sizeof(struct row) + cell_bytes, sizeof(uint64_t));
}

static inline uint64_t row_checksum(const struct row *row)
{
    return hash_bytes(0, &row->size, (row_words(row->size) - 1) * sizeof(uint64_t));
}
