#include "fabric-snmpd/util/oid.h"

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
    for (size_t i = 0; i < length; i++)
        text_append(text, size, ".%u", arcs[i]);
}
