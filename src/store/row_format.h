/* What the builder and the reader of rows agree on, beyond struct row. */
#pragma once

#include "fabric-snmpd/store/rows.h"

/* The cell of a text or an address holds its offset in the row, above this many bits of size. */
enum { TEXT_SIZE_BITS = 8 };

static inline size_t row_text_offset(const struct table *table)
{
    return sizeof(struct row) + table->column_count * sizeof(uint64_t);
}

static inline uint64_t row_checksum(const struct row *row, size_t row_size)
{
    return hash_bytes(0, row->index, row_size - offsetof(struct row, index));
}
