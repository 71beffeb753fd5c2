#include "unit.h"

#include "fabric-snmpd/link/counter.h"

#define WIDE(value)                                                                                          \
    {                                                                                                        \
        value, SOURCE_MAD_EXTENDED, 64                                                                       \
    }
#define NARROW(value)                                                                                        \
    {                                                                                                        \
        value, SOURCE_SYSFS, 16                                                                              \
    }

struct step {
    struct reading reading;
    uint64_t total;
};

#define FOLLOW(kind, ...)                                                                                    \
    follow(kind, (const struct step[]){__VA_ARGS__}, COUNT_OF(((const struct step[]){__VA_ARGS__})))

static struct counter follow(enum counter_kind kind, const struct step *steps, size_t count)
{
    struct counter counter = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t events = counter_update(&counter, steps[i].reading, kind);
        assert_int_equal(counter.total, steps[i].total);
        assert_int_equal(events, i ? steps[i].total - steps[i - 1].total : 0);
    }
    return counter;
}

TEST(the_third_lower_reading_in_a_row_is_a_clear)
{
    FOLLOW(COUNTER_TRAFFIC, {WIDE(100), 100}, {WIDE(150), 150}, {WIDE(1), 150}, {WIDE(2), 150},
           {WIDE(3), 153}, {WIDE(10), 160});
}

TEST(bogus_zeros_do_not_double_a_total)
{
    FOLLOW(COUNTER_TRAFFIC, {WIDE(100), 100}, {WIDE(0), 100}, {WIDE(0), 100}, {WIDE(100), 100},
           {WIDE(0), 100}, {WIDE(0), 100}, {WIDE(105), 105});
}

TEST(a_full_counter_is_flagged_until_a_clear_is_certain)
{
    assert_true(
        FOLLOW(COUNTER_ERRORS, {NARROW(65000), 65000}, {NARROW(65535), 65535}, {NARROW(0), 65535}).full);
    assert_false(FOLLOW(COUNTER_ERRORS, {NARROW(65535), 65535}, {NARROW(0), 65535}, {NARROW(0), 65535},
                        {NARROW(2), 65537})
                     .full);
    assert_false(FOLLOW(COUNTER_ERRORS, {{UINT64_MAX, SOURCE_NICCTL, 0}, UINT64_MAX}).full);
}

TEST(traffic_takes_a_new_baseline_from_a_new_source_but_not_from_a_bogus_zero)
{
    FOLLOW(COUNTER_TRAFFIC, {WIDE(100), 100}, {NARROW(5000), 100}, {NARROW(5001), 101}, {WIDE(0), 101},
           {WIDE(200), 101}, {WIDE(203), 104});
}

TEST(errors_carry_across_a_change_of_source)
{
    FOLLOW(COUNTER_ERRORS, {WIDE(4), 4}, {NARROW(5), 5}, {WIDE(7), 7});
    FOLLOW(COUNTER_ERRORS, {WIDE(65000), 65000}, {NARROW(65535), 65535}, {WIDE(66000), 66000});
    FOLLOW(COUNTER_ERRORS, {WIDE(70000), 70000}, {NARROW(65535), 70000}, {WIDE(70010), 70010});
}

TEST(a_wide_counter_first_seen_behind_a_full_narrow_one_makes_no_jump)
{
    FOLLOW(COUNTER_ERRORS, {NARROW(65535), 65535}, {WIDE(900000), 65535}, {WIDE(900001), 65536});
}

TEST(copies_that_were_cleared_apart_make_no_jump)
{
    FOLLOW(COUNTER_ERRORS, {WIDE(500), 500}, {NARROW(3), 500}, {NARROW(4), 500}, {NARROW(4), 501},
           {WIDE(501), 501}, {NARROW(5), 502}, {WIDE(502), 502});
}

TEST(our_own_clear_needs_no_confirmation_and_other_hardware_is_only_a_baseline)
{
    struct counter counter = FOLLOW(COUNTER_ERRORS, {NARROW(60000), 60000});
    counter_cleared(&counter);
    assert_int_equal(counter_update(&counter, (struct reading)NARROW(7), COUNTER_ERRORS), 7);
    counter_rebase(&counter);
    counter_update(&counter, (struct reading)NARROW(40000), COUNTER_ERRORS);
    assert_int_equal(counter.total, 60007);
}

static void check_history(uint64_t seed)
{
    bool has_clears = seed % 2, has_two_sources = seed % 4 >= 2;
    enum counter_kind kind = seed % 8 >= 4 ? COUNTER_ERRORS : COUNTER_TRAFFIC;
    uint64_t truth = 1 + random_below(&seed, 1000), hardware = truth;
    struct reading reading = WIDE(hardware);
    struct counter counter = {0};
    counter_update(&counter, reading, kind);
    for (int step = 0, zeros = 0; step < 300; step++) {
        if (has_clears && random_below(&seed, 12) == 0)
            hardware = 0;
        uint64_t more = random_below(&seed, 3) ? random_below(&seed, 100) : 0;
        truth += more;
        hardware += more;
        if (random_below(&seed, 5) == 0)
            continue; /* the read failed */
        if (has_two_sources && random_below(&seed, 6) == 0)
            reading = reading.bits == 64 ? (struct reading)NARROW(0) : (struct reading)WIDE(0);
        /* Beside a real clear, a bogus zero cannot be told from it. */
        zeros = !has_clears && zeros < 2 && random_below(&seed, 6) == 0 ? zeros + 1 : 0;
        reading.value = zeros ? 0 : hardware;

        uint64_t before = counter.total;
        counter_update(&counter, reading, kind);
        assert_in_range(counter.total, before, truth);
        if (!has_clears && !zeros && (kind == COUNTER_ERRORS || !has_two_sources))
            assert_int_equal(counter.total, truth);
    }
}

TEST(over_any_history_a_total_never_falls_or_exceeds_the_truth_and_equals_it_without_a_clear)
{
    for (uint64_t seed = 0; seed < 4000; seed++)
        check_history(seed);
}

RUN(T(the_third_lower_reading_in_a_row_is_a_clear), T(bogus_zeros_do_not_double_a_total),
    T(a_full_counter_is_flagged_until_a_clear_is_certain),
    T(traffic_takes_a_new_baseline_from_a_new_source_but_not_from_a_bogus_zero),
    T(errors_carry_across_a_change_of_source),
    T(a_wide_counter_first_seen_behind_a_full_narrow_one_makes_no_jump),
    T(copies_that_were_cleared_apart_make_no_jump),
    T(our_own_clear_needs_no_confirmation_and_other_hardware_is_only_a_baseline),
    T(over_any_history_a_total_never_falls_or_exceeds_the_truth_and_equals_it_without_a_clear))
