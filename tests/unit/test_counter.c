/* The counter rule, through totals, as the collectors use it. */
#include "unit.h"

#include "fabric-snmpd/link/totals.h"
#include "fabric-snmpd/util/clock.h"

enum { ERRORS = PORT_SYMBOL_ERRORS, WORDS = PORT_RCV_DATA, INTERVAL_MS = 3000, RATE_MBPS = 400000 };

/* What the link can carry in one interval. */
#define INTERVAL_WORDS (UINT64_C(37500000000))

static struct totals totals;
static struct sample_list list;
static struct changes changes;
static int64_t now_ms;

static void start(void)
{
    totals_free(&totals);
    totals_init(&totals, counter_set_of_wire(TECHNOLOGY_INFINIBAND));
    now_ms = HOUR_MS;
}

static void begin_sweep(void)
{
    now_ms += INTERVAL_MS;
    list.expires_ms = clock_expiry(now_ms, INTERVAL_MS, 10 * SECOND_MS);
    list.interval_ms = INTERVAL_MS;
    list.rate_mbps = RATE_MBPS;
    list.count = 0;
}

static struct reading *give(enum counter_source source, unsigned counter, uint64_t value)
{
    struct sample *sample = sample_list_add(&list, source, now_ms);
    sample->counts_elsewhere = source == SOURCE_SYSFS;
    return sample_add(sample, counter, value, source == SOURCE_WIDE_MAD || counter == WORDS ? 64 : 16);
}

/* A sweep with one reading. Returns the total. */
static uint64_t take(enum counter_source source, unsigned counter, uint64_t value)
{
    begin_sweep();
    give(source, counter, value);
    totals_take(&totals, &list, &changes);
    return totals_value(&totals, counter);
}

static uint64_t wide(uint64_t value)
{
    return take(SOURCE_WIDE_MAD, ERRORS, value);
}

static uint64_t narrow(uint64_t value)
{
    return take(SOURCE_SYSFS, ERRORS, value);
}

static uint64_t traffic(uint64_t value)
{
    return take(SOURCE_WIDE_MAD, WORDS, value);
}

TEST(a_lower_reading_is_a_clear_at_once_so_it_cannot_be_overtaken)
{
    start();
    wide(1000);
    assert_int_equal(changes_events(&changes, ERRORS), 0);
    assert_int_equal(wide(40), 1040);
    assert_true(changes.was_cleared);
    assert_int_equal(wide(600), 1600);
    assert_int_equal(wide(1100), 2100);
}

TEST(two_zeros_change_nothing_and_three_are_a_clear)
{
    start();
    wide(500);
    wide(0);
    assert_int_equal(wide(0), 500);
    assert_int_equal(wide(501), 501);
    for (int i = 0; i < 3; i++)
        assert_int_equal(wide(0), 501);
    assert_int_equal(wide(900), 1401);
}

TEST(a_first_zero_is_served_but_what_follows_it_is_not_new)
{
    start();
    wide(0);
    assert_true(totals_serves(&totals, ERRORS));
    assert_int_equal(wide(50000), 50000);
    assert_int_equal(changes_events(&changes, ERRORS), 0);

    start();
    for (int i = 0; i < 3; i++)
        wide(0);
    wide(7);
    assert_int_equal(changes_events(&changes, ERRORS), 7);
}

TEST(a_counter_that_leaves_zero_between_its_two_first_readings_loses_nothing)
{
    for (int zeros = 1; zeros < READINGS_FOR_PROOF; zeros++) {
        start();
        for (int i = 1; i <= zeros; i++) {
            begin_sweep();
            give(SOURCE_WIDE_MAD, ERRORS, 0);
            give(SOURCE_SYSFS, ERRORS, i == zeros ? 5 : 0);
            totals_take(&totals, &list, &changes);
        }
        assert_int_equal(wide(12), 12);
        assert_int_equal(wide(20), 20);
        assert_int_equal(narrow(21), 21);
    }
}

TEST(a_clear_of_one_source_adds_nothing_that_another_has_counted)
{
    start();
    wide(50000);
    narrow(50000);
    for (int i = 0; i < 4; i++)
        assert_int_equal(narrow(0), 50000);
    assert_int_equal(narrow(3), 50003);
    assert_int_equal(wide(50003), 50003);
    assert_int_equal(wide(50004), 50004);
}

TEST(a_run_of_zeros_marks_the_total_as_of_its_first)
{
    start();
    wide(100);
    narrow(100);
    narrow(0);
    wide(105);
    narrow(0);
    narrow(0);
    assert_int_equal(narrow(5), 105);
}

TEST(a_reading_that_is_older_than_the_total_sets_no_mark)
{
    start();
    narrow(10);
    wide(10);
    wide(50);
    begin_sweep();
    give(SOURCE_SYSFS, ERRORS, 20);
    list.samples[0].read_ms -= INTERVAL_MS + 1;
    totals_take(&totals, &list, &changes);
    assert_int_equal(narrow(50), 50);
}

TEST(all_ones_changes_nothing_and_is_absent_once_it_lasts)
{
    start();
    for (uint64_t sweep = 0; sweep < 4; sweep++) {
        begin_sweep();
        give(SOURCE_WIDE_MAD, ERRORS, sweep ? UINT64_MAX : 9);
        sample_add(&list.samples[0], PORT_RCV_ERRORS, 1, 64);
        totals_take(&totals, &list, &changes);
        assert_int_equal(totals_value(&totals, ERRORS), 9);
        assert_int_equal(totals_serves(&totals, ERRORS), sweep < 3);
        assert_int_equal(totals_spoils_sum(&totals, ERRORS), sweep == 3);
    }
    assert_int_equal(wide(10), 10);
    assert_true(totals_serves(&totals, ERRORS));
}

TEST(a_full_counter_is_absent_until_its_clear_is_believed)
{
    start();
    narrow(65535);
    narrow(0);
    narrow(0);
    assert_true(totals_is_full(&totals, ERRORS) && !totals_serves(&totals, ERRORS));
    assert_int_equal(narrow(0), 65535);
    assert_true(totals_serves(&totals, ERRORS));
    assert_int_equal(narrow(2), 65537);
}

TEST(lower_traffic_is_a_clear_only_if_the_link_could_have_carried_it)
{
    start();
    uint64_t total = traffic(1000 * INTERVAL_WORDS);
    assert_int_equal(traffic(999 * INTERVAL_WORDS), total);
    assert_int_equal(traffic(1000 * INTERVAL_WORDS + 5), total += 5);
    assert_int_equal(traffic(INTERVAL_WORDS), total += INTERVAL_WORDS);

    total = traffic(1000 * INTERVAL_WORDS);
    for (uint64_t i = 1; i <= 3; i++)
        assert_int_equal(traffic(500 * INTERVAL_WORDS + i), total);
    assert_int_equal(traffic(500 * INTERVAL_WORDS + 10), total + 7);
}

static uint64_t wrapping(uint64_t value)
{
    begin_sweep();
    struct reading *reading = give(SOURCE_SYSFS, ERRORS, value);
    reading->bits = 32;
    reading->wraps = true;
    totals_take(&totals, &list, &changes);
    return totals_value(&totals, ERRORS);
}

TEST(a_32_bit_counter_has_wrapped_unless_its_device_is_new_or_that_is_too_much)
{
    start();
    wrapping(UINT32_MAX);
    assert_true(totals_serves(&totals, ERRORS));
    uint64_t total = wrapping(9);
    assert_int_equal(total, UINT32_MAX + UINT64_C(10));
    assert_int_equal(wrapping(2), total += 2);
    assert_int_equal(wrapping(UINT32_MAX - 5), total += UINT32_MAX - 7);
    totals_note_new_device(&totals);
    assert_int_equal(wrapping(1), total + 1);
}

TEST(traffic_that_is_counted_elsewhere_stands_in_only_after_a_long_outage)
{
    start();
    traffic(1000);
    assert_int_equal(take(SOURCE_SYSFS, WORDS, 7000), 1000);
    assert_int_equal(take(SOURCE_SYSFS, WORDS, 9000), 1000);
    assert_int_equal(traffic(1030), 1030);

    /* What the other point counted between the two outages is no part of the second. */
    for (uint64_t sweep = 0; sweep < 10; sweep++) {
        uint64_t total = take(SOURCE_SYSFS, WORDS, 5000000 + 10 * sweep);
        assert_int_equal(total, sweep < 4 ? 1030 : 1030 + 10 * sweep);
        assert_true(now_ms + INTERVAL_MS < totals.traffic.expires_ms);
    }
    assert_int_equal(traffic(1140), 1140);
}

TEST(other_hardware_goes_on_from_the_total_with_no_jump)
{
    start();
    wide(1000);
    totals_forget_marks(&totals);
    assert_int_equal(wide(900000), 1000);
    assert_int_equal(wide(900001), 1001);
}

enum { SOURCES = 3, SWEEPS = 60, HISTORIES = 20000 };

/* The same events, as three counters that are cleared apart and read with losses and bogus zeros. */
struct hardware {
    uint64_t seed, truth, cleared_at[SOURCES];
    unsigned bogus_zeros[SOURCES];
    bool has_clears;
};

static const enum counter_source sources[SOURCES] = {SOURCE_WIDE_MAD, SOURCE_NARROW_MAD, SOURCE_SYSFS};

static void read_source(struct hardware *hardware, size_t source)
{
    uint64_t *seed = &hardware->seed, before = totals_value(&totals, ERRORS);
    bool is_bogus = hardware->bogus_zeros[source] < 2 && random_below(seed, 5) == 0;
    hardware->bogus_zeros[source] = is_bogus ? hardware->bogus_zeros[source] + 1 : 0;
    uint64_t value = is_bogus ? 0 : hardware->truth - hardware->cleared_at[source];
    uint64_t total =
        take(sources[source], ERRORS, source && hardware->has_clears ? MIN(value, 65535) : value);
    assert_in_range(total, before, hardware->truth);
    if (!hardware->has_clears && !is_bogus)
        assert_int_equal(total, hardware->truth);
}

TEST(a_total_never_exceeds_the_truth_and_is_exact_where_nothing_was_cleared)
{
    for (uint64_t history = 0; history < HISTORIES; history++) {
        struct hardware hardware = {.seed = history, .has_clears = history % 2};
        uint64_t *seed = &hardware.seed, most_events = hardware.has_clears && history % 3 ? 40000 : 200;
        start();
        hardware.truth = random_below(seed, 2) * random_below(seed, 20000);
        /* As in the daemon, every source is read until it has a mark. */
        for (size_t source = 0; source < SOURCES; source++)
            while (!totals_has_mark(&totals, sources[source], ERRORS))
                read_source(&hardware, source);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (size_t source = 0; source < SOURCES; source++) {
                hardware.truth += random_below(seed, 4) ? 0 : random_below(seed, most_events);
                if (hardware.has_clears && random_below(seed, 10) == 0)
                    hardware.cleared_at[random_below(seed, SOURCES)] = hardware.truth;
                if (random_below(seed, 3))
                    read_source(&hardware, source);
            }
        }
    }
}
