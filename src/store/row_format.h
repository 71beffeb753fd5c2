/*
 * What the builder and the reader of rows agree on. After its index a row has the times that its table
 * needs, and then its cells. A time has five bytes, the lowest first, and all ones is never. A cell is a byte
 * for its column, a byte for its length, and that many bytes: a text, or a number with its lowest byte first
 * and no leading zeros. A paced cell has a byte that holds the lengths of its first two numbers, then its
 * newest sample, and the rise to that and to the one before.
 *
 * Where rows share cells, one that a row lacks is that of the row at the start of the data, unless the row's
 * last cell is a list of absent columns that names it.
 */
#pragma once

#include "fabric-snmpd/store/rows.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/hash.h"

#include <endian.h>
#include <string.h>

enum { TIME_BYTES = 5, CELL_HEADER_BYTES = 2, PACED_CELL_BYTES = 1 + PACED_SAMPLES * sizeof(uint64_t) };

enum { ABSENT_COLUMNS = UINT8_MAX };

_Static_assert((int)TABLE_MAX_COLUMNS <= ABSENT_COLUMNS, "a column's number must fit a byte");

#define LATEST_TIME_MS ((INT64_C(1) << 8 * TIME_BYTES) - 1)

static inline size_t row_words(size_t bytes)
{
    return howmany(bytes, sizeof(uint64_t));
}

static inline uint32_t row_checksum(const struct row *row)
{
    return (uint32_t)hash_bytes(row->size, row->index, row_words(row->size) * sizeof(uint64_t) - sizeof *row);
}

static inline int64_t row_time(const struct row *row, size_t at)
{
    const uint8_t *bytes = (const uint8_t *)row + at;
    uint32_t low;
    memcpy(&low, bytes, sizeof low);
    int64_t time_ms = (int64_t)bytes[sizeof low] << 32 | le32toh(low);
    return time_ms == LATEST_TIME_MS ? NEVER_MS : time_ms;
}
