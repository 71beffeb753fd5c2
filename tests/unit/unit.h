/* cmocka, with the headers that it needs first, and a seeded generator for property tests. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "fabric-snmpd/util/base.h"

#define TEST(name) static void name(UNUSED void **state)
#define RUN(...)                                                                                             \
    int main(void)                                                                                           \
    {                                                                                                        \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }
#define T cmocka_unit_test

/* A number from 0 to bound - 1. The same seed gives the same numbers everywhere. */
static inline uint64_t random_below(uint64_t *seed, uint64_t bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (*seed >> 24) % bound;
}
