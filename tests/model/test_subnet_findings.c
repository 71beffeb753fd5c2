/* The watcher's rules, one case at a time, at default settings. */
#include "cluster.h"
#include "unit/unit.h"

#include <string.h>

enum { A_MINUTE = 2 }; /* sweeps */

static bool has_job;

static void sweep(unsigned count)
{
    while (count--) {
        if (!model.master_is_hung)
            model_route();
        cluster_carry_traffic(has_job);
        watching_sweep();
    }
}

static void start(bool has_wide_errors)
{
    cluster_build(has_wide_errors);
    has_job = true;
    sweep(6);
}

static size_t count_alarms(void)
{
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port)
        count += port->node->is_switch && (!port->peer->node->is_switch || port < port->peer) &&
                 watching_health(port) >= HEALTH_DEGRADED;
    return count;
}

static void sweep_with_no_alarm(unsigned count)
{
    while (count--) {
        sweep(1);
        assert_int_equal(count_alarms(), 0);
    }
}

static const struct notification *last_event(void)
{
    return &watching.notifications.ring[watching.notifications.last % MOST_EVENTS];
}

static void bounce(struct model_port *port)
{
    model_unplug(port);
    model_plug(port);
}

static void set_link(struct model_port *port, unsigned lanes, enum model_speed speed)
{
    bounce(port);
    port->lanes = port->peer->lanes = (uint8_t)lanes;
    port->speed = port->peer->speed = speed;
}

static void plug_all(struct model_node *node)
{
    for (unsigned number = 1; number <= node->port_count; number++)
        if (node->ports[number].peer)
            model_plug(&node->ports[number]);
}

static void set_host_power(unsigned host, bool is_on)
{
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++) {
        (is_on ? model_turn_on : model_turn_off)(cluster.rails[host][rail]->peer->node);
        (is_on ? model_plug : model_unplug)(cluster.rails[host][rail]);
    }
}

static bool has_notice(const struct model_port *port, enum cause cause)
{
    return verdict_find(&watching_explain(port)->verdict, cause);
}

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

TEST(one_of_four_rails_that_is_down_is_down_after_3_minutes_also_after_a_reboot_of_either_end)
{
    start(true);
    struct model_port *port = cluster.rails[1][2];
    model_unplug(port);
    sweep_with_no_alarm(3 * A_MINUTE - 1);
    sweep(2);
    assert_string_equal(
        watching_explain(port)->reason.text,
        "link is down while its host sends on another, to gpu1 mlx5_2/1; if that is meant, run "
        "fabric-snmpd forget leaf2/2");
    watching_reboot();
    sweep(1);
    assert_int_equal(watching_health(port), HEALTH_DOWN);
    set_host_power(1, false);
    sweep(3);
    assert_int_equal(watching_health(port), HEALTH_UNUSED);
    set_host_power(1, true);
    model_unplug(port);
    sweep(1);
    assert_int_equal(watching_health(port), HEALTH_DOWN);
}

TEST(a_rail_of_an_idle_host_is_a_notice_and_forget_accepts_one_for_good)
{
    start(true);
    struct model_port *port = cluster.rails[1][2];
    has_job = false;
    model_unplug(port);
    sweep_with_no_alarm(10 * A_MINUTE);
    assert_true(has_notice(port, CAUSE_HOST_PARTLY_UP));
    watching_forget("leaf2/2");
    has_job = true;
    model_plug(port);
    sweep(2);
    watching_reboot();
    model_unplug(port);
    sweep_with_no_alarm(20 * A_MINUTE);
    assert_false(has_notice(port, CAUSE_HOST_PARTLY_UP));
}

TEST(a_hosts_cable_that_is_moved_to_another_port_leaves_no_rail_down)
{
    start(true);
    struct model_node *card = cluster.rails[1][2]->peer->node;
    model_connect(cluster.leaves[2], model_add_host("storage mlx5_0"));
    model_remove_cable(cluster.rails[1][2]);
    model_connect(cluster.leaves[3], card);
    sweep(20 * A_MINUTE);
    assert_int_equal(watching_port(cluster.rails[1][2])->health, HEALTH_UNUSED);
}

TEST(hosts_that_share_a_name_are_not_one_host)
{
    for (const char *const *name = (const char *[]){"localhost mlx5_0", "image mlx5_0", NULL}; *name;
         name++) {
        cluster_build(true);
        for (unsigned host = 0; host < 3; host++)
            TEXT_COPY(cluster.rails[host][0]->peer->node->description, *name);
        sweep(6);
        model_unplug(cluster.rails[0][0]);
        sweep_with_no_alarm(20 * A_MINUTE);
    }
}

TEST(a_rail_that_is_down_when_the_watcher_boots_is_down_after_15_minutes)
{
    start(true);
    model_unplug(cluster.rails[1][2]);
    watching_reboot();
    model_unplug(&model.local->ports[1]);
    sweep(2);
    model_plug(&model.local->ports[1]);
    sweep(15 * A_MINUTE + 3);
    assert_int_equal(watching_health(cluster.rails[1][2]), HEALTH_DOWN);
}

TEST(errors_at_the_hosts_end_only_degrade_the_link_and_outlast_a_reboot_of_the_watcher)
{
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        start(is_wide);
        struct model_port *port = cluster.rails[3][1];
        port->peer->counters[MODEL_SYMBOL_ERRORS] += 50000;
        sweep(BY_TECHNOLOGY(1, 4));
        assert_string_equal(
            watching_explain(port)->reason.text,
            BY_TECHNOLOGY("50000 symbol errors in the last hour at the host's end, to gpu3 mlx5_1/1",
                          "50000 receive errors in the last hour at the host's end, to gpu3 mlx5_1/1"));
        watching_reboot();
        for (unsigned i = 0; i < 55 * A_MINUTE; i++, sweep(1))
            assert_true(!i || watching_health(port) == HEALTH_DEGRADED);
        sweep(15 * A_MINUTE);
        assert_int_equal(count_alarms(), 0);
    }
}

TEST(a_host_is_not_given_the_errors_of_one_that_now_has_its_lid)
{
    cluster_build(true);
    cluster.rails[3][1]->peer->counters[MODEL_SYMBOL_ERRORS] = 50000;
    sweep(6);
    struct model_node *one = cluster.rails[3][1]->peer->node, *other = cluster.rails[4][1]->peer->node;
    for (size_t i = 0; i < model.count; i++)
        model.nodes[i] = model.nodes[i] == one ? other : model.nodes[i] == other ? one : model.nodes[i];
    sweep_with_no_alarm(6);
    cluster.rails[4][1]->peer->counters[MODEL_SYMBOL_ERRORS] = 500;
    sweep(BY_TECHNOLOGY(1, 4));
    assert_int_equal(watching_health(cluster.rails[4][1]), HEALTH_DEGRADED);
}

TEST(errors_show_at_a_host_that_has_changed_lids_with_another)
{
    start(true);
    struct model_node *one = cluster.rails[3][1]->peer->node, *other = cluster.rails[4][1]->peer->node;
    for (size_t i = 0; i < model.count; i++)
        model.nodes[i] = model.nodes[i] == one ? other : model.nodes[i] == other ? one : model.nodes[i];
    one->ports[1].counters[MODEL_SYMBOL_ERRORS] = 500;
    sweep(BY_TECHNOLOGY(3, 9));
    assert_int_equal(watching_health(cluster.rails[3][1]), HEALTH_DEGRADED);
    assert_int_equal(count_alarms(), 1);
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

TEST(a_dead_subnet_manager_degrades_the_subnet_and_a_new_master_is_an_event)
{
    start(true);
    model.master_is_hung = true;
    sweep(2);
    assert_int_equal(watching.notifications.last, 0);
    sweep(1);
    assert_string_equal(last_event()->reason,
                        "no master subnet manager answers; the last one was manager0 mlx5_0");
    watching_reboot();
    sweep(1);
    assert_int_equal(watching_judge_subnet().severity, HEALTH_DEGRADED);
    model.master_is_hung = false;
    model.master = cluster.managers[1];
    sweep(1);
    assert_int_equal(watching.notifications.last, 2);
    assert_string_equal(last_event()->reason, "its master subnet manager is now manager1 mlx5_0");
    assert_int_equal(last_event()->health, HEALTH_OK);
}

TEST(a_forgotten_switch_is_silent_and_its_cables_are_expected_when_it_returns)
{
    start(true);
    struct model_node *spine = cluster.spines[1];
    model_turn_off(spine);
    sweep(4);
    watching_forget("spine1");
    sweep_with_no_alarm(2);
    assert_int_equal(last_event()->health, HEALTH_OK);
    watching_reboot();
    sweep_with_no_alarm(20 * A_MINUTE);
    model_turn_on(spine);
    model_plug(&spine->ports[1]);
    sweep_with_no_alarm(3 * A_MINUTE - 1);
    sweep(3);
    assert_int_equal(count_alarms(), 7);
    assert_int_equal(watching.notifications.last, 7);
}

TEST(a_spines_reboot_is_one_alarm_and_one_all_clear_however_often_it_comes)
{
    start(true);
    struct model_node *spine = cluster.spines[1];
    for (unsigned reboots = 1; reboots <= 6; reboots++) {
        model_turn_off(spine);
        sweep(3 * A_MINUTE);
        model_turn_on(spine);
        for (unsigned number = 1; number <= 8; number++) {
            model_plug(&spine->ports[number]);
            sweep_with_no_alarm(number % 2);
        }
        sweep_with_no_alarm(3);
        assert_int_equal(watching.notifications.last, 2 * reboots);
        sweep_with_no_alarm(5 * A_MINUTE);
    }
}

TEST(a_switch_that_was_only_out_of_reach_has_no_excuse)
{
    start(true);
    model_unplug(&model.local->ports[1]);
    sweep(4);
    model_unplug(cluster.uplinks[2][0]);
    model_plug(&model.local->ports[1]);
    sweep(1);
    assert_int_equal(watching_health(cluster.uplinks[2][0]), HEALTH_DOWN);
}

TEST(a_new_switch_on_a_dead_ones_cables_takes_over_its_name_and_its_cabling)
{
    start(true);
    struct model_node *old = cluster.leaves[3], *new = model_add_switch("leaf3", old->port_count);
    struct model_port *far_ends[CLUSTER_HOSTS + CLUSTER_UPLINKS];
    for (unsigned i = 0; i < COUNT_OF(far_ends); i++) {
        far_ends[i] = old->ports[i + 1].peer;
        model_remove_cable(far_ends[i]);
    }
    sweep(10 * A_MINUTE);
    for (unsigned i = 0; i < COUNT_OF(far_ends); i++)
        model_connect(new, far_ends[i]->node);
    model_unplug(&new->ports[COUNT_OF(far_ends)]);
    sweep_with_no_alarm(3);
    assert_null(watching_switch(old));
    assert_string_equal(watching_switch(new)->name, "leaf3");
    assert_int_equal(watching.notifications.last, 2);
    assert_int_equal(last_event()->health, HEALTH_OK);
    sweep(3 * A_MINUTE);
    assert_int_equal(count_alarms(), 1);
    assert_int_equal(watching_port(&new->ports[COUNT_OF(far_ends)])->health, HEALTH_DOWN);
}

TEST(a_fault_that_is_mended_or_forgotten_while_the_watcher_is_away_gets_its_all_clear)
{
    for (int is_forgotten = 0; is_forgotten < 2; is_forgotten++) {
        start(true);
        model_unplug(cluster.uplinks[2][0]);
        model_turn_off(cluster.leaves[3]);
        sweep(4);
        assert_int_equal(watching.notifications.last, 2);
        watching_reboot();
        if (is_forgotten) {
            watching_forget("leaf[23]");
        } else {
            model_plug(cluster.uplinks[2][0]);
            plug_all(cluster.leaves[3]);
        }
        sweep(2);
        assert_int_equal(watching.notifications.last, 2);
        assert_true(watching.notifications.ring[1].health <= HEALTH_UNUSED &&
                    last_event()->health <= HEALTH_UNUSED);
    }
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

TEST(a_switch_whose_port_count_changes_keeps_its_totals)
{
    start(true);
    struct model_port *port = cluster.uplinks[2][0];
    port->counters[MODEL_SYMBOL_ERRORS] = 77;
    sweep(1);
    cluster.leaves[2]->port_count--;
    port->counters[MODEL_SYMBOL_ERRORS] = 5;
    sweep_with_no_alarm(4);
    port->counters[MODEL_SYMBOL_ERRORS]++;
    sweep_with_no_alarm(1);
    assert_int_equal(
        totals_value(&watching_port(port)->link.totals, BY_TECHNOLOGY(PORT_SYMBOL_ERRORS, PORT_RCV_ERRORS)),
        78);
    assert_int_equal(watching_health(port), HEALTH_OK);
}

TEST(a_silent_host_is_asked_ever_more_seldom_and_leaves_the_verdict_to_the_switch)
{
    start(true);
    struct model_port *port = cluster.rails[2][2];
    unsigned slow_sweeps = 0;
    port->peer->node->is_silent = true;
    for (unsigned i = 0; i < 500; i++) {
        sweep(1);
        slow_sweeps += watching.duration_ms > 300;
        assert_int_equal(watching_health(port), HEALTH_OK);
    }
    assert_in_range(slow_sweeps, 1, 20);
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

TEST(management_packets_never_add_up_to_a_host_that_sends)
{
    start(true);
    has_job = false;
    model_unplug(cluster.rails[1][2]);
    sweep_with_no_alarm(120 * A_MINUTE);
}

TEST(a_switch_that_is_forgotten_before_it_is_found_dead_keeps_its_cabling)
{
    start(true);
    model_turn_off(cluster.spines[1]);
    sweep(1);
    watching_forget("spine1");
    sweep_with_no_alarm(4);
    assert_int_equal(watching.notifications.last, 0);
    model_turn_on(cluster.spines[1]);
    model_plug(&cluster.spines[1]->ports[1]);
    sweep(4 * A_MINUTE);
    assert_int_equal(count_alarms(), 7);
}

TEST(a_rail_stays_down_while_the_switch_of_the_hosts_other_rail_is_dead)
{
    start(true);
    for (unsigned rail = 0; rail < 3; rail++)
        model_unplug(cluster.rails[1][rail]);
    sweep(4 * A_MINUTE);
    model_turn_off(cluster.leaves[3]);
    sweep(6);
    assert_int_equal(watching_health(cluster.rails[1][2]), HEALTH_DOWN);
}

TEST(two_cards_with_one_description_keep_their_own_records)
{
    cluster_build(true);
    for (unsigned host = 0; host < 2; host++)
        TEXT_COPY(cluster.rails[host][1]->peer->node->description, "image mlx5_0");
    sweep(6);
    cluster.rails[0][1]->counters[MODEL_SYMBOL_ERRORS] += 5000;
    sweep(1);
    model_unplug(cluster.rails[0][1]);
    sweep(4);
    model_plug(cluster.rails[0][1]);
    sweep(2);
    assert_int_equal(watching_health(cluster.rails[0][1]), HEALTH_DEGRADED);
}

TEST(a_reboot_of_the_watcher_gives_no_all_clear_for_switches_that_still_give_no_counters)
{
    start(true);
    for (unsigned i = 0; i < 12 * A_MINUTE; i++) {
        if (i == 4 * A_MINUTE) {
            assert_int_equal(last_event()->health, HEALTH_DEGRADED);
            watching_reboot();
        }
        cluster.leaves[3]->route_via = NULL;
        watching_sweep();
    }
    assert_int_equal(watching.notifications.last, 0);
    assert_int_equal(watching_judge_subnet().severity, HEALTH_DEGRADED);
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

/* Gives the ends that alert as a bit each, so that a change of end shows. */
static unsigned alerting_ends(const struct model_port *port)
{
    return (watching_port(port)->alert_health >= HEALTH_DEGRADED) |
           (watching_port(port->peer)->alert_health >= HEALTH_DEGRADED) << 1;
}

TEST(one_end_raises_a_cables_alert_and_keeps_it)
{
    start(true);
    struct model_port *port = cluster.uplinks[1][0];
    port->peer->counters[MODEL_SYMBOL_ERRORS] += 5000;
    sweep(2);
    assert_int_equal(alerting_ends(port), 2);
    model_unplug(port);
    for (int i = 0; i < 6; i++) {
        if (i == 3)
            watching_restart();
        sweep(1);
        assert_int_equal(alerting_ends(port), 2);
    }
    assert_int_equal(watching_port(port->peer)->alert_health, HEALTH_DOWN);
}

TEST(no_link_alerts_for_a_spine_that_dies_and_returns)
{
    start(true);
    model_turn_off(cluster.spines[0]);
    for (int i = 0; i < 20; i++) {
        if (i == 6)
            model_turn_on(cluster.spines[0]);
        for (unsigned rail = 0; rail < CLUSTER_RAILS * (i == 6); rail++) {
            model_plug(cluster.uplinks[rail][0]);
            model_plug(cluster.uplinks[rail][1]);
        }
        sweep(1);
        for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
            assert_int_equal(alerting_ends(cluster.uplinks[rail][0]), 0);
    }
    assert_int_equal(watching.notifications.last, 2);
}

static void flap(struct model_port *port, bool is_down)
{
    (is_down ? model_unplug : model_plug)(port);
}

TEST(a_pulled_cable_is_notified_in_the_next_sweep_while_twenty_links_flap)
{
    for (unsigned pulled_at = 4; pulled_at < 40; pulled_at += 7) {
        model_build((struct model_tree){.pods = 1, .leaves = 22, .spines = 3, .hosts = 1, .radix = 24});
        watching_reset();
        sweep(6);
        for (unsigned i = 0; i <= pulled_at; i++) {
            for (unsigned leaf = 3; leaf <= 22; leaf++)
                flap(&model_find("spine1")->ports[leaf], i % 2 == 0);
            if (i == pulled_at)
                model_unplug(&model_find("spine3")->ports[22]);
            sweep(1);
        }
        bool is_told = false;
        for (size_t i = 0; i < MOST_EVENTS; i++)
            is_told |= !strcmp(watching.notifications.ring[i].subject, "leaf22 port 4");
        assert_true(is_told);
        assert_true(watching.notifications.last <= 1 + 20 * 3);
    }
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
