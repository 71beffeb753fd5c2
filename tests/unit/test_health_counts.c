/* What a link counts: its sums, its windows of events and its tally of errors. */
#include "health_rig.h"

#include "link/sums.h"

#include "fabric-snmpd/link/window.h"

/* -1 if it is absent. */
static int64_t sum_in(enum measure measure)
{
    uint64_t samples[PACED_SAMPLES];
    return sums_measure(&subject.totals, subject.technology, measure, WAY_IN, samples)
               ? (int64_t)samples[PACED_SAMPLES - 1]
               : -1;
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
