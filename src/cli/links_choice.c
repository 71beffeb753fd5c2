#include "links_choice.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

enum { BUSIEST_SHOWN = 20 };

struct link_load links_read_load(const struct graph *graph, const struct graph_end *end)
{
    const struct graph_end *peer = end->role == END_ONLY ? NULL : graph_peer(end);
    struct link_load load = {
        .use = ABSENT, .far_wait = peer ? number_at(graph_row(graph, peer), FAB_PORT_WAIT_RATE) : ABSENT};
    load.far_share = peer ? number_at(graph_row(graph, peer), FAB_PORT_WAIT_SHARE) : ABSENT;
    struct row_ref row = graph_row(graph, end);
    load.share = number_at(row, FAB_PORT_WAIT_SHARE);
    load.rate_mbps = number_at(row, FAB_PORT_ACTIVE_RATE) ?: ABSENT;
    load.in_kbps = number_at(row, FAB_PORT_IN_THROUGHPUT);
    load.out_kbps = number_at(row, FAB_PORT_OUT_THROUGHPUT);
    load.wait = number_at(row, FAB_PORT_WAIT_RATE);
    /* The rate of an Omni-Path link is that of its narrower direction, which the other may pass. */
    if (load.rate_mbps != ABSENT && load.in_kbps != ABSENT && load.out_kbps != ABSENT)
        load.use = MIN(MAX(load.in_kbps, load.out_kbps) / load.rate_mbps, 1000);
    return load;
}

static int compare_ranks(const void *left, const void *right)
{
    const struct listed_link *a = left, *b = right;
    return compare_numbers(b->ranks[0], a->ranks[0])
               ?: compare_numbers(b->ranks[1], a->ranks[1])
                  ?: compare_numbers((uintptr_t)a->end, (uintptr_t)b->end);
}

/* A dead switch stands for its links. */
static bool needs_a_line(const struct graph_end *end, bool is_blind)
{
    bool is_unexplained = end->health == HEALTH_UNKNOWN && end->sw->reach == REACH_ANSWERING && !is_blind;
    return (end->health >= HEALTH_DEGRADED || is_unexplained) && !graph_leads_to_dead_switch(end);
}

struct link_list links_choose(const struct graph *graph, const struct settings *settings, bool is_blind)
{
    struct link_list list = {.items = array_resize(NULL, graph->end_count, sizeof *list.items)};
    for (const struct graph_end *end = graph->ends; end < graph->ends + graph->end_count; end++) {
        if (!end->is_wanted || !graph_is_link(end))
            continue;
        struct listed_link link = {end, {MAX(end->health, HEALTH_UNUSED)}};
        if (settings->shows_busiest) {
            /* Adding 1 makes ABSENT the least. */
            struct link_load load = links_read_load(graph, end);
            link = (struct listed_link){end, {load.use + 1, MAX(load.wait + 1, load.far_wait + 1)}};
        }
        if (settings->shows_all ||
            (settings->shows_busiest ? link.ranks[0] > 0 : needs_a_line(end, is_blind)))
            list.items[list.count++] = link;
    }
    qsort(list.items, list.count, sizeof *list.items, compare_ranks);
    if (settings->shows_busiest && !settings->shows_all)
        list.count = MIN(list.count, BUSIEST_SHOWN);
    return list;
}
