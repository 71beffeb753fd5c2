/* No load starves the sweep: faults are reported in time, and no good link goes unknown. */
#include "unit/unit.h"
#include "watching.h"

#include "fabric-snmpd/subnet/planner.h"

#include <errno.h>
#include <string.h>

enum { IN_TIME = 3 }; /* sweeps */

static const struct model_tree small = {.pods = 1, .leaves = 40, .spines = 10, .hosts = 10, .radix = 41};
static const struct model_tree trees[] = {
    {.pods = 10, .leaves = 20, .spines = 20, .hosts = 20, .cores = 100, .radix = 40},
/* The stated limits, of 2,048 switches and 131,072 ports, take too long under a sanitizer or an emulator. */
#ifdef RUNS_AT_FULL_SPEED
    {.pods = 28, .leaves = 32, .spines = 32, .hosts = 32, .cores = 256, .radix = 64},
#endif
};

/* What a port's counters do between two sweeps. */
typedef void load(struct model_port *port);
static load *present_load;
static unsigned sweeps;
static uint64_t seed;

static void idle(UNUSED struct model_port *port)
{
}

static void busy(struct model_port *port)
{
    port->counters[MODEL_PACKETS_IN] += 1000 + random_below(&seed, 1000000);
}

static void blinking(struct model_port *port)
{
    uint64_t place = port->node->guid / 0x100 + port->number;
    if (place % 5 || (place + sweeps) % 2)
        busy(port);
}

static void cleared(struct model_port *port)
{
    memset(port->counters, 0, sizeof port->counters);
    busy(port);
}

static void stuck(struct model_port *port)
{
    port->counters[MODEL_LINK_DOWNS] = UINT8_MAX;
    busy(port);
}

static void sweep(void)
{
    FOR_EACH_CABLED_PORT (port)
        if (port->state == MODEL_ACTIVE)
            present_load(port);
    watching_sweep();
    if (sweeps++ && watching.topology.subnets->stage == DISCOVERED)
        assert_in_range(model.smps, 0,
                        MOST_SMPS_IN_A_SWEEP + (1 + model.is_omni_path) * watching.topology.count);
    assert_in_range(model.most_smps_in_flight, 1, 2);
}

static void start(struct model_tree tree, load *first_load, bool has_wide_errors)
{
    model_build(tree);
    model.has_wide_errors = has_wide_errors;
    watching_reset();
    present_load = first_load;
    sweeps = 0;
    seed = 7;
    sweep();
}

static size_t count_good_links_not_ok(void)
{
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port)
        count += port->state == MODEL_ACTIVE && port->node->is_switch && watching_health(port) != HEALTH_OK;
    return count;
}

static void sweep_in_full_sight(unsigned count)
{
    while (count--) {
        sweep();
        assert_int_equal(count_good_links_not_ok(), 0);
        assert_int_equal(watching_judge_subnet().severity, HEALTH_OK);
    }
}

static void set_power(struct model_node *node, bool is_on)
{
    for (struct model_port *port = node->ports + 1; port <= node->ports + node->port_count; port++) {
        if (port->peer)
            (is_on ? model_plug : model_unplug)(port);
        memset(port->counters, 0, sizeof port->counters);
    }
    model_route();
}

static size_t count_dead(void)
{
    size_t count = 0;
    for (size_t i = 0; i < watching.topology.count; i++)
        count += watching.topology.switches[i]->presence == DEAD;
    return count;
}

/* The last switches are those that a fixed order would reach last. */
static struct model_node *last_leaf(struct model_tree tree, unsigned before)
{
    char name[32];
    TEXT_FORMAT(name, "leaf%u", tree.pods * tree.leaves - before);
    return model_find(name);
}

static void expect_faults_to_show_in_time(struct model_tree tree)
{
    struct model_node *leaf = last_leaf(tree, 0);
    struct model_port *cable = &last_leaf(tree, 1)->ports[tree.hosts + tree.spines];
    uint32_t events = watching.notifications.last;
    model_unplug(cable);
    set_power(leaf, false);
    sweep_in_full_sight(IN_TIME);
    assert_int_equal(watching_switch(leaf)->presence, DEAD);
    assert_int_equal(watching_port(cable)->health, HEALTH_DOWN);
    assert_int_equal(watching_port(cable->peer)->health, HEALTH_DOWN);
    assert_int_equal(count_dead(), 1);
    assert_int_equal(watching.notifications.last - events, 2);

    model_plug(cable);
    set_power(leaf, true);
    for (unsigned i = 1; i < IN_TIME; i++)
        sweep();
    sweep_in_full_sight(1);
    assert_int_equal(watching.notifications.last - events, 4);
}

static void expect_no_starving_under(load *heavy_load, bool has_wide_errors)
{
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        start(trees[i], heavy_load, has_wide_errors);
        sweep_in_full_sight(2);
        expect_faults_to_show_in_time(trees[i]);
    }
}

TEST(ports_that_get_a_packet_only_in_every_other_sweep_starve_nothing)
{
    expect_no_starving_under(blinking, true);
}

TEST(nor_does_a_tool_that_clears_the_counters_in_each_sweep)
{
    expect_no_starving_under(cleared, true);
}

INFINIBAND_TEST(nor_does_link_downed_stuck_at_255)
{
    expect_no_starving_under(stuck, false);
}

TEST(nor_does_the_end_of_a_large_job)
{
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        start(trees[i], busy, true);
        sweep_in_full_sight(1);
        present_load = idle;
        expect_faults_to_show_in_time(trees[i]);
    }
}

TEST(sight_is_back_in_the_first_sweep_after_the_watchers_own_cable_was_out)
{
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        start(trees[i], busy, true);
        model_unplug(&model.local->ports[1]);
        for (unsigned out = 0; out < 3; out++)
            sweep();
        assert_int_equal(watching_judge_subnet().severity, HEALTH_DOWN);
        assert_int_equal(count_dead(), 0);
        model_plug(&model.local->ports[1]);
        model_route();
        sweep_in_full_sight(2);
        assert_int_equal(watching.notifications.last, 2);
    }
}

TEST(hosts_that_answer_no_smp_delay_neither_the_discovery_nor_a_verdict)
{
    model_build(small);
    for (size_t i = 0, silent = 0; silent < 120; i++)
        if (!model.nodes[i]->is_switch && model.nodes[i] != model.local)
            model.nodes[i]->is_silent = ++silent;
    watching_reset();
    present_load = busy;
    sweeps = 0;
    sweep_in_full_sight(1);
    assert_int_equal(watching.topology.count, 50);
    expect_faults_to_show_in_time(small);
    assert_in_range(watching.duration_ms, 0, 20 * SECOND_MS);
}

TEST(a_hung_switch_whose_cable_was_moved_is_seen_as_soon_as_it_recovers)
{
    start(small, busy, true);
    struct model_node *leaf = last_leaf(small, 0);
    leaf->is_silent = true;
    for (unsigned number = small.hosts + 1; number <= small.hosts + small.spines; number++)
        model_remove_cable(&leaf->ports[number]);
    model_connect(model_find("leaf7"), leaf);
    model_route();
    for (unsigned i = 0; i < 300; i++)
        sweep();
    assert_int_equal(watching_switch(leaf)->presence, DEAD);
    leaf->is_silent = false;
    sweep();
    assert_int_equal(watching_switch(leaf)->presence, PRESENT);
    sweep();
    sweep_in_full_sight(1);
    assert_ptr_equal(switch_port_peer(watching_port(&leaf->ports[small.hosts + 1]))->sw,
                     watching_switch(model_find("leaf7")));
}

TEST(many_hung_switches_delay_no_other_verdict_and_each_is_found_dead_in_the_end)
{
    start(trees[0], busy, true);
    for (unsigned i = 10; i < 50; i++)
        last_leaf(trees[0], i)->is_silent = true;
    struct model_node *leaf = last_leaf(trees[0], 0);
    set_power(leaf, false);
    for (unsigned i = 0; i < IN_TIME; i++)
        sweep();
    assert_int_equal(watching_switch(leaf)->presence, DEAD);
    for (unsigned i = 0; i < 30 && count_dead() < 41; i++) {
        sweep();
        assert_in_range(watching.duration_ms, 0, 30 * SECOND_MS);
    }
    assert_int_equal(count_dead(), 41);
}

TEST(no_switch_is_blamed_while_the_subnet_manager_has_not_routed_around_a_cable)
{
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        start(trees[i], busy, true);
        struct model_port *cable = &model_find("leaf1")->ports[trees[i].hosts + 1];
        model_unplug(cable);
        for (unsigned stale = 0; stale < 2; stale++)
            sweep_in_full_sight(1);
        assert_int_equal(watching_health(cable), HEALTH_DOWN);
        model_route();
        sweep_in_full_sight(2);
        assert_int_equal(watching.notifications.last, 1);
    }
}

/* docs/switches.md gives this time. */
TEST(a_change_that_no_counter_shows_is_found_within_a_turn)
{
    start(trees[0], stuck, false);
    present_load = idle;
    for (unsigned i = 0; i < 20; i++)
        sweep();
    for (unsigned round = 0; round < 2; round++) {
        struct model_port *cable = &last_leaf(trees[0], round)->ports[trees[0].radix];
        unsigned waited = 0;
        model_unplug(cable);
        for (model_route(); watching_health(cable) != HEALTH_DOWN; waited++) {
            assert_in_range(waited, 0, watching.topology.port_count / 1000);
            sweep_in_full_sight(1);
        }
    }
}

TEST(lost_mads_raise_no_alarm)
{
    start(small, busy, false);
    model.loss_per_1000 = 20;
    sweep_in_full_sight(30);
    assert_int_equal(watching.notifications.last, 0);
}

TEST(an_error_of_our_own_is_named_and_not_blamed_on_the_fabric)
{
    start(small, busy, true);
    model.send_error = ENOMEM;
    for (unsigned i = 0; i < 6; i++)
        sweep();
    assert_string_equal(verdicts_explain(watching_judge_subnet(), NULL).text,
                        "this node cannot send through model/1: Cannot allocate memory");
    assert_string_equal(watching.entrances.send_fault.text,
                        "cannot send through model/1: Cannot allocate memory");
    assert_int_equal(count_dead(), 0);
    model.send_error = 0;
    sweep_in_full_sight(1);
}
