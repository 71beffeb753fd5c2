/* cmocka, with the headers that it needs first, and a seeded generator for property tests. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "fabric-snmpd/util/base.h"

static struct CMUnitTest unit_tests[256];
static size_t unit_test_count;

/* Defines a test, and adds it to the program's. They run in their order. */
#define TEST(name) TEST_IF(true, name)
#define TEST_IF(applies, name)                                                                               \
    static void name(void **state);                                                                          \
    __attribute__((constructor(1000 + __LINE__))) static void add_##name(void)                               \
    {                                                                                                        \
        if (applies)                                                                                         \
            unit_tests[unit_test_count++] = (struct CMUnitTest)cmocka_unit_test(name);                       \
    }                                                                                                        \
    static void name(UNUSED void **state)

/* An argument is a glob for the tests to run. */
int main(int count, char **arguments)
{
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return _cmocka_run_group_tests("tests", unit_tests, unit_test_count, NULL, NULL);
}

/* A number from 0 to bound - 1. The same seed gives the same numbers everywhere. */
static inline uint64_t random_below(uint64_t *seed, uint64_t bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (*seed >> 24) % bound;
}
