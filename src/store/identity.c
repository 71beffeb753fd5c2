#include "fabric-snmpd/store/identity.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_INDEX (UINT32_C(1) << 30)

struct candidate {
    struct identity *identity;
    uint32_t index;
    uint32_t attempt;
};

/* 64-bit FNV-1a over the key and one '+' for each earlier attempt, folded to 30 bits. */
static uint32_t hash_attempt(const char *key, uint32_t attempt)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0, length = strlen(key); i < length + attempt; i++)
        hash = (hash ^ (uint8_t)(i < length ? key[i] : '+')) * UINT64_C(0x100000001b3);
    return FIRST_INDEX | ((uint32_t)(hash ^ hash >> 32) & (FIRST_INDEX - 1));
}

uint32_t identity_hash(const char *key)
{
    return hash_attempt(key, 0);
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return compare_numbers(a->index, b->index)       ?:
           compare_numbers(b->identity->is_given, a->identity->is_given) ?:
           compare_numbers(a->attempt, b->attempt)   ?:
           strcmp(a->identity->key, b->identity->key);
}

void identity_assign(void *records, size_t count, size_t record_size)
{
    struct candidate *candidates = array_resize(NULL, count, sizeof *candidates);
    for (size_t i = 0; i < count; i++) {
        struct identity *identity = (void *)((char *)records + i * record_size);
        candidates[i] = (struct candidate){
            identity, identity->is_given ? identity->index : identity_hash(identity->key), 0};
    }
    for (bool collided = true; collided;) {
        collided = false;
        qsort(candidates, count, sizeof *candidates, compare_candidates);
        for (size_t i = count; i-- > 1;) {
            if (candidates[i].index == candidates[i - 1].index) {
                candidates[i].index = hash_attempt(candidates[i].identity->key, ++candidates[i].attempt);
                collided = true;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct identity *identity = candidates[i].identity;
        if (candidates[i].attempt && identity->index != candidates[i].index)
            log_line("%s: index %u collides with another's; using %u", identity->key,
                     identity_hash(identity->key), candidates[i].index);
        identity->index = candidates[i].index;
    }
    free(candidates);
}
