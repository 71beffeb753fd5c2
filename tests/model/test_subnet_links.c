/* The watcher's rules for one link: flapping, its speed, discards and full counters. */
#include "findings.h"

TEST(a_hosts_link_that_flaps_every_150_s_at_1x_with_errors_is_never_ok)
{
    start(true);
    struct model_port *port = cluster.rails[1][1];
    for (unsigned i = 0; i < 120; i++) {
        if (i % 5 == 0)
            set_link(port, 1, MODEL_EDR);
        if (i % 10 == 5)
            model_unplug(port);
        port->counters[MODEL_SYMBOL_ERRORS] += 5000;
        sweep(1);
        assert_int_equal(watching_health(port), HEALTH_DEGRADED);
        model_plug(port);
    }
    for (const enum cause *cause =
             (enum cause[]){CAUSE_FLAPPING, CAUSE_SLOW,
                            BY_TECHNOLOGY(CAUSE_SYMBOL_ERRORS, CAUSE_RECEIVE_ERRORS), 0};
         *cause; cause++)
        assert_non_null(verdict_find(&watching_explain(port)->verdict, *cause));
}

INFINIBAND_TEST(a_replugged_link_that_fills_a_16_bit_counter_is_degraded_also_after_a_reboot_of_the_watcher)
{
    start(false);
    struct model_port *port = cluster.rails[2][2];
    model_unplug(port);
    sweep(3);
    model_plug(port);
    for (unsigned i = 0; i < 10; i++, sweep(1))
        port->counters[MODEL_SYMBOL_ERRORS] += 15000;
    watching_reboot();
    sweep(180 * A_MINUTE);
    assert_int_equal(verdict_cause(&watching_explain(port)->verdict), CAUSE_COUNTER_FILLED);
}

TEST(a_cable_or_a_host_that_is_slower_than_its_peers_when_first_seen_is_degraded)
{
    cluster_build(true);
    set_link(cluster.uplinks[1][0], 4, MODEL_FDR);
    set_link(cluster.rails[2][3], 4, MODEL_FDR);
    sweep(1);
    assert_int_equal(count_alarms(), 2);
    assert_int_equal(verdict_cause(&watching_explain(cluster.rails[2][3])->verdict), CAUSE_SLOWER_THAN_PEERS);
    model_unplug(cluster.uplinks[1][1]);
    for (unsigned host = 3; host < CLUSTER_HOSTS; host++)
        set_host_power(host, false);
    set_host_power(0, false);
    sweep(4);
    assert_int_equal(watching_health(cluster.uplinks[1][0]), HEALTH_DEGRADED);
    assert_int_equal(watching_health(cluster.rails[2][3]), HEALTH_DEGRADED);
}

INFINIBAND_TEST(a_host_that_was_always_narrower_than_its_peers_is_a_notice)
{
    cluster_build(true);
    set_link(cluster.rails[2][3], 2, MODEL_EDR);
    sweep_with_no_alarm(2);
    assert_true(has_notice(cluster.rails[2][3], CAUSE_NARROWER_THAN_PEERS));
}

TEST(discards_on_a_link_that_stayed_up_and_a_full_counter_are_notices)
{
    cluster_build(false);
    cluster.uplinks[0][1]->counters[MODEL_RECOVERIES] = BY_TECHNOLOGY(UINT8_MAX, UINT32_MAX);
    sweep(6);
    cluster.uplinks[1][0]->counters[MODEL_DISCARDS] += 50000;
    cluster.uplinks[1][1]->counters[MODEL_DISCARDS] += 50000;
    bounce(cluster.uplinks[1][1]);
    sweep_with_no_alarm(1);
    assert_true(has_notice(cluster.uplinks[1][0], CAUSE_DISCARDS));
    assert_false(has_notice(cluster.uplinks[1][1], CAUSE_DISCARDS));
    assert_true(has_notice(cluster.uplinks[0][1], CAUSE_FULL_COUNTER));
}

TEST(a_hosts_only_link_that_keeps_going_down_and_is_never_seen_active_is_flapping)
{
    start(true);
    struct model_port *port = cluster.managers[1]->ports[1].peer;
    for (unsigned i = 0; i < 12 * A_MINUTE; i++) {
        model_plug(port);
        model_unplug(port);
        sweep(1);
    }
    assert_int_equal(verdict_cause(&watching_explain(port)->verdict), CAUSE_FLAPPING);
}

TEST(a_link_to_a_neighbour_that_never_answers_can_flap)
{
    cluster_build(true);
    struct model_port *port = cluster.rails[1][1];
    port->peer->node->is_silent = true;
    sweep(6);
    for (unsigned i = 0; i < 3; i++, sweep(5))
        bounce(port);
    assert_int_equal(watching_health(port), HEALTH_DEGRADED);
}

TEST(discards_are_no_notice_when_they_show_just_before_the_link_is_down)
{
    start(true);
    cluster.uplinks[1][0]->counters[MODEL_DISCARDS]++;
    sweep(1);
    model_unplug(cluster.uplinks[1][0]);
    sweep(1);
    assert_false(has_notice(cluster.uplinks[1][0], CAUSE_DISCARDS));
}

static size_t count_queries(void)
{
    model.counter_queries = 0;
    sweep(16);
    return model.counter_queries / 16;
}

INFINIBAND_TEST(a_sum_of_all_ports_spares_the_second_query_and_hides_nothing)
{
    start(true);
    size_t with_wide_errors = count_queries();
    start(false);
    assert_in_range(count_queries(), with_wide_errors, with_wide_errors * 9 / 8);

    struct model_port *port = cluster.uplinks[2][1], *other = cluster.uplinks[2][2];
    const struct totals *totals = &watching_port(port)->link.totals;
    for (uint64_t i = 1; i <= 20; i++) {
        port->counters[i % 2 ? MODEL_WAIT : MODEL_RECOVERIES] += i % 4 < 3;
        sweep(1);
        assert_int_equal(totals_value(totals, PORT_XMIT_WAIT), port->counters[MODEL_WAIT]);
        assert_int_equal(totals_value(totals, PORT_LINK_RECOVERIES), port->counters[MODEL_RECOVERIES]);
    }
    /* A clear, and as many errors elsewhere, show at the switch's turn. */
    other->counters[MODEL_RECOVERIES] = port->counters[MODEL_RECOVERIES];
    port->counters[MODEL_RECOVERIES] = 0;
    sweep(16);
    assert_int_equal(totals_value(&watching_port(other)->link.totals, PORT_LINK_RECOVERIES), 10);
    /* A sum that is full tells nothing. */
    other->counters[MODEL_SYMBOL_ERRORS] = UINT16_MAX;
    for (uint64_t i = 1; i <= 4; i++) {
        port->counters[MODEL_SYMBOL_ERRORS]++;
        sweep(1);
        assert_int_equal(totals_value(totals, PORT_SYMBOL_ERRORS), i);
    }
}
