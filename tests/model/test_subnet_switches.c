/* The watcher's rules for switches that die, return or are replaced, and for the subnet manager. */
#include "findings.h"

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
