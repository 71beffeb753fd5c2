#include "fabric-snmpd/util/array.h"

#include "fabric-snmpd/util/log.h"

#include <stdlib.h>

void *allocated(void *memory)
{
    if (!memory)
        log_fatal("out of memory");
    return memory;
}

void *array_resize(void *array, size_t count, size_t item_size)
{
    return allocated(reallocarray(array, MAX(count, 1), item_size));
}

void *array_grow(void *array, size_t count, size_t *capacity, size_t item_size)
{
    if (array && count < *capacity)
        return array;
    *capacity = MAX(8, 2 * count);
    return array_resize(array, *capacity, item_size);
}

void *array_new(size_t count, size_t item_size)
{
    return allocated(calloc(MAX(count, 1), item_size));
}
