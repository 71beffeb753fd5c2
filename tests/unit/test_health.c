#include "unit.h"

#include "link/sums.h"

#include "fabric-snmpd/link/health.h"
#include "fabric-snmpd/link/reason.h"
#include "fabric-snmpd/link/remembered.h"
#include "fabric-snmpd/link/window.h"
#include "fabric-snmpd/util/clock.h"

#include <string.h>

/* One link, and its hardware. A counter that is unknown is left out of the samples. */
static struct link subject;
static struct link_status cable;
static uint64_t counters[PORT_COUNTER_COUNT];
static int64_t now_ms, downs_lag_ms;
static struct thresholds thresholds;
static enum finding_kind reason_to_wait;
static struct expectation owner;

static struct verdict judge(uint32_t expected_mbps, int64_t time_ms);

static void sweep_after(int64_t elapsed_ms)
{
    static struct sample_list list;
    now_ms += elapsed_ms;
    list.expires_ms = now_ms + 19 * SECOND_MS;
    list.count = 0;
    struct sample *sample = sample_list_add(&list, SOURCE_NARROW_MAD, now_ms);
    for (unsigned i = 1; i < PORT_COUNTER_COUNT; i++)
        if (counters[i] != READING_UNKNOWN)
            sample_add(sample, i, counters[i], i == PORT_OVERRUNS ? 4 : 16);
    link_take_status(&subject, &cable, 0, (struct sampling){now_ms, list.expires_ms});
    link_take_samples(&subject, &list, downs_lag_ms ? now_ms - downs_lag_ms : NEVER_MS);
    judge(0, now_ms);
}

static void sweep_for(int64_t duration_ms)
{
    for (int64_t end_ms = now_ms + duration_ms; now_ms < end_ms;)
        sweep_after(SECOND_MS);
}

static void count(enum port_counter counter, uint64_t events)
{
    counters[counter] += events;
    sweep_after(SECOND_MS);
}

static void start_as(enum technology technology, enum link_state link_state)
{
    link_free(&subject);
    now_ms = 12345;
    downs_lag_ms = 0;
    thresholds = (struct thresholds){0};
    reason_to_wait = NO_FINDING;
    owner = (struct expectation){0};
    cable = (struct link_status){.state = link_state, .lanes = 4, .rate_mbps = 400000};
    for (size_t i = 0; i < PORT_COUNTER_COUNT; i++)
        counters[i] = link_state == LINK_ACTIVE ? i == PORT_OVERRUNS ? 3 : 1000 : 0;
    link_init(&subject, technology, now_ms);
    sweep_after(0);
}

static void start(enum link_state link_state)
{
    start_as(TECHNOLOGY_INFINIBAND, link_state);
}

static void advise(UNUSED const void *port, UNUSED enum port_counter counter, char *text, size_t size)
{
    text_copy(text, size, "clear it");
}

static struct verdict judge(uint32_t expected_mbps, int64_t time_ms)
{
    struct verdict verdict;
    owner.thresholds = &thresholds;
    owner.wait = reason_to_wait;
    owner.rate_mbps = expected_mbps;
    owner.has_counters = true;
    health_judge(&subject, &owner, time_ms, &verdict);
    return verdict;
}

static struct reason reason(uint32_t expected_mbps, const char *far_end)
{
    struct verdict verdict = judge(expected_mbps, now_ms);
    return reason_of(&verdict, &(struct subject){"PORT", far_end, expected_mbps, &subject.totals,
                                                 .advise_clearing = advise});
}

static enum health health(void)
{
    return judge(0, now_ms).health;
}

/* -1 if it is absent. */
static int64_t sum_in(enum measure measure)
{
    uint64_t samples[PACED_SAMPLES];
    return sums_measure(&subject.totals, subject.technology, measure, WAY_IN, samples)
               ? (int64_t)samples[PACED_SAMPLES - 1]
               : -1;
}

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

/* Through the memory's JSON. */
static void reboot(void)
{
    struct remembered_link remembered;
    json_object *json = json_object_new_object();
    remembered_take(&remembered, &subject, &(struct far_end){0});
    remembered_put(json, &remembered, 1000 * DAY_MS);
    assert_true(remembered_get(json, &remembered, (struct moment){12345, 1001 * DAY_MS}));
    json_object_put(json);
    remembered.memory.was_active = subject.memory.was_active;
    remembered.memory.condition = subject.memory.condition;
    start(LINK_DOWN);
    link_recall(&subject, &remembered.memory, &remembered.findings);
    reason_to_wait = FINDING_NODE_BOOTING;
}

static void set_state_for(enum link_state link_state, int64_t duration_ms)
{
    cable.state = link_state;
    sweep_for(duration_ms);
}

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

TEST(a_break_in_which_a_fatal_pcie_error_fell_is_no_clean_running)
{
    start(LINK_ACTIVE);
    sweep_for(MINUTE_MS);
    now_ms += 2 * HOUR_MS;
    link_note_events(&subject, CAUSE_FATAL_PCIE_ERRORS, 1, now_ms);
    sweep_after(0);
    expect_degraded_for(HOUR_MS - MINUTE_MS, HOUR_MS + MINUTE_MS);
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

TEST(just_after_boot_a_slow_link_is_degraded)
{
    start(LINK_ACTIVE);
    reboot();
    cable = (struct link_status){.state = LINK_ACTIVE, .lanes = 2, .rate_mbps = 200000};
    sweep_after(SECOND_MS);
    assert_int_equal(health(), HEALTH_DEGRADED);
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

TEST(a_link_down_that_shows_in_the_state_and_in_the_counter_counts_once)
{
    start(LINK_ACTIVE);
    count(PORT_LINK_DOWNED, 1);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_int_equal(history_count(&subject.history, WATCH_LINK_DOWNS, now_ms), 1);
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

TEST(a_sum_does_not_jump_when_a_part_joins_it_or_dip_when_parts_disagree)
{
    start(LINK_DOWN);
    link_free(&subject);
    link_init(&subject, TECHNOLOGY_INFINIBAND, now_ms);
    counters[PORT_RCV_REMOTE_ERRORS] = counters[PORT_RCV_UNICAST] = READING_UNKNOWN;
    sweep_for(3 * SECOND_MS);
    counters[PORT_RCV_REMOTE_ERRORS] = 9000;
    sweep_after(SECOND_MS);
    count(PORT_RCV_REMOTE_ERRORS, 2);
    assert_int_equal(sum_in(MEASURE_ERRORS), 2);

    count(PORT_RCV_PACKETS, 10);
    count(PORT_RCV_MULTICAST, 3);
    assert_int_equal(sum_in(MEASURE_UNICAST), 10);
    count(PORT_RCV_PACKETS, 4);
    assert_int_equal(sum_in(MEASURE_UNICAST), 11);
}

TEST(a_quiet_infiniband_port_takes_under_1_kb_and_a_window_only_while_it_has_events)
{
    static struct sample_list list;
    link_free(&subject);
    link_init(&subject, TECHNOLOGY_INFINIBAND, 1);
    link_take_status(&subject, &(struct link_status){.state = LINK_ACTIVE}, 0,
                     (struct sampling){1, NEVER_MS});
    for (uint64_t sweep = 1; sweep < 10; sweep++) {
        list.count = 0;
        for (enum counter_source source = SOURCE_WIDE_MAD; source <= SOURCE_SYSFS; source++) {
            struct sample *sample = sample_list_add(&list, source, (int64_t)sweep * SECOND_MS);
            for (unsigned i = 1; i < PORT_COUNTER_COUNT; i++) {
                bool is_traffic = port_counter_traits[i].kind != COUNTER_EVENTS;
                if (!is_traffic || source == SOURCE_WIDE_MAD)
                    sample_add(sample, i, is_traffic || i == PORT_XMIT_WAIT ? sweep << 30 : 0, 64);
            }
        }
        link_take_samples(&subject, &list, NEVER_MS);
    }
    print_message("A quiet InfiniBand port takes %zu bytes.\n", link_size(&subject));
    assert_true(link_size(&subject) < 1000);

    start(LINK_ACTIVE);
    size_t quiet = link_size(&subject);
    count(PORT_SYMBOL_ERRORS, 1);
    assert_true(link_size(&subject) > quiet);
    sweep_for(62 * MINUTE_MS);
    assert_int_equal(link_size(&subject), quiet);
}

TEST(a_window_holds_every_event_of_its_length_and_none_a_sixtieth_older)
{
    enum { EVENTS = 400 };
    for (uint64_t round = 0; round < 50; round++) {
        uint64_t seed = round;
        struct window window = {0};
        int64_t times_ms[EVENTS], time_ms = 0;
        for (size_t i = 0; i < EVENTS; i++) {
            time_ms += (int64_t)random_below(&seed, random_below(&seed, 30) ? 3 * MINUTE_MS : 3 * HOUR_MS);
            times_ms[i] = time_ms;
            window_add(&window, HOUR_MS, time_ms, 1);
            int64_t asked_ms = time_ms + (int64_t)random_below(&seed, HOUR_MS + 2 * MINUTE_MS);
            uint64_t least = 0, most = 0;
            for (size_t j = 0; j <= i; j++) {
                least += asked_ms - times_ms[j] <= HOUR_MS;
                most += asked_ms - times_ms[j] < HOUR_MS + MINUTE_MS;
            }
            assert_in_range(window_count(&window, HOUR_MS, asked_ms), least, most);
        }
    }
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

static void expect_tally(uint32_t errors, int64_t start_ms, bool starts_at_link_up)
{
    assert_int_equal(subject.tally.errors, errors);
    assert_int_equal(tally_start_ms(subject.tally) / SECOND_MS, start_ms / SECOND_MS);
    assert_int_equal(tally_starts_at_link_up(subject.tally), starts_at_link_up);
}

TEST(the_tally_of_a_link_that_was_already_up_starts_at_its_first_reading)
{
    start(LINK_ACTIVE);
    int64_t first_ms = now_ms;
    count(PORT_SYMBOL_ERRORS, 0);
    counters[PORT_RCV_ERRORS] += 2;
    count(PORT_RCV_REMOTE_ERRORS, 5);
    cable.lid++;
    count(PORT_RCV_ERRORS, 1);
    expect_tally(8, first_ms, false);
}

TEST(the_tally_starts_when_the_link_comes_up_and_leaves_out_its_training)
{
    start(LINK_ACTIVE);
    count(PORT_RCV_ERRORS, 5000);
    cable.state = LINK_DOWN;
    count(PORT_LINK_DOWNED, 1);
    sweep_for(MINUTE_MS);
    cable.state = LINK_ACTIVE;
    count(PORT_RCV_ERRORS, 300);
    int64_t up_ms = now_ms;
    expect_tally(0, up_ms, true);
    count(PORT_RCV_ERRORS, 4);
    expect_tally(4, up_ms, true);
}

TEST(a_bounce_that_only_the_counters_show_starts_the_tally_again)
{
    start(LINK_ACTIVE);
    sweep_for(MINUTE_MS);
    count(PORT_RCV_ERRORS, 5000);
    counters[PORT_RCV_ERRORS] += 300;
    count(PORT_LINK_DOWNED, 1);
    int64_t up_ms = now_ms;
    count(PORT_RCV_ERRORS, 4);
    expect_tally(4, up_ms, true);

    counters[PORT_LINK_DOWNED]++;
    sweep_after(HOUR_MS);
    expect_tally(0, now_ms, false);
}
