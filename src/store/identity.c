#include "fabric-snmpd/store/identity.h"

#include "fabric-snmpd/util/log.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_INDEX (UINT32_C(1) << 30)

struct claim {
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

static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left, *b = right;
    return compare_numbers(a->index, b->index)       ?:
           compare_numbers(a->attempt, b->attempt)   ?:
           strcmp(a->identity->key, b->identity->key);
}

void identity_assign(void *records, size_t count, size_t record_size)
{
    struct claim *claims = array_resize(NULL, count, sizeof *claims);
    for (size_t i = 0; i < count; i++) {
        struct identity *identity = (void *)((char *)records + i * record_size);
        claims[i] = (struct claim){.identity = identity, .index = identity_hash(identity->key)};
    }
    for (bool collided = true; collided;) {
        collided = false;
        qsort(claims, count, sizeof *claims, compare_claims);
        for (size_t i = count; i-- > 1;) {
            if (claims[i].index == claims[i - 1].index) {
                claims[i].index = hash_attempt(claims[i].identity->key, ++claims[i].attempt);
                collided = true;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct identity *identity = claims[i].identity;
        if (claims[i].attempt && identity->index != claims[i].index)
            log_line("%s: index %u collides with another's; using %u", identity->key,
                     identity_hash(identity->key), claims[i].index);
        identity->index = claims[i].index;
    }
    free(claims);
}
