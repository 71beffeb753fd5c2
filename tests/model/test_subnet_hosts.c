/* The watcher's rules for hosts: their rails, their names and their own ends of their links. */
#include "findings.h"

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

TEST(management_packets_never_add_up_to_a_host_that_sends)
{
    start(true);
    has_job = false;
    model_unplug(cluster.rails[1][2]);
    sweep_with_no_alarm(120 * A_MINUTE);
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
