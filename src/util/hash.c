#include "fabric-snmpd/util/hash.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash << 31 | hash >> 33;
}

uint64_t hash_bytes(uint64_t seed, const void *data, size_t size)
{
    const char *bytes = data;
    uint64_t hash = mix(seed, size);
#pragma GCC unroll 8
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    while (size--)
        hash = mix(hash, (uint8_t)*bytes++);
    return hash;
}

uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}
