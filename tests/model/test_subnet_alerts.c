/* One fault raises one alert on the watcher, and gets one all-clear. */
#include "findings.h"

#include <string.h>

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
