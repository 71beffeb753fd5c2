/* What the libFuzzer targets share. */
#pragma once

#include "fabric-snmpd/store/rows.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

static inline void require_printable(const char *text, size_t most)
{
    require(strlen(text) <= most);
    for (; *text; text++)
        require(*text >= ' ' && *text <= '~');
}

/* Walks the table as a manager would, and requires each OID to be after the last. */
static inline void walk(struct rows *rows, int64_t now_ms, bool is_trusted)
{
    uint32_t name[1 + TABLE_MAX_INDEX];
    size_t length = 0, position;
    struct value value;
    while (rows_next(rows, name, length, false, now_ms, &position, &value)) {
        uint32_t next[1 + TABLE_MAX_INDEX] = {(uint32_t)(value.column - rows->table->columns)};
        memcpy(next + 1, rows_at(rows, position)->index, sizeof(uint32_t[TABLE_MAX_INDEX]));
        require(oid_compare(next, 1 + rows->table->index_length, name, length) > 0);
        memcpy(name, next, sizeof name);
        length = 1 + rows->table->index_length;
        for (size_t i = 0; is_trusted && value.column->type == COLUMN_TEXT && i < value.size; i++)
            require(value.text[i] >= ' ' && value.text[i] <= '~');
    }
}

/* Checks and frees rows that have just been built: no index may stand twice. */
static inline void check_built(struct rows *rows)
{
    rows_seal(rows);
    for (size_t i = 1; i < rows->summary.count; i++)
        require(oid_compare(rows_at(rows, i - 1)->index, TABLE_MAX_INDEX, rows_at(rows, i)->index,
                            TABLE_MAX_INDEX) < 0);
    walk(rows, 1, true);
    rows_clear(rows);
}
