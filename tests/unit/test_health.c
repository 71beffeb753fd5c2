#include "unit.h"

#include "host/health.h"

#include <string.h>

/* One InfiniBand port, and its hardware. */
static struct port port;
static struct link cable;
static struct sample sample;
static int64_t now_ms;

static void sweep_after(int64_t elapsed_ms)
{
    now_ms += elapsed_ms;
    struct sampling when = {now_ms, now_ms + 19 * SECOND_MS};
    port_take_link(&port, &cable, when.sampled_ms, when.expires_ms);
    port_take_wire(&port, &sample, when);
}

static void sweep_for(int64_t duration_ms)
{
    for (int64_t end_ms = now_ms + duration_ms; now_ms < end_ms;)
        sweep_after(SECOND_MS);
}

static void count(enum port_counter counter, uint64_t events)
{
    sample.readings[counter].value += events;
    sweep_after(SECOND_MS);
}

static void start(enum link_state link_state)
{
    memset(&port, 0, sizeof port);
    now_ms = 12345;
    cable = (struct link){.state = link_state, .lanes = 4, .rate_mbps = 400000};
    for (size_t i = PORT_NO_COUNTER + 1; i < WIRE_COUNTERS_END; i++)
        sample.readings[i] = (struct reading){link_state == LINK_ACTIVE ? 1000 : 0, SOURCE_MAD, 16};
    port_set_site(&port, &(struct site){.technology = TECHNOLOGY_INFINIBAND}, now_ms);
    sweep_after(0);
}

static enum health health(void)
{
    return health_judge(&port, 0, now_ms).health;
}

TEST(more_than_120_symbol_errors_in_any_hour_degrade_a_port_until_they_leave_the_window)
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
    assert_int_equal(health(), HEALTH_OK);
    assert_int_equal(port_recent(&port, WATCH_SYMBOL_ERRORS, now_ms), 21);
}

TEST(three_link_downs_count_only_within_ten_minutes)
{
    start(LINK_ACTIVE);
    for (int i = 0; i < 5; i++) {
        sweep_for(5 * MINUTE_MS + 10 * SECOND_MS);
        count(PORT_LINK_DOWNED, 1);
        assert_int_equal(health(), HEALTH_OK);
    }
    count(PORT_LINK_DOWNED, 1);
    assert_string_equal(health_judge(&port, 0, now_ms).reason, "3 link-downs in the last 10 minutes");
    sweep_for(5 * MINUTE_MS);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(a_link_down_that_shows_in_the_state_and_in_the_counter_counts_once)
{
    start(LINK_ACTIVE);
    count(PORT_LINK_DOWNED, 1);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_int_equal(port_recent(&port, WATCH_LINK_DOWNS, now_ms), 1);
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
    assert_int_equal(port_recent(&port, WATCH_SYMBOL_ERRORS, now_ms), 500);
}

TEST(nor_do_they_when_a_clear_holds_them_back_until_the_link_is_steady)
{
    start(LINK_ACTIVE);
    sample.readings[PORT_SYMBOL_ERRORS].value = 200;
    count(PORT_LINK_DOWNED, 1);
    sweep_for(5 * SECOND_MS);
    assert_int_equal(port.counters[PORT_SYMBOL_ERRORS].total, 1200);
    assert_int_equal(health(), HEALTH_OK);

    /* The nic collector's totals show no clear, only the delay. */
    port.site.is_amd = true;
    count(PORT_LINK_DOWNED, 1);
    sweep_after(SECOND_MS);
    count(PORT_FEC_UNCORRECTABLE, 200);
    sweep_for(5 * SECOND_MS);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(an_amd_ports_errors_wait_one_sample_for_the_link_down_that_explains_them)
{
    start(LINK_ACTIVE);
    port.site.is_amd = true;
    count(PORT_FEC_UNCORRECTABLE, 7);
    count(PORT_LINK_DOWNED, 1);
    sweep_for(5 * SECOND_MS);
    assert_int_equal(health(), HEALTH_OK);
    count(PORT_FEC_UNCORRECTABLE, 1);
    sweep_after(SECOND_MS);
    assert_int_equal(port_recent(&port, WATCH_FEC_UNCORRECTABLE, now_ms), 1);
}

TEST(errors_from_a_gap_longer_than_the_window_do_not_count)
{
    start(LINK_ACTIVE);
    sample.readings[PORT_OVERRUNS].value++;
    sweep_after(2 * HOUR_MS);
    assert_int_equal(health(), HEALTH_OK);
}

TEST(initialize_becomes_down_after_60_s)
{
    start(LINK_INITIALIZE);
    sweep_for(MINUTE_MS);
    assert_int_equal(health(), HEALTH_UNUSED);
    assert_int_equal(health_judge(&port, 400000, now_ms).health, HEALTH_DOWN);
    sweep_after(1);
    assert_string_equal(health_judge(&port, 0, now_ms).reason,
                        "in Initialize for over 60 s: no subnet manager has reached it");
}

TEST(an_expected_rate_replaces_the_best_since_boot)
{
    start(LINK_ACTIVE);
    cable.rate_mbps = 2500;
    sweep_after(SECOND_MS);
    assert_string_equal(health_judge(&port, 0, now_ms).reason, "running at 2.5 Gb/s, was 400");
    assert_int_equal(health_judge(&port, 2500, now_ms).health, HEALTH_OK);
}

TEST(stale_data_is_unknown_but_a_known_fault_comes_first)
{
    start(LINK_ACTIVE);
    assert_int_equal(health_judge(&port, 0, now_ms + 19 * SECOND_MS - 1).health, HEALTH_OK);
    assert_int_equal(health_judge(&port, 0, now_ms + 19 * SECOND_MS).health, HEALTH_UNKNOWN);
    sample = (struct sample){0};
    sweep_for(20 * SECOND_MS);
    assert_int_equal(health(), HEALTH_UNKNOWN);
    cable.state = LINK_DOWN;
    sweep_after(SECOND_MS);
    assert_int_equal(health(), HEALTH_DOWN);
}

TEST(a_sum_does_not_jump_when_a_part_joins_it_or_dip_when_parts_disagree)
{
    start(LINK_DOWN);
    memset(&port.counters[PORT_RCV_REMOTE_ERRORS], 0, sizeof(struct counter));
    sample.readings[PORT_RCV_REMOTE_ERRORS].source = sample.readings[PORT_RCV_UNICAST].source = SOURCE_NONE;
    sweep_after(SECOND_MS);
    sample.readings[PORT_RCV_REMOTE_ERRORS] = (struct reading){9000, SOURCE_MAD, 16};
    sweep_after(SECOND_MS);
    count(PORT_RCV_REMOTE_ERRORS, 2);
    assert_int_equal(port.if_counters[(size_t)2 * IF_ERRORS].value, 2);

    count(PORT_RCV_PACKETS, 10);
    count(PORT_RCV_MULTICAST, 3);
    assert_int_equal(port.if_counters[(size_t)2 * IF_UNICAST].value, 10);
    count(PORT_RCV_PACKETS, 4);
    assert_int_equal(port.if_counters[(size_t)2 * IF_UNICAST].value, 11);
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

RUN(T(more_than_120_symbol_errors_in_any_hour_degrade_a_port_until_they_leave_the_window),
    T(three_link_downs_count_only_within_ten_minutes),
    T(a_link_down_that_shows_in_the_state_and_in_the_counter_counts_once),
    T(line_errors_in_a_sample_that_spans_a_link_change_do_not_count),
    T(nor_do_they_when_a_clear_holds_them_back_until_the_link_is_steady),
    T(an_amd_ports_errors_wait_one_sample_for_the_link_down_that_explains_them),
    T(errors_from_a_gap_longer_than_the_window_do_not_count), T(initialize_becomes_down_after_60_s),
    T(an_expected_rate_replaces_the_best_since_boot), T(stale_data_is_unknown_but_a_known_fault_comes_first),
    T(a_sum_does_not_jump_when_a_part_joins_it_or_dip_when_parts_disagree),
    T(a_window_holds_every_event_of_its_length_and_none_a_sixtieth_older))
