#include "fabric-snmpd/query/paths.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

bool paths_is_a_job(const struct graph *graph)
{
    const struct graph_end *first = NULL;
    for (const struct graph_end *end = graph->ends; end < graph->ends + graph->end_count; end++) {
        if (!end->is_named_host)
            continue;
        first = first ?: end;
        if (paths_host_length(end) != paths_host_length(first) ||
            strncasecmp(end->far_name, first->far_name, paths_host_length(end)) != 0)
            return true;
    }
    return false;
}

static size_t count_named_hosts(const struct graph_switch *sw)
{
    size_t count = 0;
    FOR_EACH_END (end, sw)
        count += end->is_named_host;
    return count;
}

/* A cable between two switches, in one direction. */
struct hop {
    uint32_t from, to; /* the switches' positions */
    uint32_t end;      /* that of the port that it leaves by */
};

static struct hop *list_hops(const struct graph *graph, size_t *count)
{
    struct hop *hops = array_resize(NULL, graph->end_count, sizeof *hops);
    *count = 0;
    for (const struct graph_end *end = graph->ends; end < graph->ends + graph->end_count; end++)
        if (graph_peer(end))
            hops[(*count)++] =
                (struct hop){(uint32_t)(end->sw - graph->switches),
                             (uint32_t)(end->far_switch - graph->switches), (uint32_t)(end - graph->ends)};
    return hops;
}

/*
 * The search starts from 64 of the job's leaves at once, with a bit for each. Layer N has, for each switch,
 * the leaves that are N hops away from it.
 */
struct search {
    struct graph *graph;
    const struct hop *hops;
    size_t hop_count;
    const bool *is_leaf; /* it has a host of the job */
    uint64_t *layers;
    size_t capacity; /* in layers */
};

static uint64_t *layer_at(const struct search *search, size_t distance)
{
    return search->layers + distance * search->graph->switch_count;
}

/* Fills the layers after the first. Returns the last, which is empty. */
static size_t spread(struct search *search)
{
    size_t count = search->graph->switch_count, distance = 0;
    uint64_t *seen = memcpy(array_new(count, sizeof *seen), search->layers, count * sizeof *seen);
    for (uint64_t any = 1; any; distance++) {
        search->layers = array_grow(search->layers, distance + 1, &search->capacity, count * sizeof *seen);
        const uint64_t *last = layer_at(search, distance);
        uint64_t *next = memset(layer_at(search, distance + 1), 0, count * sizeof *seen);
        for (const struct hop *hop = search->hops; hop < search->hops + search->hop_count; hop++)
            next[hop->to] |= last[hop->from];
        any = 0;
        for (size_t i = 0; i < count; i++) {
            any |= next[i] &= ~seen[i];
            seen[i] |= next[i];
        }
    }
    free(seen);
    return distance;
}

/* Goes back through the layers, and leaves in each only the bits whose path goes on to another leaf. */
static void gather(const struct search *search, size_t last)
{
    size_t count = search->graph->switch_count;
    uint64_t *goes_on = array_new(count, sizeof *goes_on);
    for (size_t distance = last; distance-- > 0;) {
        uint64_t *layer = layer_at(search, distance);
        const uint64_t *next = layer_at(search, distance + 1);
        memset(goes_on, 0, count * sizeof *goes_on);
        for (const struct hop *hop = search->hops; hop < search->hops + search->hop_count; hop++) {
            if (!(layer[hop->from] & next[hop->to]))
                continue;
            goes_on[hop->from] |= next[hop->to];
            search->graph->ends[hop->end].is_on_path = true;
        }
        for (size_t i = 0; i < count; i++)
            layer[i] &= search->is_leaf[i] ? UINT64_MAX : goes_on[i];
    }
    free(goes_on);
}

/* A planned cable that is down has no far end if its switch was never seen. At a leaf it is an uplink. */
static void mark_absent_uplinks(const struct graph_switch *sw)
{
    bool has_uplink = false;
    FOR_EACH_END (end, sw)
        has_uplink |= end->is_on_path;
    FOR_EACH_END (end, sw) {
        end->is_absent_uplink = has_uplink && sw->level == 1 && !end->far_kind && end->health >= HEALTH_DOWN;
        end->is_wanted |= end->is_absent_uplink;
    }
}

/* The path from one leaf to another is that back, so both ends of its cables are marked. */
void paths_mark(struct graph *graph)
{
    size_t count = graph->switch_count;
    bool *is_leaf = array_new(count, sizeof *is_leaf);
    struct search search = {graph, .is_leaf = is_leaf, array_new(count, sizeof(uint64_t)), 1};
    struct hop *hops = list_hops(graph, &search.hop_count);
    search.hops = hops;
    for (size_t i = 0; i < count; i++)
        is_leaf[i] = count_named_hosts(&graph->switches[i]);
    for (size_t next = 0; next < count;) {
        memset(search.layers, 0, count * sizeof *search.layers);
        for (unsigned bit = 0; next < count && bit < 64; next++)
            if (is_leaf[next])
                search.layers[next] = UINT64_C(1) << bit++;
        gather(&search, spread(&search));
    }
    FOR_EACH_SWITCH (sw, graph) {
        sw->is_on_path = is_leaf[sw - graph->switches];
        FOR_EACH_END (end, sw) {
            end->is_wanted |= end->is_on_path;
            sw->is_on_path |= end->is_on_path;
        }
        sw->is_wanted |= sw->is_on_path;
        mark_absent_uplinks(sw);
    }
    free(search.layers);
    free(hops);
    free(is_leaf);
}

/* Lists the switches that the first reaches by ends that `leads_on` takes, and marks them. Returns their
 * count. */
static size_t list_reached(const struct graph *graph, const struct graph_switch **list, bool *is_listed,
                           bool (*leads_on)(const struct graph_end *end))
{
    size_t count = 1;
    is_listed[list[0] - graph->switches] = true;
    for (size_t i = 0; i < count; i++) {
        FOR_EACH_END (end, list[i]) {
            if (!end->far_switch || is_listed[end->far_switch - graph->switches] || !leads_on(end))
                continue;
            is_listed[end->far_switch - graph->switches] = true;
            list[count++] = end->far_switch;
        }
    }
    return count;
}

static bool leads_down(const struct graph_end *end)
{
    return end->is_on_path && end->far_switch->level < end->sw->level;
}

void paths_list_hosts_below(const struct graph *graph, const struct graph_switch *sw, struct name_set *hosts)
{
    const struct graph_switch **list = array_new(graph->switch_count, sizeof(struct graph_switch *));
    bool *is_listed = array_new(graph->switch_count, sizeof *is_listed);
    list[0] = sw;
    for (size_t i = 0, count = list_reached(graph, list, is_listed, leads_down); i < count; i++)
        FOR_EACH_END (end, list[i])
            if (end->is_named_host)
                name_set_add(hosts, end->far_name, paths_host_length(end));
    free(list);
    free(is_listed);
}

static bool is_cabled(const struct graph_end *end)
{
    return graph_peer(end);
}

/* A link of unknown state may be up. */
static bool may_carry(const struct graph_end *end)
{
    const struct graph_end *peer = graph_peer(end);
    return peer && end->sw->reach != REACH_DEAD && peer->sw->reach != REACH_DEAD &&
           MAX(end->health, peer->health) < HEALTH_DOWN;
}

bool *paths_find_cut_off(const struct graph *graph)
{
    size_t all = graph->switch_count;
    bool *is_cut_off = array_new(all, sizeof(bool)), *is_in_subnet = array_new(all, sizeof(bool)),
         *is_in_part = array_new(all, sizeof(bool));
    const struct graph_switch **subnet = array_new(2 * all, sizeof(struct graph_switch *)),
                              **parts = subnet + all;
    FOR_EACH_SWITCH (first, graph) {
        if (is_in_subnet[first - graph->switches])
            continue;
        subnet[0] = first;
        size_t count = list_reached(graph, subnet, is_in_subnet, is_cabled), used = 0, most = 0, start = 0,
               end = 0;
        for (size_t i = 0; i < count; i++) {
            if (is_in_part[subnet[i] - graph->switches])
                continue;
            parts[used] = subnet[i];
            size_t size = list_reached(graph, parts + used, is_in_part, may_carry), hosts = 0;
            for (size_t j = used; j < used + size && subnet[i]->reach != REACH_DEAD; j++)
                hosts += count_named_hosts(parts[j]);
            if (hosts > most) {
                most = hosts;
                start = used;
                end = used + size;
            }
            used += size;
        }
        for (size_t i = 0; i < count; i++)
            is_cut_off[parts[i] - graph->switches] = i < start || i >= end;
    }
    free(subnet);
    free(is_in_subnet);
    free(is_in_part);
    return is_cut_off;
}
