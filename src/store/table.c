#include "fabric-snmpd/store/table.h"

#include "fabric-snmpd/util/hash.h"

const char *label_name(const struct label *labels, uint64_t number)
{
    while (labels->name && labels->number != number)
        labels++;
    return labels->name;
}

uint64_t table_layout(uint64_t seed, const struct table *table)
{
    for (size_t number = 0; number < table->column_count; number++) {
        const struct column *column = &table->columns[number];
        const uint8_t shape[] = {column->type, column->freshness, column->size, (uint8_t)table->index_length};
        seed = hash_bytes(hash_text(seed, column->name ?: ""), shape, sizeof shape);
    }
    return seed;
}
