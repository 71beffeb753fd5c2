/* A quick hash. It detects damage; it does not resist an attacker. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* These continue the hash `seed`. */
uint64_t hash_bytes(uint64_t seed, const void *data, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);
