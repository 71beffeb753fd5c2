/* Bit error rates, with the time given. */
#include "unit.h"

#include "fabric-snmpd/link/details.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/clock.h"

#define INTERVAL_MS (30 * SECOND_MS)
#define ABSENT UINT64_MAX

static struct details details;
static struct link subject;
static int64_t now_ms;

static void start(void)
{
    details_free(&details);
    now_ms = HOUR_MS;
    subject = (struct link){.status = {LINK_ACTIVE, .rate_mbps = 400000}, .changed_ms = 1};
}

static void take(uint64_t corrected, uint64_t left)
{
    now_ms += INTERVAL_MS;
    struct detail_sample sample = {SOURCE_ETHTOOL,
                                   {now_ms, now_ms + 3 * INTERVAL_MS},
                                   .interval_ms = INTERVAL_MS,
                                   .has_links_fec_errors = true};
    detail_sample_add(&sample, BIT_CORRECTED, 0, corrected, 64);
    detail_sample_add(&sample, BIT_ERRORS_LEFT, 0, left, 64);
    details_take(&details, &sample, &subject);
}

static uint64_t served(size_t column)
{
    struct snapshot snapshot;
    snapshot_init(&snapshot, tables_schema(COLLECTOR_PORTS), "");
    details_add_rows(&details, &subject, rows_add(snapshot_rows(&snapshot, &adapter_table), &(uint32_t){1}),
                     &snapshot, "p", now_ms);
    struct rows *rows = snapshot_rows(&snapshot, &bit_table);
    rows_seal(rows);
    uint64_t number = rows->summary.count ? rows_number(rows, 0, column, now_ms, ABSENT) : ABSENT;
    snapshot_free(&snapshot);
    return number;
}

/* 400 Gb/s for 30 s is 1.2e13 bits. */
TEST(a_rate_needs_two_samples_and_leaves_out_what_came_before)
{
    start();
    take(1000000000, 777);
    assert_int_equal(served(BIT_RAW_RATE), ABSENT);
    take(1000000000 + 120000, 777 + 12);
    assert_int_equal(served(BIT_RAW_RATE), 10000);
    assert_int_equal(served(BIT_EFFECTIVE_RATE), 1000);
    assert_int_equal(served(BIT_WINDOW), 30);
    now_ms += 3 * INTERVAL_MS;
    assert_int_equal(served(BIT_RAW_RATE), ABSENT);
}

TEST(one_error_shows_for_ten_minutes_and_is_gone_within_eleven)
{
    start();
    for (int i = 0; i < 40; i++)
        take(5, 0);
    assert_int_equal(served(BIT_EFFECTIVE_RATE), 0);
    for (int i = 0; i < 20; i++) {
        take(5, 1);
        assert_int_equal(served(BIT_EFFECTIVE_RATE), served(BIT_WINDOW) == 600 ? 5 : 4);
        assert_in_range(served(BIT_WINDOW), 600, 660);
    }
    take(5, 1);
    take(5, 1);
    assert_int_equal(served(BIT_EFFECTIVE_RATE), 0);
}

TEST(the_errors_of_a_link_that_has_changed_are_not_the_new_ones)
{
    start();
    take(5, 5);
    take(5, 5);
    subject.changed_ms = now_ms + 1;
    assert_int_equal(served(BIT_RAW_RATE), ABSENT);
    take(9000000, 9000000);
    take(9000000, 9000000);
    assert_int_equal(served(BIT_EFFECTIVE_RATE), 0);
    subject.status.state = LINK_DOWN;
    assert_int_equal(served(BIT_EFFECTIVE_RATE), ABSENT);
    assert_int_equal(served(BIT_ERRORS_LEFT_COLUMN), 9000000);
}

TEST(a_bogus_zero_or_a_clear_makes_no_spike)
{
    start();
    take(0, 0);
    take(1000000000, 1000000);
    take(1000000012, 1000000);
    assert_int_equal(served(BIT_RAW_RATE), 1);
    take(0, 0);
    take(1000000036, 1000000);
    take(12, 0);
    assert_int_equal(served(BIT_RAW_RATE), 1);
    assert_int_equal(served(BIT_EFFECTIVE_RATE), 0);
}

static uint64_t judged_errors(void)
{
    details_pass_fec_errors(&details, &subject, now_ms);
    return history_count(&subject.history, WATCH_POST_FEC_ERRORS, now_ms);
}

TEST(errors_left_after_fec_are_counted_always_and_judged_only_on_a_steady_link)
{
    start();
    totals_init(&subject.totals, counter_set_of_wire(TECHNOLOGY_INFINIBAND));
    take(5, 0);
    take(5, 7);
    assert_int_equal(judged_errors(), 7);
    subject.changed_ms = now_ms + 1;
    take(5, 107);
    assert_int_equal(judged_errors(), 7);

    /* The link's counters show a link-down only after the errors of its training were read. */
    subject.totals.events = (struct sampling){now_ms, NEVER_MS};
    take(5, 1107);
    assert_int_equal(judged_errors(), 7);
    subject.changed_ms = subject.totals.events.read_ms = now_ms + 1;
    assert_int_equal(judged_errors(), 7);

    take(5, 1107);
    link_rebase(&subject, now_ms);
    take(5, 1110);
    subject.totals.events.read_ms = now_ms;
    assert_int_equal(judged_errors(), 10);
    assert_int_equal(totals_value(&subject.totals, PORT_POST_FEC_ERRORS), 1110);
    link_free(&subject);
}
