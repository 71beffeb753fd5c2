#include "fabric-snmpd/store/table.h"

#include "fabric-snmpd/util/text.h"

#include <string.h>

int oid_compare(const uint32_t *a, size_t a_length, const uint32_t *b, size_t b_length)
{
    for (size_t i = 0; i < MIN(a_length, b_length); i++)
        if (a[i] != b[i])
            return compare_numbers(a[i], b[i]);
    return compare_numbers(a_length, b_length);
}

bool oid_is_under(const struct object_id *name, const struct object_id *root)
{
    return name->length >= root->length && !memcmp(name->arcs, root->arcs, root->length * sizeof(uint32_t));
}

void oid_format(const uint32_t *arcs, size_t length, char *text, size_t size)
{
    text[0] = '\0';
    for (size_t i = 0; i < length; i++) {
        size_t used = strlen(text);
        text_format(text + used, size - used, ".%u", arcs[i]);
    }
}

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
