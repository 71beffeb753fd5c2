/* What a boot or a link's training excuses. */
#include "health_rig.h"

TEST(an_excuse_delays_a_new_finding_and_hides_no_open_one)
{
    start(LINK_ACTIVE);
    owner.excused = CAUSE_BIT(CAUSE_SLOW);
    cable.rate_mbps = 200000;
    sweep_after(SECOND_MS);
    assert_int_equal(health(), HEALTH_OK);
    owner.excused = 0;
    assert_int_equal(health(), HEALTH_DEGRADED);
    owner.excused = CAUSE_BIT(CAUSE_SLOW);
    assert_int_equal(health(), HEALTH_DEGRADED);
}

TEST(link_downs_during_a_boot_do_not_count_and_errors_do)
{
    start(LINK_ACTIVE);
    link_excuse_downs(&subject, 3 * MINUTE_MS);
    for (int i = 0; i < 5; i++) {
        counters[PORT_LINK_DOWNED]++;
        set_state_for(LINK_DOWN, 5 * SECOND_MS);
        set_state_for(LINK_ACTIVE, 5 * SECOND_MS);
    }
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_SYMBOL_ERRORS, 500);
    assert_int_equal(health(), HEALTH_DEGRADED);
}

TEST(just_after_boot_only_a_link_that_had_been_down_for_a_minute_is_down)
{
    for (int64_t down_ms = 59 * SECOND_MS; down_ms <= MINUTE_MS; down_ms += SECOND_MS) {
        start(LINK_ACTIVE);
        cable.state = LINK_DOWN;
        sweep_for(SECOND_MS + down_ms);
        link_review_condition(&subject, now_ms);
        reboot();
        assert_int_equal(health(), down_ms < MINUTE_MS ? HEALTH_UNKNOWN : HEALTH_DOWN);
        link_set_missing(&subject, false, now_ms);
        assert_int_equal(health(), down_ms < MINUTE_MS ? HEALTH_UNKNOWN : HEALTH_DOWN);
        reason_to_wait = NO_FINDING;
        assert_int_equal(health(), HEALTH_MISSING);
    }
}

TEST(just_after_boot_a_link_that_drops_before_it_was_ever_active_is_not_down)
{
    start(LINK_DOWN);
    reason_to_wait = FINDING_NODE_BOOTING;
    set_state_for(LINK_INITIALIZE, SECOND_MS);
    set_state_for(LINK_DOWN, SECOND_MS);
    assert_int_equal(health(), HEALTH_UNKNOWN);
    reason_to_wait = NO_FINDING;
    assert_int_equal(health(), HEALTH_DOWN);
}

TEST(just_after_boot_a_slow_link_is_degraded)
{
    start(LINK_ACTIVE);
    reboot();
    cable = (struct link_status){.state = LINK_ACTIVE, .lanes = 2, .rate_mbps = 200000};
    sweep_after(SECOND_MS);
    assert_int_equal(health(), HEALTH_DEGRADED);
}

TEST(line_errors_in_a_sample_that_spans_a_link_change_do_not_count)
{
    start(LINK_ACTIVE);
    const enum link_state states[] = {LINK_DOWN, LINK_DOWN, LINK_INITIALIZE, LINK_ACTIVE};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        cable.state = states[i];
        count(PORT_SYMBOL_ERRORS, 500);
    }
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_SYMBOL_ERRORS, 500);
    assert_int_equal(history_count(&subject.history, WATCH_SYMBOL_ERRORS, now_ms), 500);
}

TEST(nor_do_they_when_the_first_link_down_comes_before_its_zero_is_believed)
{
    start(LINK_DOWN);
    cable.state = LINK_ACTIVE;
    count(PORT_SYMBOL_ERRORS, 100);
    counters[PORT_LINK_DOWNED] = 1;
    count(PORT_SYMBOL_ERRORS, 300);
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_SYMBOL_ERRORS, 300);
    assert_int_equal(health(), HEALTH_DEGRADED);
}

TEST(nor_do_they_when_a_bogus_zero_holds_them_back_until_the_link_is_steady)
{
    start(LINK_ACTIVE);
    counters[PORT_SYMBOL_ERRORS] = 0;
    count(PORT_LINK_DOWNED, 1);
    count(PORT_SYMBOL_ERRORS, 1500);
    assert_int_equal(totals_value(&subject.totals, PORT_SYMBOL_ERRORS), 1500);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(where_link_downs_are_read_apart_errors_wait_for_the_one_that_explains_them)
{
    start_as(TECHNOLOGY_ETHERNET, LINK_ACTIVE);
    downs_lag_ms = SECOND_MS / 2;
    count(PORT_FEC_UNCORRECTABLE, 7);
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_LINK_DOWNED, 1);
    sweep_for(5 * SECOND_MS);
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_FEC_UNCORRECTABLE, 1);
    count(PORT_FEC_UNCORRECTABLE, 10);
    assert_int_equal(history_count(&subject.history, WATCH_FEC_UNCORRECTABLE, now_ms), 1);
}

TEST(errors_from_a_gap_longer_than_the_window_do_not_count)
{
    start(LINK_ACTIVE);
    counters[PORT_OVERRUNS]++;
    sweep_after(2 * HOUR_MS);
    assert_int_equal(health(), HEALTH_OK);
}
