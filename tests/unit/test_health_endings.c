/* What ends a link's findings, and what does not. */
#include "health_rig.h"

static void expect_degraded_for(int64_t least_ms, int64_t most_ms)
{
    for (int64_t start_ms = now_ms; now_ms - start_ms < least_ms; sweep_after(10 * SECOND_MS))
        assert_int_equal(health(), HEALTH_DEGRADED);
    sweep_for(most_ms - least_ms);
    assert_int_equal(health(), HEALTH_OK);
}

static const struct {
    enum port_counter counter;
    uint64_t events;
} storms[] = {
    {PORT_LINK_DOWNED, 3}, {PORT_SYMBOL_ERRORS, 500}, {PORT_LINK_RECOVERIES, 200}, {PORT_OVERRUNS, 12}};

TEST(a_finding_about_events_outlasts_a_reboot_and_the_time_that_the_node_was_off)
{
    for (size_t i = 0; i < COUNT_OF(storms); i++) {
        start(LINK_ACTIVE);
        count(storms[i].counter, storms[i].events);
        sweep_for(30 * MINUTE_MS);
        reboot();
        assert_int_equal(health(), HEALTH_DEGRADED);
        set_state_for(LINK_DOWN, 2 * MINUTE_MS);
        set_state_for(LINK_ACTIVE, SECOND_MS);
        if (storms[i].counter == PORT_OVERRUNS)
            expect_degraded_for(HOUR_MS, 66 * MINUTE_MS);
        else
            expect_degraded_for(30 * MINUTE_MS, 46 * MINUTE_MS);
    }
}

TEST(a_finding_that_returns_within_a_day_lasts_a_day_also_across_a_reboot)
{
    start(LINK_ACTIVE);
    count(PORT_LINK_RECOVERIES, 200);
    expect_degraded_for(HOUR_MS, 61 * MINUTE_MS);
    reboot();
    set_state_for(LINK_ACTIVE, MINUTE_MS);
    count(PORT_LINK_RECOVERIES, 6);
    expect_degraded_for(DAY_MS, DAY_MS + MINUTE_MS);
    sweep_after(DAY_MS);
    count(PORT_LINK_RECOVERIES, 6);
    expect_degraded_for(HOUR_MS, 61 * MINUTE_MS);
}

TEST(a_narrow_counter_that_a_storm_fills_stays_degraded)
{
    start(LINK_ACTIVE);
    count(PORT_OVERRUNS, 12);
    sweep_for(3 * HOUR_MS);
    assert_string_equal(reason(0, NULL).text,
                        "excessiveBufferOverruns filled up while the link was up; clear it");
}

static void replug_after_a_storm(int64_t out_ms)
{
    start(LINK_ACTIVE);
    sweep_for(2 * MINUTE_MS);
    count(PORT_SYMBOL_ERRORS, 5000);
    counters[PORT_LINK_DOWNED]++;
    set_state_for(LINK_DOWN, out_ms);
    set_state_for(LINK_ACTIVE, 2 * SECOND_MS);
}

TEST(a_link_that_was_out_by_itself_for_a_minute_and_then_runs_clean_is_repaired)
{
    replug_after_a_storm(MINUTE_MS);
    count(PORT_SYMBOL_ERRORS, 30);
    expect_degraded_for(14 * MINUTE_MS, 15 * MINUTE_MS);

    replug_after_a_storm(MINUTE_MS);
    count(PORT_SYMBOL_ERRORS, 31);
    expect_degraded_for(58 * MINUTE_MS, 62 * MINUTE_MS);

    replug_after_a_storm(50 * SECOND_MS);
    expect_degraded_for(58 * MINUTE_MS, 62 * MINUTE_MS);

    replug_after_a_storm(MINUTE_MS);
    owner.siblings_changed_ms = now_ms;
    expect_degraded_for(58 * MINUTE_MS, 62 * MINUTE_MS);
}

TEST(a_finding_about_a_state_ends_only_by_a_reading_or_with_another_cable)
{
    for (int is_replaced = 0; is_replaced < 2; is_replaced++) {
        start(LINK_ACTIVE);
        owner.module_alarm = "light is too weak";
        link_take_alarms(&subject, 1, 1);
        assert_int_equal(health(), HEALTH_DEGRADED);
        reboot();
        owner.unread = CAUSE_BIT(CAUSE_MODULE_ALARM);
        assert_int_equal(health(), HEALTH_DEGRADED);
        set_state_for(LINK_ACTIVE, 2 * HOUR_MS);
        assert_string_equal(
            reason(0, NULL).text,
            "its module was in alarm when last read; if that is meant, run fabric-snmpd forget PORT");
        if (is_replaced)
            link_end_cable_findings(&subject);
        else
            owner.unread = 0;
        assert_int_equal(health(), HEALTH_OK);
    }
}

TEST(a_break_in_which_a_fatal_pcie_error_fell_is_no_clean_running)
{
    start(LINK_ACTIVE);
    sweep_for(MINUTE_MS);
    now_ms += 2 * HOUR_MS;
    link_note_events(&subject, CAUSE_FATAL_PCIE_ERRORS, 1, now_ms);
    sweep_after(0);
    expect_degraded_for(HOUR_MS - MINUTE_MS, HOUR_MS + MINUTE_MS);
}

TEST(a_notice_about_events_outlasts_a_reboot)
{
    start(LINK_ACTIVE);
    link_note_events(&subject, CAUSE_NONFATAL_PCIE_ERRORS, 3, now_ms);
    sweep_for(MINUTE_MS);
    reboot();
    set_state_for(LINK_ACTIVE, 50 * MINUTE_MS);
    assert_non_null(open_findings_find(&subject.open, CAUSE_NONFATAL_PCIE_ERRORS));
    sweep_for(15 * MINUTE_MS);
    assert_null(open_findings_find(&subject.open, CAUSE_NONFATAL_PCIE_ERRORS));
}

TEST(a_cable_that_is_replaced_while_the_node_is_off_ends_the_findings_about_the_old_one)
{
    for (uint32_t next_cable = 7; next_cable <= 8; next_cable++) {
        start(LINK_ACTIVE);
        link_take_cable(&subject, 7);
        count(PORT_SYMBOL_ERRORS, 500);
        reboot();
        set_state_for(LINK_ACTIVE, MINUTE_MS);
        link_take_cable(&subject, next_cable);
        assert_int_equal(health(), next_cable == 7 ? HEALTH_DEGRADED : HEALTH_OK);
    }
}

TEST(a_link_that_was_down_and_cannot_be_read_is_down)
{
    start(LINK_ACTIVE);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_int_equal(judge(0, now_ms + HOUR_MS).health, HEALTH_DOWN);
}

TEST(what_forget_accepts_lasts_until_the_link_does_better)
{
    start(LINK_ACTIVE);
    subject.setup.widths = 1 << 4 | 1 << 1;
    count(PORT_SYMBOL_ERRORS, 500);
    const struct link_status whole = cable, narrow = {.state = LINK_ACTIVE, .lanes = 1, .rate_mbps = 100000},
                             dead = {.state = LINK_DOWN};
    for (const struct link_status *const *fault = (const struct link_status *[]){&narrow, &dead, NULL};
         *fault; fault++) {
        for (int time = 0; time < 2; time++) {
            cable = **fault;
            sweep_after(SECOND_MS);
            assert_true(health() >= HEALTH_DEGRADED);
            link_accept(&subject, (struct card_faults){0}, now_ms);
            sweep_for(2 * MINUTE_MS);
            assert_int_equal(health(), *fault == &dead ? HEALTH_UNUSED : HEALTH_OK);
            cable = whole;
            sweep_after(SECOND_MS);
        }
    }
}

TEST(a_poor_link_quality_does_not_end_because_it_cannot_be_read)
{
    start_as(TECHNOLOGY_OMNI_PATH, LINK_ACTIVE);
    link_take_quality(&subject, 2);
    assert_int_equal(health(), HEALTH_DEGRADED);
    link_take_quality(&subject, 0);
    assert_int_equal(health(), HEALTH_DEGRADED);
    link_take_quality(&subject, 5);
    assert_int_equal(health(), HEALTH_OK);
}
