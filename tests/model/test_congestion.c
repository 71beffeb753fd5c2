/* The roots of congestion, from a fluid model's counters through the real sweeps. */
#include "fluid.h"
#include "unit/unit.h"
#include "watching.h"

#include <stdio.h>
#include <string.h>

static uint64_t seed;
static struct model_node *hosts[64];
static size_t host_count;
static bool sends[COUNT_OF(hosts)], takes[COUNT_OF(hosts)];
static struct fluid_case run;

static unsigned draw(unsigned low, unsigned high)
{
    return low + (unsigned)random_below(&seed, high - low + 1);
}

static struct model_node *leaf_of(size_t host)
{
    return hosts[host]->ports[1].peer->node;
}

static void build(struct model_tree tree)
{
    model_build(tree);
    model.has_wide_errors = true;
    model.tick = 7;
    host_count = 0;
    for (size_t i = 0; i < model.count; i++)
        if (!model.nodes[i]->is_switch)
            hosts[host_count++] = model.nodes[i];
    memset(sends, 0, sizeof sends);
    memset(takes, 0, sizeof takes);
    run = (struct fluid_case){.host_tick_bytes = 8};
    watching_reset();
}

static void add_flow(size_t from, size_t to, double rate, double duty)
{
    sends[from] = takes[to] = true;
    run.flows[run.flow_count++] = (struct fluid_flow){hosts[from], hosts[to], rate, duty};
}

static void sweep(unsigned count)
{
    while (count--) {
        fluid_count();
        watching_sweep();
    }
}

/* It takes three readings to believe a counter's zero. */
static void run_case(void)
{
    fluid_run(&run);
    sweep(4);
}

static size_t draw_other(size_t host, const bool *is_taken, bool must_be_elsewhere)
{
    size_t other;
    do
        other = draw(0, (unsigned)host_count - 1);
    while (other == host || is_taken[other] || (must_be_elsewhere && leaf_of(other) == leaf_of(host)));
    return other;
}

/* A kind of 0 plants nothing. Returns the host that it is about. */
static size_t plant(enum root_kind kind, double duty)
{
    size_t host = draw(0, (unsigned)host_count - 1);
    if (kind == ROOT_SLOW_RECEIVER) {
        run.slow_host = hosts[host];
        run.slow_rate = draw(20, 80) / 100.0;
    }
    for (unsigned senders = kind == ROOT_INCAST          ? draw(2, 6)
                            : kind == ROOT_SLOW_RECEIVER ? draw(1, 3)
                                                         : 0;
         senders--;)
        add_flow(draw_other(host, sends, false), host, 1, duty);
    if (kind != ROOT_FULL_TRUNK)
        return host;
    struct model_port *uplink = leaf_of(host)->ports + 1;
    while (!uplink->peer->node->is_switch)
        uplink++;
    uplink->lanes = uplink->peer->lanes = (uint8_t)draw(1, 2);
    for (size_t from = 0; from < host_count; from++)
        if (leaf_of(from) == leaf_of(host))
            add_flow(from, draw_other(from, takes, true), 1, duty);
    return host;
}

/* Light flows go anywhere, and blameless ones at line rate stay within a leaf. */
static void add_other_jobs(size_t hosts_on_a_leaf)
{
    for (size_t from = 0; from < host_count; from++) {
        bool is_local = draw(1, 100) <= 15;
        size_t to = is_local ? from - from % hosts_on_a_leaf + draw(0, (unsigned)hosts_on_a_leaf - 1)
                             : draw(0, (unsigned)host_count - 1);
        if (!sends[from] && !takes[to] && to != from)
            add_flow(from, to, is_local ? 1 : draw(2, 25) / 100.0, 1);
    }
}

static bool has_true_root(const struct model_node *sw)
{
    for (unsigned number = 1; number <= sw->port_count; number++)
        if (fluid_is_root(&sw->ports[number]))
            return true;
    return false;
}

static struct score {
    unsigned congested, found, quiet, false_in_quiet, named, named_rightly;
} score;

static void score_case(enum root_kind kind, size_t host)
{
    bool has_any = false, is_found = false;
    unsigned named = 0, right = 0;
    for (size_t i = 0; i < model.count; i++) {
        const struct model_node *node = model.nodes[i];
        bool is_root = has_true_root(node) || (kind == ROOT_INCAST && node == leaf_of(host));
        has_any |= is_root;
        for (const struct followed_root *each = watching.roots.items;
             each && each < watching.roots.items + watching.roots.count; each++) {
            bool is_named = each->is_present && each->root.guid == node->guid;
            named += is_named;
            right += is_named && is_root;
            is_found |= is_named && is_root;
        }
    }
    /* Chance may have made it another case than was meant. */
    if (kind ? fluid_most_wait() < 0.05 : has_any)
        return;
    *(kind ? &score.congested : &score.quiet) += 1;
    score.found += kind && is_found;
    score.false_in_quiet += !kind && named;
    score.named += named;
    score.named_rightly += right;
}

TEST(the_roots_switch_is_found_in_99_percent_and_nothing_in_quiet_cases)
{
    for (unsigned number = 0; number < 640; number++) {
        seed = number * UINT64_C(7919) + 1;
        unsigned pods = draw(1, 2), spines = draw(2, 4), per_leaf = MAX(spines * draw(1, 2), 4);
        build((struct model_tree){pods, draw(3, 4), spines, per_leaf, pods > 1 ? 2 * spines : 0, 12});
        run.is_adaptive = number / 4 % 2;
        run.host_tick_bytes = number / 16 % 2 ? 1 : 8;
        size_t host = plant(number % 4, number / 8 % 2 ? draw(20, 60) / 100.0 : 1);
        add_other_jobs(per_leaf);
        run_case();
        score_case(number % 4, host);
    }
    printf("The root's switch was found in %u of %u cases. %u of %u roots had a right switch. %u of %u quiet "
           "cases had any.\n",
           score.found, score.congested, score.named_rightly, score.named, score.false_in_quiet, score.quiet);
    assert_true(score.congested > 400 && 100 * score.found >= 99 * score.congested);
    assert_true(100 * score.named_rightly >= 95 * score.named);
    assert_true(score.quiet > 100 && !score.false_in_quiet);
}

static void start_slow_receiver(uint8_t tick, bool has_wide_errors)
{
    build((struct model_tree){1, 3, 2, 4, 0, 8});
    model.tick = tick;
    model.has_wide_errors = has_wide_errors;
    run.slow_host = hosts[9];
    run.slow_rate = 0.25;
    add_flow(0, 9, 1, 1);
    add_flow(4, 9, 1, 1);
    run_case();
}

TEST(a_spine_with_servers_of_its_own_passes_congestion_on)
{
    build((struct model_tree){1, 3, 1, 4, 0, 8});
    struct model_node *spine = model_find("spine1");
    for (int i = 0; i < 3; i++)
        model_connect(spine, model_add_host("storage mlx5_0"));
    model_route();
    for (int i = 0; i < 5; i++) {
        struct model_port *path[] = {&leaf_of(0)->ports[5], leaf_of(9)->ports[5].peer,
                                     hosts[9]->ports[1].peer};
        for (size_t hop = 0; hop < COUNT_OF(path); hop++)
            path[hop]->counters[MODEL_WAIT] += (uint64_t)(0.7 * 100e9 / 8 * 30 / 8);
        spine->ports[4].counters[MODEL_WORDS_OUT] += (uint64_t)(0.1 * 100e9 / 8 * 30 / 4);
        watching_sweep();
    }
    assert_int_equal(watching.roots.count, 1);
    assert_int_equal(watching.roots.items->root.held, 2);
}

TEST(congestion_between_the_servers_of_two_spines_has_one_root)
{
    build((struct model_tree){1, 4, 2, 4, 0, 8});
    struct model_node *spines[] = {model_find("spine1"), model_find("spine2")};
    for (int i = 0; i < 6; i++)
        model_connect(spines[i % 2], model_add_host("storage mlx5_0"));
    model_route();
    for (int i = 0; i < 5; i++) {
        struct model_port *path[] = {&spines[0]->ports[1], &leaf_of(0)->ports[6], &spines[1]->ports[5]};
        for (size_t hop = 0; hop < COUNT_OF(path); hop++)
            path[hop]->counters[MODEL_WAIT] += (uint64_t)(0.7 * 100e9 / 8 * 30 / 8);
        leaf_of(0)->ports[2].counters[MODEL_WORDS_OUT] += (uint64_t)(0.1 * 100e9 / 8 * 30 / 4);
        watching_sweep();
    }
    assert_int_equal(watching.roots.count, 1);
    assert_int_equal(watching.roots.items->root.held, 2);
}

TEST(a_slow_receiver_is_one_root_with_its_shares_and_changes_no_health)
{
    start_slow_receiver(7, true);
    const struct root *root = &watching.roots.items->root;
    assert_int_equal(watching.roots.count, 1);
    assert_true(root->kind == ROOT_SLOW_RECEIVER && root->guid == leaf_of(9)->guid && root->port == 2);
    assert_in_range(root->wait, 7490, 7510);
    assert_in_range(root->use, 2490, 2510);
    assert_int_equal(root->held, 5); /* two hosts' links, their leaves' uplinks, and the spine's */
    FOR_EACH_CABLED_PORT (port)
        assert_int_equal(watching_health(port), HEALTH_OK);
}

INFINIBAND_TEST(no_share_is_known_without_a_known_tick_and_64_bits_or_past_110_percent)
{
    static const struct {
        uint8_t tick;
        bool has_wide_errors;
    } cases[] = {{0, true}, {3, true}, {7, false}, {31, true}}; /* The last is sixteen times the true tick. */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_slow_receiver(cases[i].tick, cases[i].has_wide_errors);
        assert_int_equal(watching_port(hosts[9]->ports[1].peer)->link.wait_share, NO_SHARE);
        assert_int_equal(watching.roots.count, 0);
    }
}

INFINIBAND_TEST(switch_ib_counts_a_tick_of_32_bytes_for_each_lane)
{
    build((struct model_tree){1, 3, 2, 4, 0, 8});
    model.tick = 31;
    fluid_run(&run);
    struct model_port *port = hosts[9]->ports[1].peer;
    for (int i = 0; i < 4; i++) {
        port->counters[MODEL_WAIT] += (uint64_t)(0.4 * 100e9 / 8 * 30 / 128);
        sweep(1);
    }
    assert_in_range(watching_port(port)->link.wait_share, 3990, 4010);
}

TEST(a_root_has_an_event_once_it_lasts_and_ends_after_a_long_pause)
{
    start_slow_receiver(7, true);
    watching_keep_memory();
    sweep(3);
    int64_t since_ms = watching.roots.items->since_ms;
    assert_true(watching.roots.items->has_event ==
                (watching.tick_ms - since_ms >= 2 * MINUTE_MS - SECOND_MS));
    sweep(3);
    watching_restart();
    run.flow_count = 0;
    fluid_run(&run);
    sweep(15);
    assert_true(watching.roots.items->has_event && !watching.roots.items->is_present);
    assert_int_equal(watching.roots.items->since_ms, since_ms);
    sweep(6);
    assert_int_equal(watching.roots.count, 0);
}

static const char *notice_of(const struct model_port *port)
{
    static struct reason reason;
    const struct port_verdict *result = watching_explain(port);
    reason = reason_of_finding(verdict_find(&result->verdict, CAUSE_DISCARDS), &(struct subject){0});
    return reason.text;
}

INFINIBAND_TEST(a_port_says_why_it_discards)
{
    build((struct model_tree){1, 3, 2, 4, 0, 8});
    run_case();
    struct model_port *port = hosts[5]->ports[1].peer, *other = hosts[6]->ports[1].peer;
    port->counters[MODEL_DISCARDS] += port->stall_discards = 70;
    other->counters[MODEL_DISCARDS] += other->mtu_discards = 5;
    other->stall_discards = 900; /* from before the watcher's time */
    sweep(1);
    assert_string_equal(notice_of(port),
                        "70 packets discarded while the link was up, after its queue stalled");
    assert_string_equal(notice_of(other), "5 packets discarded while the link was up");
    other->counters[MODEL_DISCARDS]++;
    other->mtu_discards++;
    sweep(1);
    assert_string_equal(notice_of(other),
                        "6 packets discarded while the link was up, for being over its MTU");
}
