/* Cabling that differs from its like, or from a plan. */
#include "cluster.h"
#include "unit/unit.h"

#include "fabric-snmpd/subnet/levels.h"

#include <stdio.h>
#include <string.h>

static char plan[8192];

static void sweep(unsigned count)
{
    while (count--) {
        model_route();
        cluster_carry_traffic(true);
        watching_sweep();
    }
}

static void write_plan(void)
{
    snprintf(plan, sizeof plan, "Switch,Port,Far end,Far port\n");
    FOR_EACH_CABLED_PORT (port) {
        const struct model_node *far = port->peer->node;
        size_t used = strlen(plan), host = strcspn(far->description, " ");
        if (!port->node->is_switch)
            continue;
        if (far->is_switch)
            snprintf(plan + used, sizeof plan - used, "%s,%u,%s,%u\n", port->node->description, port->number,
                     far->description, port->peer->number);
        else
            snprintf(plan + used, sizeof plan - used, "%s,%u,%.*s,%s\n", port->node->description,
                     port->number, (int)host, far->description, far->description + host + 1);
    }
}

static void build(void)
{
    cluster_build(true);
    write_plan();
}

static void join(struct model_port *one, struct model_port *other)
{
    one->peer = other;
    other->peer = one;
    one->lanes = other->lanes = 4;
    one->speed = other->speed = MODEL_EDR;
    model_plug(one);
}

static void swap(struct model_port *one, struct model_port *other)
{
    struct model_port *far = one->peer, *other_far = other->peer;
    model_unplug(one);
    model_unplug(other);
    join(one, other_far);
    join(other, far);
}

static size_t count_alerts(void)
{
    size_t count = 0;
    for (size_t i = 0; i < watching.topology.count; i++)
        FOR_EACH_PORT (port, watching.topology.switches[i])
            count += port->alert_health >= HEALTH_DEGRADED;
    return count;
}

static size_t count_notices(enum cause cause)
{
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port)
        count += port->node->is_switch && verdict_find(&watching_explain(port)->verdict, cause);
    return count;
}

static void expect_reason(const struct model_port *port, const char *reason)
{
    assert_string_equal(watching_explain(port)->reason.text, reason);
}

TEST(a_leaf_with_fewer_uplinks_or_spines_has_a_notice_until_forget_accepts_it)
{
    build();
    model_remove_cable(cluster.uplinks[2][0]);
    for (unsigned uplink = 0; uplink < 2; uplink++) {
        model_remove_cable(cluster.uplinks[3][uplink]);
        join(cluster.uplinks[3][uplink], &cluster.spines[1]->ports[9 + uplink]);
    }
    sweep(4);
    assert_int_equal(watching_notice_of(cluster.leaves[1]).kind, NO_FINDING);
    assert_int_equal(watching_notice_of(cluster.leaves[2]).kind, FINDING_FEWER_UPLINKS);
    assert_int_equal(watching_notice_of(cluster.leaves[3]).kind, FINDING_FEWER_SPINES);
    assert_int_equal(count_alerts(), 0);
    watching_forget("leaf2");
    sweep(1);
    watching_reboot();
    sweep(10);
    assert_int_equal(watching_notice_of(cluster.leaves[2]).kind, NO_FINDING);
    assert_int_equal(watching_notice_of(cluster.leaves[3]).kind, FINDING_FEWER_SPINES);
}

TEST(swapped_rails_and_a_cable_between_leaves_are_notices)
{
    build();
    sweep(4);
    assert_int_equal(count_notices(CAUSE_WRONG_RAIL) + count_notices(CAUSE_SAME_LEVEL), 0);
    swap(cluster.rails[3][2], cluster.rails[3][3]);
    model_connect(cluster.leaves[2], cluster.leaves[3]);
    sweep(4);
    assert_int_equal(count_notices(CAUSE_WRONG_RAIL), 2);
    assert_non_null(verdict_find(&watching_explain(cluster.rails[3][2])->verdict, CAUSE_WRONG_RAIL));
    assert_int_equal(count_notices(CAUSE_SAME_LEVEL), 1);
    assert_int_equal(count_alerts(), 0);
    watching_forget("leaf2");
    sweep(2);
    assert_int_equal(count_notices(CAUSE_WRONG_RAIL) + count_notices(CAUSE_SAME_LEVEL), 1);
}

TEST(a_manager_on_a_spine_and_hosts_that_are_off_make_no_notice)
{
    build();
    model_connect(cluster.spines[0], model_add_host("ufm mlx5_0"));
    for (unsigned host = 1; host < CLUSTER_HOSTS; host++)
        model_unplug(cluster.rails[host][3]);
    sweep(4);
    assert_int_equal(count_notices(CAUSE_WRONG_RAIL) + count_notices(CAUSE_SAME_LEVEL), 0);
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++) {
        assert_int_equal(watching_switch(cluster.leaves[rail])->level, 1);
        assert_int_equal(watching_notice_of(cluster.leaves[rail]).kind, NO_FINDING);
    }
}

static void add_servers(struct model_node *sw, unsigned count)
{
    while (count--)
        model_connect(sw, model_add_host("storage mlx5_0"));
}

static void expect_level(const char *role, unsigned first, unsigned last, unsigned level)
{
    for (unsigned number = first; number <= last; number++) {
        char name[32];
        TEXT_FORMAT(name, "%s%u", role, number);
        assert_int_equal(watching_switch(model_find(name))->level, level);
    }
}

static size_t count_thin_leaves(void)
{
    size_t count = 0;
    for (size_t i = 0; i < model.count; i++)
        count += model.nodes[i]->is_switch && watching_notice_of(model.nodes[i]).kind != NO_FINDING;
    return count;
}

TEST(a_spine_with_servers_is_still_a_spine)
{
    static const unsigned servers[][CLUSTER_SPINES] = {{3, 0}, {3, 1}, {4, 3}, {6, 6}};
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        build();
        for (unsigned spine = 0; spine < CLUSTER_SPINES; spine++)
            add_servers(cluster.spines[spine], servers[i][spine]);
        sweep(4);
        expect_level("spine", 0, CLUSTER_SPINES - 1, 2);
        expect_level("leaf", 0, CLUSTER_RAILS - 1, 1);
        assert_int_equal(levels_count_uplinks(watching_switch(cluster.leaves[2])).count, CLUSTER_UPLINKS);
        assert_int_equal(count_thin_leaves() + count_notices(CAUSE_SAME_LEVEL), 0);

        model_connect(cluster.leaves[2], cluster.leaves[3]);
        sweep(4);
        assert_int_equal(count_notices(CAUSE_SAME_LEVEL), 1);
    }
}

TEST(servers_on_a_spine_make_no_notice_in_trees_of_any_shape)
{
    static const struct model_tree trees[] = {
        {1, 22, 21, 6, 0, 28}, {1, 2, 2, 6, 0, 12}, {3, 4, 2, 6, 4, 12}};
    for (const struct model_tree *tree = trees; tree < trees + COUNT_OF(trees); tree++) {
        model_build(*tree);
        for (unsigned leaf = 0; leaf < 2 && tree->leaves == 2; leaf++)
            model_connect(model_find(leaf ? "leaf2" : "leaf1"), model_find("spine1"));
        add_servers(model_find("spine1"), 3);
        watching_reset();
        sweep(4);
        assert_int_equal(count_thin_leaves() + count_notices(CAUSE_SAME_LEVEL), 0);
        expect_level("leaf", 1, tree->pods * tree->leaves, 1);
        expect_level("spine", 1, tree->pods * tree->spines, 2);
        expect_level("core", 1, tree->cores, 3);
    }
}

TEST(a_leaf_with_fewer_hosts_than_its_spines_is_still_a_leaf)
{
    build();
    struct model_node *leaf = model_add_switch("leaf4", 8);
    add_servers(leaf, 3);
    for (unsigned uplink = 0; uplink < CLUSTER_UPLINKS; uplink++) {
        model_connect(leaf, cluster.spines[uplink / 2]);
        add_servers(cluster.spines[uplink / 2], 2);
    }
    sweep(4);
    expect_level("spine", 0, 1, 2);
    expect_level("leaf", 0, 4, 1);
}

TEST(a_small_leaf_with_stray_cables_to_other_leaves_is_no_spine)
{
    model_build((struct model_tree){1, 20, 4, 6, 0, 24});
    struct model_node *leaf = model_add_switch("leaf21", 12);
    add_servers(leaf, 3);
    for (const char *const *name =
             (const char *[]){"spine1", "spine2", "spine3", "spine4", "leaf1", "leaf2", "leaf3", NULL};
         *name; name++)
        model_connect(leaf, model_find(*name));
    watching_reset();
    sweep(4);
    expect_level("leaf", 1, 21, 1);
    assert_int_equal(count_notices(CAUSE_SAME_LEVEL), 3);
}

TEST(a_tree_whose_spines_have_the_most_hosts_is_not_turned_upside_down)
{
    model_build((struct model_tree){1, 6, 4, 3, 0, 12});
    for (size_t i = 0; i < 4; i++)
        add_servers(model.nodes[i], 5);
    watching_reset();
    sweep(4);
    expect_level("leaf", 1, 6, 1);
}

TEST(a_mesh_has_no_spine_though_one_switch_has_fewer_hosts)
{
    model_build((struct model_tree){1, 5, 0, 3, 0, 12});
    struct model_node *switches[5];
    for (size_t i = 0, count = 0; count < COUNT_OF(switches); i++)
        if (model.nodes[i]->is_switch)
            switches[count++] = model.nodes[i];
    for (size_t i = 1; i < COUNT_OF(switches); i++) {
        add_servers(switches[i], 3);
        for (size_t other = 0; other < i; other++)
            model_connect(switches[i], switches[other]);
    }
    watching_reset();
    sweep(4);
    expect_level("leaf", 1, 5, 1);
}

TEST(swapped_hosts_are_degraded_and_say_where_they_belong_until_they_are_put_back)
{
    build();
    watching_plan(plan);
    sweep(4);
    assert_int_equal(count_alerts(), 0);
    swap(cluster.rails[1][2], cluster.rails[5][2]);
    sweep(2);
    assert_int_equal(count_alerts(), 2);
    expect_reason(cluster.rails[1][2],
                  "miscabled: gpu5 mlx5_2 belongs at leaf2 port 6; the plan has gpu1 mlx5_2 here");
    watching_reboot();
    sweep(1);
    assert_int_equal(count_alerts(), 2);
    swap(cluster.rails[1][2], cluster.rails[5][2]);
    sweep(4);
    assert_int_equal(count_alerts(), 0);
}

TEST(a_host_that_is_off_or_has_a_new_card_is_not_miscabled)
{
    build();
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
        model_unplug(cluster.rails[0][rail]);
    watching_plan(plan);
    sweep(4);
    model_remove_cable(cluster.rails[4][1]);
    join(cluster.rails[4][1], &model_add_host("MT4123 ConnectX6 Mellanox Technologies")->ports[1]);
    for (int i = 0; i < 20; i++) {
        sweep(1);
        assert_int_equal(count_alerts(), 0);
    }
}

TEST(a_moved_cable_is_one_fault_and_none_once_it_is_back)
{
    build();
    watching_plan(plan);
    sweep(4);
    struct model_port *port = cluster.uplinks[1][0], *home = port->peer,
                      *wrong = &cluster.spines[1]->ports[12];
    model_remove_cable(port);
    join(port, wrong);
    sweep(4);
    assert_int_equal(count_alerts(), 1);
    expect_reason(port, "miscabled: spine1 port 12 is not in the plan; the plan has spine0 port 3 here");
    model_remove_cable(port);
    join(port, home);
    sweep(4);
    assert_int_equal(count_alerts(), 0);
}

TEST(a_planned_cable_that_was_never_seen_is_down_once_and_only_while_the_plan_has_it)
{
    build();
    struct model_port *port = cluster.uplinks[1][0], *home = port->peer;
    model_remove_cable(port);
    watching_plan(plan);
    sweep(4);
    assert_int_equal(count_alerts(), 1);
    expect_reason(port, "the plan has a cable here, and no link is up, to spine0 port 3");
    watching_forget("leaf1/9");
    watching_restart();
    sweep(1);
    assert_int_equal(count_alerts(), 1);

    char whole[sizeof plan];
    memcpy(whole, plan, sizeof plan);
    write_plan();
    watching_plan(plan);
    sweep(1);
    assert_int_equal(count_alerts(), 0);
    watching_plan(whole);
    sweep(1);
    assert_int_equal(count_alerts(), 1);
    join(port, home);
    sweep(2);
    assert_int_equal(count_alerts(), 0);
}

TEST(a_cable_to_a_switch_that_was_never_seen_is_down)
{
    build();
    snprintf(strchr(plan, '\0'), 32, "spine9,1,leaf2,14\n");
    watching_plan(plan);
    sweep(4);
    assert_int_equal(count_alerts(), 1);
    expect_reason(&cluster.leaves[2]->ports[14],
                  "the plan has a cable here to spine9 port 1, and no link is up");
}

TEST(a_far_end_that_was_never_seen_is_a_switch_by_its_name_or_its_port_and_not_by_its_column)
{
    static const struct {
        const char *line;
        size_t alerts;
    } cases[] = {{"leaf2,14,spine9,1", 1}, {"leaf2,14,core1,17", 1}, {"leaf2,14,core1,1/2", 1},
                 {"gpu99,1,leaf2,14", 0},  {"spine1,12,ufm1,1", 0},  {"leaf2,14,gpu99,4", 0},
                 {"leaf2,14,TBD,20", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build();
        snprintf(strchr(plan, '\0'), 32, "%s\n", cases[i].line);
        watching_plan(plan);
        sweep(4);
        assert_int_equal(count_alerts(), cases[i].alerts);
    }
}

TEST(a_hosts_port_may_be_written_in_many_ways)
{
    static const char *const ends[] = {"gpu1,N/A",           "gpu1,HCA-1/P1", "gpu1,mlx5_2/p1",
                                       "gpu1,mlx5_2/port 1", "gpu1:mlx5_2,",  "n/a,",
                                       "gpu1,mlx5_2/P2"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        build();
        snprintf(plan, sizeof plan, "Switch,Port,Far end,Far port\nleaf2,1,gpu0,\nleaf2,2,%s\n", ends[i]);
        watching_plan(plan);
        sweep(4);
        assert_int_equal(count_alerts(), i == COUNT_OF(ends) - 1);
    }
}

TEST(a_plan_of_another_fabric_or_with_other_names_is_an_error_and_no_fault)
{
    static const char *const plans[] = {
        "Switch,Port,Far end,Far port\nib1,1,n1,mlx5_0\nib1,2,ib2,2\n",
        "Switch,Port,Far end,Far "
        "port\nleaf2,1,n1,1\nleaf2,2,n2,1\nleaf2,3,n3,1\nleaf2,4,n4,1\nleaf2,14,spine0,14\n",
        "Switch,Port,Far end,Far "
        "port\nleaf2,1,n1,1\nleaf2,2,n2,1\nleaf2,3,n3,1\nleaf2,4,n4,1\nleaf0,9,spine0,1\n"};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        build();
        watching_plan(plans[i]);
        sweep(4);
        assert_int_equal(count_alerts(), 0);
        assert_string_equal(watching.plan.unmatched, i == 2 ? "host" : "cable");
    }
}

TEST(a_bad_line_is_named_and_costs_only_itself)
{
    build();
    watching_plan("Cables\n\nSwitch;Port;Far end;Far "
                  "port\nleaf2;1;gpu0;mlx5_2\nleaf2;2-Jan;gpu1;mlx5_2\nleaf2;1/2;gpu1;1\n"
                  "leaf2;1;gpu7;mlx5_2\nleaf2;3;GPU4.example.org;HCA-3\n");
    sweep(4);
    assert_int_equal(count_alerts(), 1);
    assert_string_equal(
        watching.plan.notice,
        "3 lines of the plan are passed over: line 5 has '2-Jan', which is no port of leaf2; line 6 has a "
        "label, '1/2', and leaf2's are not known; line 7 takes a port that line 4 has taken");
}
