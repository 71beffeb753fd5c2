/* What makes a link unwell, and the words for it. */
#include "health_rig.h"

#include <string.h>

TEST(more_than_120_symbol_errors_in_any_hour_degrade_a_port_for_at_least_an_hour)
{
    start(LINK_ACTIVE);
    count(PORT_SYMBOL_ERRORS, 100);
    sweep_for(59 * MINUTE_MS);
    count(PORT_SYMBOL_ERRORS, 20);
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_SYMBOL_ERRORS, 1);
    sweep_for(57 * SECOND_MS);
    assert_int_equal(health(), HEALTH_DEGRADED);
    sweep_for(MINUTE_MS + SECOND_MS);
    assert_int_equal(history_count(&subject.history, WATCH_SYMBOL_ERRORS, now_ms), 21);
    assert_string_equal(reason(0, NULL).text,
                        "at least 121 symbol errors in the last 62 minutes; that ends after 59 "
                        "minutes of clean running, or with fabric-snmpd forget PORT");
    sweep_for(58 * MINUTE_MS);
    assert_int_equal(health(), HEALTH_DEGRADED);
    sweep_for(2 * SECOND_MS);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(each_finding_of_a_port_keeps_its_own_start_and_the_worst_decides)
{
    char causes[MESSAGE_SIZE];
    start(LINK_ACTIVE);
    count(PORT_SYMBOL_ERRORS, 500);
    int64_t errors_ms = now_ms;
    assert_int_equal(judge(0, now_ms).findings[0].since_ms, errors_ms);
    sweep_for(MINUTE_MS);
    cable.state = LINK_DOWN;
    count(PORT_LINK_DOWNED, 3);
    int64_t down_ms = now_ms;
    sweep_for(5 * SECOND_MS);
    struct verdict verdict = judge(0, now_ms);
    verdict_list_causes(&verdict, causes, sizeof causes);
    assert_string_equal(causes, "linkDown,flapping,symbolErrors");
    assert_int_equal(verdict.health, HEALTH_DOWN);
    assert_int_equal(verdict.findings[0].since_ms, down_ms);
    assert_int_equal(verdict_find(&verdict, CAUSE_SYMBOL_ERRORS)->numbers[0], 500);
    cable.state = LINK_ACTIVE;
    sweep_for(11 * MINUTE_MS);
    verdict = judge(0, now_ms);
    assert_int_equal(verdict_find(&verdict, CAUSE_FLAPPING)->since_ms, down_ms);
    assert_int_equal(verdict_find(&verdict, CAUSE_SYMBOL_ERRORS)->since_ms, errors_ms);
}

TEST(the_parts_of_a_reason_do_not_depend_on_what_the_far_end_is_called)
{
    start(LINK_ACTIVE);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    struct reason words = reason(0, "MF0;spine2:{0}/U1");
    assert_string_equal(words.text + words.marks.far_end,
                        ", to MF0;spine2:{0}/U1; if that is meant, run fabric-snmpd forget PORT");
    assert_string_equal(words.text + words.marks.remarks, "; if that is meant, run fabric-snmpd forget PORT");
}

TEST(every_kind_of_finding_has_words)
{
    for (enum finding_kind kind = NO_FINDING + 1; kind < FINDING_KIND_COUNT; kind++) {
        struct finding finding =
            finding_complete((struct finding){kind, .numbers = {1, 2}, .texts = {"a", "b"}});
        struct reason words =
            reason_of_finding(&finding, &(struct subject){"PORT", .advise_clearing = advise});
        assert_true(*words.text && !strchr(words.text, '{'));
    }
}

TEST(a_count_of_one_is_singular)
{
    static const struct {
        enum finding_kind kind;
        uint64_t count, other;
        const char *start;
    } cases[] = {
        {FINDING_FEWER_UPLINKS, 1, 2, "it has 1 uplink, while"},
        {FINDING_FEWER_UPLINKS, 0, 2, "it has 0 uplinks, while"},
        {FINDING_FEWER_SPINES, 1, 2, "its uplinks reach 1 spine, while"},
        {FINDING_SWITCHES_OUT_OF_REACH, 1, 5, "1 of 5 switches is out of reach"},
        {FINDING_SWITCHES_OUT_OF_REACH, 2, 5, "2 of 5 switches are out of reach"},
        {FINDING_NO_COUNTERS, 1, 1,
         "1 of 1 switch gives no counters; the subnet manager may not route to it"},
        {FINDING_HIGH_LIDS, 1, 0, "1 of its switches and hosts gives no counters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct finding finding = {cases[i].kind, .numbers = {cases[i].count, cases[i].other}};
        struct reason words = reason_of_finding(&finding, &(struct subject){.name = "PORT"});
        if (!text_starts_with(words.text, cases[i].start))
            fail_msg("%s", words.text);
    }
}

TEST(three_link_downs_count_only_within_ten_minutes)
{
    start(LINK_ACTIVE);
    thresholds.of[THRESHOLD_DAILY_LINK_DOWNS].is_off = true;
    for (int i = 0; i < 5; i++) {
        sweep_for(5 * MINUTE_MS + 10 * SECOND_MS);
        count(PORT_LINK_DOWNED, 1);
        assert_int_equal(health(), HEALTH_OK);
    }
    count(PORT_LINK_DOWNED, 1);
    assert_string_equal(reason(0, NULL).text, "3 link-downs in the last 10 minutes");
    sweep_for(59 * MINUTE_MS);
    assert_int_equal(health(), HEALTH_DEGRADED);
    sweep_for(MINUTE_MS);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(a_link_down_every_315_s_is_degraded_at_the_fifth_and_says_so_while_it_is_down)
{
    start(LINK_ACTIVE);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(health(), HEALTH_OK);
        sweep_for(314 * SECOND_MS);
        count(PORT_LINK_DOWNED, 1);
    }
    assert_string_equal(reason(0, NULL).text, "5 link-downs in the last day");
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_string_equal(reason(400000, NULL).text, "link is down; 5 link-downs in the last day");
    cable.state = LINK_ACTIVE;
    sweep_after(SECOND_MS);
    sweep_after(DAY_MS + HOUR_MS);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(each_kind_of_event_is_degraded_just_past_its_threshold_which_can_be_moved_or_turned_off)
{
    static const struct {
        enum technology technology;
        enum port_counter counter;
        enum threshold threshold;
        uint64_t most;
    } cases[] = {
        {TECHNOLOGY_INFINIBAND, PORT_RCV_ERRORS, THRESHOLD_RCV_ERRORS, 120},
        {TECHNOLOGY_OMNI_PATH, PORT_RCV_ERRORS, THRESHOLD_RCV_ERRORS, 120},
        {TECHNOLOGY_INFINIBAND, PORT_LINK_RECOVERIES, THRESHOLD_LINK_RECOVERIES, 5},
        {TECHNOLOGY_ETHERNET, PORT_CRC_ERRORS, THRESHOLD_CRC_ERRORS, 120},
        {TECHNOLOGY_ETHERNET, PORT_POST_FEC_ERRORS, THRESHOLD_POST_FEC_ERRORS, 120},
        {TECHNOLOGY_ETHERNET, PORT_PAUSE_STORMS, THRESHOLD_PAUSE_STORMS, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_as(cases[i].technology, LINK_ACTIVE);
        count(cases[i].counter, cases[i].most);
        assert_int_equal(health(), HEALTH_OK);
        count(cases[i].counter, 1);
        assert_int_equal(health(), HEALTH_DEGRADED);
        thresholds.of[cases[i].threshold] =
            (struct threshold_setting){.is_given = true, .value = (uint32_t)cases[i].most + 1};
        assert_int_equal(health(), HEALTH_OK);
        count(cases[i].counter, 1);
        assert_int_equal(health(), HEALTH_DEGRADED);
        thresholds.of[cases[i].threshold].is_off = true;
        assert_int_equal(health(), HEALTH_OK);
    }
}

TEST(errors_that_are_the_fault_of_others_are_not_judged)
{
    start(LINK_ACTIVE);
    count(PORT_RCV_REMOTE_ERRORS, 9000);
    assert_int_equal(health(), HEALTH_OK);
    start_as(TECHNOLOGY_ETHERNET, LINK_ACTIVE);
    counters[PORT_RCV_OVERSIZED] += 9000;
    count(PORT_RCV_ERRORS, 9000);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(a_counter_that_fills_on_a_steady_link_is_degraded_until_an_hour_after_it_is_cleared)
{
    start(LINK_ACTIVE);
    count(PORT_RCV_ERRORS, UINT16_MAX - counters[PORT_RCV_ERRORS]);
    sweep_for(2 * HOUR_MS);
    assert_string_equal(reason(0, NULL).text, "portRcvErrors filled up while the link was up; clear it");
    counters[PORT_RCV_ERRORS] = 0;
    sweep_for(59 * MINUTE_MS);
    assert_int_equal(health(), HEALTH_DEGRADED);
    sweep_for(2 * MINUTE_MS);
    assert_int_equal(health(), HEALTH_OK);

    counters[PORT_SYMBOL_ERRORS] = UINT16_MAX;
    count(PORT_LINK_DOWNED, 1);
    assert_int_equal(health(), HEALTH_UNKNOWN);
}

TEST(any_other_full_counter_is_only_named)
{
    start(LINK_ACTIVE);
    counters[PORT_OVERRUNS] = 15;
    sweep_after(2 * HOUR_MS);
    assert_int_equal(health(), HEALTH_OK);
    assert_string_equal(reason(0, NULL).text, "active at 400 Gb/s; full: excessiveBufferOverruns");
    assert_int_equal(judge(0, now_ms).findings[1].cause, CAUSE_FULL_COUNTER);
    link_accept(&subject, (struct card_faults){0}, now_ms);
    assert_int_equal(judge(0, now_ms).count, 1);
}

TEST(a_link_down_that_shows_in_the_state_and_in_the_counter_counts_once)
{
    start(LINK_ACTIVE);
    count(PORT_LINK_DOWNED, 1);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_int_equal(history_count(&subject.history, WATCH_LINK_DOWNS, now_ms), 1);
}

TEST(initialize_becomes_down_after_60_s)
{
    start(LINK_INITIALIZE);
    sweep_for(MINUTE_MS);
    assert_int_equal(health(), HEALTH_UNUSED);
    assert_int_equal(judge(400000, now_ms).health, HEALTH_DOWN);
    sweep_after(1);
    assert_string_equal(reason(0, NULL).text,
                        "in Initialize for over 60 s: no subnet manager has reached it");
}

TEST(an_expected_rate_replaces_the_best)
{
    start(LINK_ACTIVE);
    cable.rate_mbps = 2500;
    sweep_after(SECOND_MS);
    assert_string_equal(reason(0, NULL).text,
                        "running at 2.5 Gb/s, was 400; if that is meant, run fabric-snmpd forget PORT");
    assert_int_equal(judge(2500, now_ms).health, HEALTH_OK);
}

TEST(stale_data_is_unknown_but_a_known_fault_comes_first)
{
    start(LINK_ACTIVE);
    assert_int_equal(judge(0, now_ms + 19 * SECOND_MS - 1).health, HEALTH_OK);
    assert_int_equal(judge(0, now_ms + 19 * SECOND_MS).health, HEALTH_UNKNOWN);
    for (size_t i = 0; i < PORT_COUNTER_COUNT; i++)
        counters[i] = READING_UNKNOWN;
    sweep_for(20 * SECOND_MS);
    assert_int_equal(health(), HEALTH_UNKNOWN);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_int_equal(health(), HEALTH_DOWN);
}

TEST(a_hosts_link_may_be_rated_2x_and_one_between_switches_may_not)
{
    static const struct link_setup both = {400000, 100000, .widths = 1 << 4 | 1 << 2 | 1 << 1};
    start(LINK_DOWN);
    cable = (struct link_status){.state = LINK_ACTIVE, .lanes = 2, .rate_mbps = 200000};
    sweep_after(SECOND_MS);
    link_take_setup(&subject, both);
    owner.far_setup = &both;
    assert_int_equal(health(), HEALTH_OK);
    assert_int_equal(link_admin_speed_mbps(&subject), 200000);
    owner.is_on_a_switch = owner.may_be_down = true;
    assert_int_equal(health(), HEALTH_OK);
    owner.may_be_down = false;
    assert_int_equal(health(), HEALTH_DEGRADED);
    assert_int_equal(link_admin_speed_mbps(&subject), 400000);
}
