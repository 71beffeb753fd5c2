#include "unit.h"

#include "fabric-snmpd/store/rows.h"
#include "fabric-snmpd/util/clock.h"

static const struct label states[] = {{1, "up"}, {3, "unknown"}, {0}};
static const struct column columns[] = {
    [1] = {"always", .type = COLUMN_COUNTER64},
    [2] = {"state", .type = COLUMN_INTEGER, FRESH_STATE, "unknown", states},
    [4] = {"wraps", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [5] = {"latches", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [6] = {"name", .type = COLUMN_TEXT, .size = 4},
};
static const struct table table = {"table", OBJECT_ID(1), 2, columns, COUNT_OF(columns), 0};

TEST(cells_go_stale_by_source_and_fit_their_types)
{
    struct rows rows;
    char text[16];
    rows_init(&rows, &table);
    struct draft row = rows_add(&rows, (uint32_t[]){1, 1});
    draft_set(row, 2, 1);
    draft_set(row, 4, (UINT64_C(1) << 32) + 5);
    draft_set(row, 5, (UINT64_C(1) << 32) + 5);
    draft_set_text(row, 6, "a\nbcdef");
    draft_set_expiry(row, FRESH_COUNTERS, 100);
    draft_set_expiry(row, FRESH_STATE, 200);
    rows_seal(&rows);

    assert_int_equal(rows_number(&rows, 0, 4, 99, 0), 5);
    assert_int_equal(rows_number(&rows, 0, 5, 99, 0), UINT32_MAX);
    assert_int_equal(rows_number(&rows, 0, 4, 100, 77), 77);
    assert_int_equal(rows_number(&rows, 0, 2, 199, 0), 1);
    assert_int_equal(rows_number(&rows, 0, 2, 200, 0), 3);
    assert_int_equal(rows_number(&rows, 0, 1, 0, 77), 77);
    rows_text(&rows, 0, 6, NEVER_MS, text, sizeof text);
    assert_string_equal(text, "a?bc");
    rows_clear(&rows);
}

TEST(no_flipped_bit_gives_a_wrong_value)
{
    struct rows rows;
    rows_init(&rows, &table);
    draft_set(rows_add(&rows, (uint32_t[]){1, 1}), 1, 42);
    rows_seal(&rows);
    for (size_t bit = 0; bit < 64 * rows.summary.words; bit++) {
        struct value value;
        ((uint8_t *)rows.data)[bit / 8] ^= 1U << bit % 8;
        for (size_t column = 0; column < table.column_count; column++)
            assert_false(rows_read(&rows, 0, column, 0, &value));
        ((uint8_t *)rows.data)[bit / 8] ^= 1U << bit % 8;
    }
    for (size_t bit = 0; bit < 32; bit++) {
        rows.starts[0] = 1U << bit;
        assert_int_equal(rows_number(&rows, 0, 1, 0, 77), 77);
    }
    assert_true(rows.damaged);
    rows_clear(&rows);
}

static const uint32_t arcs[] = {0, 1, 2, 4, 5, 7, INT32_MAX, UINT32_C(1) << 31, UINT32_MAX};

static void fill_at_random(struct rows *rows, uint64_t *seed)
{
    uint64_t density = 1 + random_below(seed, 30);
    for (size_t i = COUNT_OF(arcs) * COUNT_OF(arcs); i-- > 0;) {
        if (random_below(seed, density))
            continue;
        struct draft row = rows_add(rows, (uint32_t[]){arcs[i % COUNT_OF(arcs)], arcs[i / COUNT_OF(arcs)]});
        for (size_t column = 1; column <= 5; column++)
            if (random_below(seed, 3) == 0)
                draft_set(row, column, 1);
        draft_set_expiry(row, FRESH_COUNTERS, (int64_t)random_below(seed, 3));
        draft_set_expiry(row, FRESH_STATE, (int64_t)random_below(seed, 3));
    }
    rows_seal(rows);
}

/* Tries every cell. */
static bool next_by_brute_force(struct rows *rows, const uint32_t *suffix, size_t length, bool inclusive,
                                uint32_t best[3])
{
    bool found = false;
    for (size_t position = 0; position < rows->summary.count; position++) {
        for (uint32_t column = 0; column < table.column_count; column++) {
            const uint32_t *index = rows_at(rows, position)->index, name[] = {column, index[0], index[1]};
            struct value value;
            if (!rows_read(rows, position, column, 1, &value) ||
                oid_compare(name, 3, suffix, length) < !inclusive ||
                (found && oid_compare(name, 3, best, 3) > 0))
                continue;
            for (size_t i = 0; i < 3; i++)
                best[i] = name[i];
            found = true;
        }
    }
    return found;
}

TEST(the_next_cell_is_the_one_that_brute_force_finds)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        struct rows rows;
        rows_init(&rows, &table);
        fill_at_random(&rows, &seed);
        for (int query = 0; query < 200; query++) {
            uint32_t suffix[5], expected[3] = {0};
            size_t length = random_below(&seed, COUNT_OF(suffix) + 1), position;
            for (size_t i = 0; i < length; i++)
                suffix[i] = arcs[random_below(&seed, COUNT_OF(arcs))];
            struct value value;
            bool found = rows_next(&rows, suffix, length, query % 2, 1, &position, &value);
            assert_int_equal(found, next_by_brute_force(&rows, suffix, length, query % 2, expected));
            if (found) {
                assert_ptr_equal(value.column, &columns[expected[0]]);
                assert_memory_equal(rows_at(&rows, position)->index, expected + 1, 2 * sizeof(uint32_t));
            }
        }
        rows_clear(&rows);
    }
}

static void add_random_rows(struct rows *rows, uint64_t seed)
{
    for (uint32_t index = 20; index > 0; index--) {
        struct draft row = rows_add(rows, (uint32_t[]){1, index});
        draft_set_expiry(row, FRESH_COUNTERS, NEVER_MS);
        for (size_t column = 4; column <= 5; column++)
            if (random_below(&seed, 4))
                draft_set(row, column, 300 * random_below(&seed, 3));
        if (random_below(&seed, 4))
            draft_set_text(row, 6, (const char *[]){"", "ab", "abcd"}[random_below(&seed, 3)]);
    }
    rows_seal(rows);
}

TEST(rows_that_share_cells_read_as_those_that_do_not_and_are_smaller)
{
    struct rows plain, shared;
    size_t saved_words = 0;
    rows_init(&plain, &table);
    rows_init(&shared, &table);
    shared.shares_cells = true;
    for (uint64_t seed = 0; seed < 200; seed++) {
        add_random_rows(&plain, seed);
        add_random_rows(&shared, seed);
        for (size_t cell = 0; cell < plain.summary.count * table.column_count; cell++) {
            struct value one = {0}, other = {0};
            size_t position = cell / table.column_count, column = cell % table.column_count;
            assert_int_equal(rows_read(&plain, position, column, 0, &one),
                             rows_read(&shared, position, column, 0, &other));
            assert_int_equal(one.number, other.number);
            assert_string_equal(one.text, other.text);
        }
        saved_words += plain.summary.words - shared.summary.words;
        rows_reuse(&plain);
        rows_reuse(&shared);
    }
    assert_in_range(saved_words, 1, 200 * 20);
    rows_clear(&plain);
    rows_clear(&shared);
}
