/* What only Omni-Path switches have, at default settings. */
#include "cluster.h"
#include "unit/unit.h"

#include <string.h>

enum { A_MINUTE = 2 }; /* sweeps */

static void sweep(unsigned count)
{
    while (count--) {
        model_route();
        cluster_carry_traffic(true);
        watching_sweep();
    }
}

static void build(void)
{
    setenv("MODEL_OMNI_PATH", "1", true);
    cluster_build(true);
    watching.settings.modules_interval_ms = MINUTE_MS;
}

static void start(void)
{
    build();
    sweep(8);
}

static void expect_reason(const struct model_port *port, enum health health, const char *start_of_reason)
{
    char text[REASON_SIZE];
    text_copy(text, strlen(start_of_reason) + 1, watching_explain(port)->reason.text);
    assert_string_equal(text, start_of_reason);
    assert_int_equal(watching_port(port)->health, health);
}

static void expect_all_ok(void)
{
    FOR_EACH_CABLED_PORT (port)
        assert_int_equal(watching_health(port), HEALTH_OK);
    assert_int_equal(watching_judge_subnet().severity, HEALTH_OK);
}

static void build_pair(unsigned port_count)
{
    setenv("MODEL_OMNI_PATH", "1", true);
    model_reset();
    struct model_node *one = model_add_switch("one", port_count),
                      *other = model_add_switch("other", port_count);
    model_connect(one, model_add_host("host hfi1_0"));
    for (unsigned i = 1; i < port_count; i++)
        model_connect(one, other);
    model_route();
    watching_reset();
    watching.settings.no_far_end = true;
    for (unsigned i = 0; i < 3; i++)
        watching_sweep();
    model.counter_queries = 0;
}

TEST(a_switch_of_48_ports_costs_7_queries_and_2_smps)
{
    build_pair(48);
    watching_sweep();
    assert_int_equal(model.counter_queries, 2 * 7);
    assert_int_equal(model.smps, 2 * 2 + 2); /* and those for the first switch and the manager */
}

TEST(each_of_254_ports_has_its_own_counters_and_state)
{
    build_pair(254);
    FOR_EACH_CABLED_PORT (port) {
        port->counters[MODEL_WORDS_OUT] += UINT64_C(2) * port->number;
        port->counters[MODEL_DISCARDS] += port->number;
    }
    struct model_port *last = &model_find("one")->ports[254];
    last->lanes = 3;
    watching_sweep();
    FOR_EACH_PORT (port, watching_switch(last->node)) {
        assert_int_equal(totals_value(&port->link.totals, PORT_XMIT_DATA), port->number);
        assert_int_equal(totals_value(&port->link.totals, PORT_XMIT_DISCARDS), port->number);
    }
    expect_reason(last, HEALTH_DEGRADED, "running at 75 Gb/s");
}

TEST(a_switch_that_refuses_masks_is_read_port_by_port_in_the_same_sweep)
{
    build_pair(48);
    struct model_node *sw = model_find("other");
    sw->refuses_masks = true;
    sw->ports[40].counters[MODEL_SYMBOL_ERRORS] += 5000;
    watching_sweep();
    assert_int_equal(model.counter_queries, 7 + 1 + 48);
    expect_reason(&sw->ports[40], HEALTH_DEGRADED, "5000 receive errors");
    watching_sweep();
    assert_int_equal(model.counter_queries, 2 * (7 + 48) + 1);
}

TEST(a_lost_lane_shows_in_the_next_sweep_or_in_turn_where_states_are_refused)
{
    for (int refuses = 0; refuses < 2; refuses++) {
        start();
        struct model_port *port = cluster.rails[2][1];
        port->node->refuses_states = refuses;
        port->lanes = 1;
        sweep(1);
        const struct finding *finding = verdict_find(&watching_explain(port)->verdict, CAUSE_NARROW);
        assert_non_null(finding);
        assert_non_null(
            strstr(reason_of_finding(finding, &(struct subject){.name = ""}).text, "running at 1x, not 4x"));
    }
}

TEST(a_lane_that_is_lost_only_for_receiving_does_not_change_the_share_of_wait)
{
    start();
    struct model_port *port = cluster.rails[2][1];
    port->lanes = 2;
    for (int i = 0; i < 3; i++) {
        port->counters[MODEL_WAIT] += (uint64_t)(0.55 * 100e9 / 8 * 30 / 8);
        sweep(1);
    }
    assert_in_range(watching_port(port)->link.wait_share, 5490, 5510);
}

TEST(poor_quality_at_either_end_degrades_the_link_until_it_is_better)
{
    start();
    struct model_port *trunk = cluster.uplinks[1][0], *rail = cluster.rails[2][1];
    trunk->poor_quality = rail->peer->poor_quality = 2;
    sweep(1);
    expect_reason(trunk, HEALTH_DEGRADED, "link quality is 2 of 5, to spine0");
    sweep(3);
    for (unsigned i = 0; i < 10; i++, sweep(1))
        expect_reason(rail, HEALTH_DEGRADED, "link quality is 2 of 5 at the host's end");
    trunk->poor_quality = rail->peer->poor_quality = 0;
    sweep(4);
    expect_all_ok();
}

TEST(both_ends_say_why_a_link_is_down_also_after_a_restart)
{
    start();
    struct model_port *port = cluster.uplinks[1][0];
    model_unplug(port);
    port->down_reason = 41;
    port->peer->down_reason = 36;
    sweep(1);
    watching_restart();
    sweep(1);
    expect_reason(port, HEALTH_DOWN, "link is down (width policy), to spine0");
    expect_reason(port->peer, HEALTH_DOWN, "link is down (width policy), to leaf1");
    port->offline_reason = 2;
    sweep(1);
    expect_reason(port, HEALTH_DOWN, "link is down (no cable)");
}

TEST(a_host_that_is_off_has_no_fault_whatever_the_reason)
{
    start();
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++) {
        model_unplug(cluster.rails[3][rail]);
        cluster.rails[3][rail]->down_reason = 35;
    }
    sweep(20 * A_MINUTE);
    expect_reason(cluster.rails[3][0], HEALTH_UNUSED, "gpu3 mlx5_0/1 is off");
}

TEST(a_quarantined_host_is_down_though_it_has_no_other_link_until_that_is_accepted)
{
    start();
    struct model_port *port = cluster.managers[1]->ports[1].peer;
    model_unplug(port);
    model_plug(port);
    port->init_reason = 9;
    sweep(1);
    assert_int_equal(watching_health(port), HEALTH_UNUSED);
    for (sweep(A_MINUTE + 1); watching.topology.sweep < 40; sweep(1))
        expect_reason(port, HEALTH_DOWN,
                      "the fabric manager keeps it in Initialize, since it is quarantined");
    assert_int_equal(watching.notifications.last, 1);
    watching_forget("leaf1");
    sweep(1);
    assert_int_equal(watching_health(port), HEALTH_UNUSED);
}

TEST(a_port_that_is_unwired_by_design_is_unused)
{
    build();
    struct model_port *port = &cluster.spines[0]->ports[cluster.spines[0]->port_count];
    port->offline_reason = 1;
    sweep(3);
    expect_reason(port, HEALTH_UNUSED, "unwired by design");
}

TEST(the_managers_clear_of_one_counter_loses_no_total_and_excuses_no_errors)
{
    build();
    struct model_port *port = cluster.uplinks[1][0];
    port->uncorrectable = 220;
    port->counters[MODEL_LINK_DOWNS] = 2;
    sweep(8);
    port->uncorrectable = 1;
    port->counters[MODEL_SYMBOL_ERRORS] += 5000;
    sweep(1);
    assert_int_equal(totals_value(&watching_port(port)->link.totals, PORT_UNCORRECTABLE_ERRORS), 221);
    assert_non_null(verdict_find(&watching_explain(port)->verdict, CAUSE_RECEIVE_ERRORS));
}

TEST(links_that_come_back_with_cleared_errors_are_no_restart_of_their_switch)
{
    build();
    for (unsigned i = 0; i < CLUSTER_UPLINKS; i++)
        cluster.uplinks[2][i]->counters[MODEL_SYMBOL_ERRORS] = 9;
    sweep(8);
    int64_t epoch_ms = watching_switch(cluster.leaves[2])->epoch_ms;
    for (unsigned i = 0; i < CLUSTER_UPLINKS; i++) {
        model_unplug(cluster.uplinks[2][i]);
        model_plug(cluster.uplinks[2][i]);
        cluster.uplinks[2][i]->counters[MODEL_SYMBOL_ERRORS] = 1;
    }
    sweep(4);
    assert_int_equal(watching_switch(cluster.leaves[2])->epoch_ms, epoch_ms);
}

TEST(another_speed_is_seen_though_a_clear_hides_its_link_down)
{
    start();
    struct model_port *port = cluster.rails[2][1];
    port->speed = port->peer->speed = MODEL_FDR;
    memset(port->counters, 0, sizeof port->counters);
    sweep(1);
    expect_reason(port, HEALTH_DEGRADED, "running at 50 Gb/s");
}

TEST(another_speed_is_seen_on_an_idle_link_after_a_time_out_of_sight)
{
    start();
    struct model_port *port = cluster.rails[2][1];
    model_unplug(&model.local->ports[1]);
    for (unsigned i = 0; i < 4; i++)
        watching_sweep();
    port->speed = port->peer->speed = MODEL_FDR;
    model_plug(&model.local->ports[1]);
    model_route();
    watching_sweep();
    assert_int_equal(watching_port(port)->link.status.rate_mbps, 50000);
}

TEST(a_full_counter_is_cleared_with_omni_paths_own_tool)
{
    start();
    struct model_port *port = cluster.uplinks[1][0];
    port->uncorrectable = UINT8_MAX;
    sweep(1);
    char command[MESSAGE_SIZE];
    TEXT_FORMAT(command, "clear it with opapmaquery -o clearportstatus -l %u -n 0x200 -e 0x20",
                port->node->lid);
    assert_non_null(strstr(watching_explain(port)->reason.text, command));
}

TEST(a_lid_above_0xbfff_is_named_and_never_cut_short)
{
    build();
    cluster.leaves[0]->lid_excess = cluster.rails[1][1]->peer->node->lid_excess = 0x10000;
    sweep(3);
    assert_string_equal(verdicts_explain(watching_judge_subnet(), NULL).text,
                        "2 of its switches and hosts give no counters: a LID above 0xBFFF is not supported");
    assert_false(totals_serves(&watching_port(cluster.rails[1][0])->link.totals, PORT_RCV_DATA));
}

TEST(the_memory_knows_the_technology_after_a_reboot)
{
    start();
    watching_reboot();
    assert_int_equal(switch_technology(watching_switch(cluster.leaves[1])), TECHNOLOGY_OMNI_PATH);
    sweep(2);
    expect_all_ok();
}

TEST(a_quiet_host_is_asked_in_every_fourth_sweep)
{
    start();
    model.counter_queries = 0;
    sweep(8);
    size_t with_hosts = model.counter_queries;
    watching.settings.no_far_end = true;
    model.counter_queries = 0;
    sweep(8);
    assert_int_equal(with_hosts - model.counter_queries, 2 * (CLUSTER_HOSTS * CLUSTER_RAILS + 3));
}

TEST(a_copper_cable_is_read_once_for_each_link_and_stays_served)
{
    start();
    struct model_port *port = cluster.uplinks[3][3];
    model.cable_queries = 0;
    sweep(100);
    assert_int_equal(model.cable_queries, 0);
    assert_int_equal(watching_port(port)->module->length_cm, 200);
    assert_true(watching_port(port)->module->when.expires_ms > watching.tick_ms);
    model_unplug(port);
    model_plug(port);
    sweep(1);
    assert_in_range(model.cable_queries, 4, 8);
}

/* SFF-8636, with limits for heat and received light. */
static void make_optic(uint8_t bytes[MODEL_MODULE_BYTES], unsigned microwatts)
{
    enum { HEAT_LIMITS = 3 * 128 + 128, RX_LIMITS = 3 * 128 + 176 };
    static const uint8_t limits[] = {0x7f, 0xff, 0x03, 0xe8,
                                     0x70, 0x00, 0x07, 0xd0}; /* too dim below 100 uW */
    bytes[0] = bytes[128] = 0x11;
    bytes[22] = 40;
    bytes[HEAT_LIMITS] = 80;
    bytes[26] = 0x80;
    bytes[196] = 'A';
    bytes[220] = 0x38;
    memcpy(bytes + RX_LIMITS, limits, sizeof limits);
    for (size_t lane = 0; lane < 4; lane++) {
        bytes[34 + 2 * lane] = (uint8_t)(microwatts * 10 >> 8);
        bytes[35 + 2 * lane] = (uint8_t)(microwatts * 10);
    }
}

TEST(dim_light_degrades_a_link_also_across_a_restart_until_it_is_brighter)
{
    static uint8_t optic[MODEL_MODULE_BYTES];
    build();
    struct model_port *port = cluster.uplinks[3][3];
    port->module = optic;
    make_optic(optic, 800);
    sweep(8);
    expect_all_ok();
    make_optic(optic, 40);
    sweep(3);
    expect_reason(port, HEALTH_DEGRADED, "its module's received light on lane 1 is -13.98 dBm");
    watching_restart();
    for (unsigned i = 0; i < 6; i++) {
        sweep(1);
        assert_int_equal(watching_health(port), HEALTH_DEGRADED);
    }
    make_optic(optic, 800);
    sweep(3);
    expect_all_ok();
}

TEST(on_a_large_subnet_every_optic_is_read_in_turn_and_none_goes_stale)
{
    static uint8_t optic[MODEL_MODULE_BYTES];
    setenv("MODEL_OMNI_PATH", "1", true);
    model_build((struct model_tree){.pods = 1, .leaves = 40, .spines = 20, .hosts = 10, .radix = 48});
    watching_reset();
    watching.settings.modules_interval_ms = MINUTE_MS;
    make_optic(optic, 800);
    FOR_EACH_CABLED_PORT (port)
        port->module = optic;
    for (unsigned i = 0; i < 140; i++) {
        model.cable_queries = 0;
        watching_sweep();
        assert_in_range(model.cable_queries, 0, 256);
        FOR_EACH_CABLED_PORT (port) {
            const struct module *module = port->node->is_switch ? watching_port(port)->module : NULL;
            assert_true(module ? module->when.expires_ms > watching.tick_ms
                               : !port->node->is_switch || i < 100);
        }
    }
}
