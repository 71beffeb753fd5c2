/* What the watcher puts in the history, at default settings. */
#include "cluster.h"
#include "unit/unit.h"

#include "fabric-snmpd/subnet/events.h"

#include <stdio.h>
#include <string.h>

/* The events since the last look, each on a line. */
static struct {
    size_t skipped, count, position;
    uint32_t last_time;
    char text[8192];
} news;

static void take(const struct event *event, UNUSED void *context)
{
    if (news.position++ < news.skipped)
        return;
    TEXT_APPEND(news.text, "%s%s: %s%s%s", news.count ? " | " : "", event->subject, event->health,
                *event->health ? ": " : "", event->text);
    news.count++;
    news.last_time = event->time;
}

static const char *look(void)
{
    news.skipped = news.position;
    news.position = news.count = 0;
    *news.text = '\0';
    assert_int_equal(event_log_read(watching.events.state_dir, 0, take, NULL).damaged, 0);
    return news.text;
}

static const char *sweep(unsigned count)
{
    while (count--) {
        model_route();
        cluster_carry_traffic(true);
        watching_sweep();
    }
    return look();
}

#define EXPECT(sweeps, text) assert_string_equal(sweep(sweeps), text)

static void start(void)
{
    cluster_build(true);
    news.position = 0;
    EXPECT(8, "");
}

static uint32_t now_unix_s(void)
{
    return (uint32_t)((clock_boot_unix_ms() + clock_now_ms()) / SECOND_MS);
}

static void turn_on(struct model_node *node)
{
    model_turn_on(node);
    for (unsigned number = 1; number <= node->port_count; number++)
        if (node->ports[number].peer)
            model_plug(&node->ports[number]);
}

TEST(a_cable_between_switches_is_one_event_in_its_sweep_and_so_is_its_return)
{
    start();
    model_unplug(cluster.uplinks[2][1]);
    EXPECT(1, "leaf2 port 10 - spine0 port 6: down: link is down");
    EXPECT(10, "");
    model_plug(cluster.uplinks[2][1]);
    EXPECT(1, "leaf2 port 10 - spine0 port 6: ok: active at 100 Gb/s");
    assert_int_equal(news.last_time, now_unix_s());
    EXPECT(10, "");
}

TEST(twenty_one_faults_at_once_are_21_events_in_one_sweep_and_so_are_their_ends)
{
    start();
    for (unsigned i = 0; i < 21; i++)
        cluster.rails[i / 3][1 + i % 3]->counters[MODEL_SYMBOL_ERRORS] += 24000;
    assert_non_null(strstr(sweep(1), "leaf2 port 4 - gpu3 mlx5_2: degraded: 24000 "));
    assert_int_equal(news.count, 21);
    EXPECT(10, "");
    watching_forget("leaf*");
    sweep(1);
    assert_int_equal(news.count, 21);
}

TEST(a_further_cause_at_either_end_and_another_rate_are_events)
{
    start();
    struct model_port *port = cluster.uplinks[1][0];
    port->counters[MODEL_SYMBOL_ERRORS] += 24000;
    EXPECT(1, BY_TECHNOLOGY("leaf1 port 9 - spine0 port 3: degraded: 24000 symbol errors",
                            "leaf1 port 9 - spine0 port 3: degraded: 24000 receive errors"));
    port->peer->counters[MODEL_SYMBOL_ERRORS] += 500;
    EXPECT(3, "");
    port->peer->counters[MODEL_RECOVERIES] += 100;
    assert_non_null(strstr(sweep(1), " errors, 100 link"));
    assert_int_equal(news.count, 1);
}

TEST(a_notice_is_an_event_when_it_begins_and_when_it_ends)
{
    start();
    cluster.uplinks[1][0]->peer->counters[MODEL_DISCARDS] += 70;
    EXPECT(3, "leaf1 port 9 - spine0 port 3: notice: 70 packets discarded while the link was up");
    watching_restart();
    EXPECT(10, "");
    watching_reboot();
    EXPECT(90, "");
    EXPECT(40, "leaf1 port 9 - spine0 port 3: notice ended: discards");
    watching_reboot();
    EXPECT(10, "");
}

TEST(discards_that_wander_over_the_fabric_seldom_have_the_memory_written)
{
    unsigned writes = 0;
    start();
    for (unsigned i = 0; i < 16; i++) {
        uint64_t before = watching.memory.kept;
        cluster.uplinks[i / 4][i % 4]->counters[MODEL_DISCARDS]++;
        sweep(1);
        writes += watching.memory.kept != before;
    }
    assert_in_range(writes, 1, 2);
}

TEST(a_dead_switch_stands_for_its_links)
{
    start();
    for (struct model_node **node = (struct model_node *[]){cluster.spines[1], cluster.leaves[3], NULL};
         *node; node++) {
        model_turn_off(*node);
        assert_non_null(strstr(sweep(20), ": down: the switch does not answer"));
        assert_int_equal(news.count, 1);
        turn_on(*node);
        assert_non_null(strstr(sweep(40), ": ok: the switch answers"));
        assert_int_equal(news.count, 1);
    }
}

TEST(a_switch_that_restarts_between_two_sweeps_is_one_event)
{
    start();
    model_turn_off(cluster.spines[1]);
    turn_on(cluster.spines[1]);
    EXPECT(10, "spine1: the switch has restarted");
}

TEST(a_host_is_one_event_though_its_links_go_and_come_in_several_sweeps)
{
    start();
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
        model_unplug(cluster.rails[3][rail]);
    EXPECT(1, "gpu3: all 4 links went down");
    EXPECT(10, "");
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++) {
        model_plug(cluster.rails[3][rail]);
        EXPECT(1, rail < 3 ? "" : "gpu3: all 4 links came up");
    }
    model_unplug(cluster.rails[4][0]);
    EXPECT(1, "");
    for (unsigned rail = 1; rail < CLUSTER_RAILS; rail++)
        model_unplug(cluster.rails[4][rail]);
    EXPECT(1, "gpu4: all 4 links went down");
}

TEST(one_rail_has_the_time_when_it_was_seen_down_and_is_a_fault_later)
{
    start();
    model_unplug(cluster.rails[1][2]);
    sweep(1);
    uint32_t seen = now_unix_s();
    EXPECT(1, "leaf2 port 2 - gpu1 mlx5_2: link went down");
    assert_in_range(news.last_time, seen - 1, seen);
    assert_non_null(strstr(sweep(10), "gpu1 mlx5_2: down: link is down while its host sends on another"));
    model_plug(cluster.rails[1][2]);
    assert_non_null(strstr(sweep(1), "gpu1 mlx5_2: ok: active"));
    assert_null(strstr(news.text, "came up"));
    model_unplug(cluster.rails[2][2]);
    sweep(1);
    model_plug(cluster.rails[2][2]);
    EXPECT(1, "leaf2 port 3 - gpu2 mlx5_2: link went down, and came up again");
}

static void break_much(void)
{
    model_unplug(cluster.uplinks[2][1]);
    model_unplug(cluster.rails[1][2]);
    model_turn_off(cluster.spines[1]);
    cluster.rails[5][1]->counters[MODEL_SYMBOL_ERRORS] += 24000;
    cluster.rails[6][1]->peer->counters[MODEL_SYMBOL_ERRORS] += 24000;
    cluster.uplinks[1][0]->lanes = cluster.uplinks[1][0]->peer->lanes = 1;
    model_unplug(cluster.uplinks[1][0]);
    model_plug(cluster.uplinks[1][0]);
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
        model_unplug(cluster.rails[3][rail]);
}

TEST(a_restart_or_a_reboot_repeats_nothing_and_loses_no_change)
{
    for (unsigned is_reboot = 0; is_reboot < 2; is_reboot++) {
        void (*start_again)(void) = is_reboot ? watching_reboot : watching_restart;
        start();
        break_much();
        sweep(20);
        assert_in_range(news.count, 7, 10);
        start_again();
        EXPECT(40, "");
        model_plug(cluster.uplinks[2][1]);
        model_unplug(cluster.uplinks[3][0]);
        model.master = cluster.managers[1];
        for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
            model_plug(cluster.rails[3][rail]);
        start_again();
        sweep(20);
        assert_non_null(strstr(news.text, "leaf2 port 10 - spine0 port 6: ok"));
        assert_non_null(strstr(news.text, "leaf3 port 9 - spine0 port 7: down"));
        assert_non_null(strstr(news.text, "gpu3: all 4 links came up"));
        assert_non_null(strstr(news.text, "subnet 1: its master subnet manager is now manager1"));
        assert_int_equal(news.count, 4);
    }
}

TEST(a_new_cable_and_a_new_switch_are_one_event_each)
{
    start();
    model_connect(cluster.leaves[2], cluster.spines[0]);
    EXPECT(10, "leaf2 port 13 - spine0 port 9: newly cabled");
    struct model_node *leaf = model_add_switch("leaf9", 36);
    model_connect(leaf, cluster.spines[0]);
    model_connect(leaf, cluster.spines[1]);
    for (unsigned i = 0; i < 30; i++)
        model_connect(leaf, model_add_host(""));
    EXPECT(20,
           "leaf9: a new switch | leaf9: notice: it has 2 uplinks, while most leaves on its spines have 4");
}

TEST(another_card_at_a_port_is_an_event)
{
    start();
    model_remove_cable(cluster.rails[0][3]);
    model_connect(cluster.leaves[3], model_add_host("store1 mlx5_0"));
    EXPECT(10, "leaf3 port 1 - store1 mlx5_0: recabled: the port led elsewhere before");
}

TEST(a_subnet_that_cannot_be_watched_stands_for_all_in_it)
{
    start();
    model_unplug(&model.local->ports[1]);
    assert_non_null(strstr(sweep(20), "subnet 1: down: cannot watch"));
    assert_int_equal(news.count, 1);
    model_plug(&model.local->ports[1]);
    EXPECT(20, "subnet 1: ok: watched through model/1");
}

TEST(other_code_can_add_an_event_about_a_link)
{
    start();
    struct switch_port *port = watching_port(cluster.rails[0][1]);
    struct judge judge = {&watching.topology, &(struct guid_file){0}, &watching.settings, moment_now(),
                          &watching.plan};
    subnet_events_add(&watching.events, &judge, (struct place){port->sw, port}, "congestion",
                      "a slow receiver");
    EXPECT(1, "leaf1 port 1 - gpu0 mlx5_1: a slow receiver");
}

static void copy_sample_of_logged(void)
{
    char text[1024];
    FILE *sample = fopen(SAMPLES "/subnet-1.logged", "r");
    FILE *copy = fopen(run_dir_path(watching.events.state_dir, "subnet", "logged").text, "w");
    assert_true(sample && copy);
    fwrite(text, 1, fread(text, 1, sizeof text, sample), copy);
    fclose(sample);
    fclose(copy);
}

/* The sample was written after these faults, so its keys must still name their subjects. */
INFINIBAND_TEST(faults_in_the_first_version_of_subnet_logged_are_not_logged_again)
{
    start();
    model_unplug(cluster.uplinks[2][1]);
    model_turn_off(cluster.leaves[3]);
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
        model_unplug(cluster.rails[5][rail]);
    cluster.rails[1][1]->counters[MODEL_SYMBOL_ERRORS] += 5000;
    model.master_is_hung = true;
    sweep(8);
    copy_sample_of_logged();
    watching_reboot();
    /* Only the sample has these discards. */
    EXPECT(8, "leaf1 port 9 - spine0 port 3: notice ended: discards");
}
