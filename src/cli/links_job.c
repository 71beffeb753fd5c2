#include "links_job.h"

#include "fabric-snmpd/query/paths.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

enum { MOST_TOLD = 4 };

/* Either a switch or some hosts have it. */
struct trouble {
    enum health health;
    unsigned weight; /* the highest of equal health comes first */
    size_t number;
    const struct graph_switch *sw;
    char of_one[96], of_several[96]; /* what follows their names */
    struct name_set hosts;
};

struct troubles {
    struct trouble *items;
    size_t count, capacity;
};

static struct trouble *add_trouble(struct troubles *troubles, enum health health, unsigned weight)
{
    troubles->items =
        array_grow(troubles->items, troubles->count, &troubles->capacity, sizeof *troubles->items);
    troubles->items[troubles->count] = (struct trouble){health, weight, .number = troubles->count};
    return &troubles->items[troubles->count++];
}

/* Hosts. These come first in the list, and few kinds of them differ. */

struct link_counts {
    unsigned all, usable, lost, degraded, cut_off, waiting;
};

static void add_host(struct troubles *troubles, const struct graph_end *end, enum health health,
                     const char *of_one, const char *of_several)
{
    struct trouble *trouble = troubles->items;
    while (trouble < troubles->items + troubles->count &&
           (trouble->health != health || strcmp(trouble->of_one, of_one) != 0))
        trouble++;
    if (trouble == troubles->items + troubles->count) {
        trouble = add_trouble(troubles, health, 0);
        TEXT_COPY(trouble->of_one, of_one);
        TEXT_COPY(trouble->of_several, of_several);
    }
    name_set_add(&trouble->hosts, end->far_name, paths_host_length(end));
}

static void judge_host(struct troubles *troubles, const struct graph_end *end, struct link_counts links)
{
    char of_one[64], of_several[64];
    if (!links.usable && links.cut_off) {
        add_host(troubles, end, HEALTH_DOWN, "is cut off", "are cut off");
    } else if (!links.usable && links.waiting) {
        add_host(troubles, end, HEALTH_DOWN, "has no active link", "have no active link");
    } else if (!links.usable && links.lost) {
        add_host(troubles, end, HEALTH_DOWN, "has no link", "have no link");
    } else if (!links.usable) {
        add_host(troubles, end, HEALTH_OK, "is off", "are off");
    } else if (links.usable < links.all) {
        TEXT_FORMAT(of_one, "has %u of its %u links", links.usable, links.all);
        TEXT_FORMAT(of_several, "have %u of their %u links", links.usable, links.all);
        add_host(troubles, end, links.lost || links.cut_off ? HEALTH_DEGRADED : HEALTH_OK, of_one,
                 of_several);
    }
    if (links.degraded)
        add_host(troubles, end, HEALTH_DEGRADED, "has a degraded link", "have degraded links");
}

static int compare_hosts(const void *left, const void *right)
{
    const struct graph_end *a = *(const struct graph_end *const *)left,
                           *b = *(const struct graph_end *const *)right;
    return compare_numbers(paths_host_length(a), paths_host_length(b))
               ?: strncasecmp(a->far_name, b->far_name, paths_host_length(a));
}

static void judge_hosts(struct troubles *troubles, const struct graph *graph)
{
    const struct graph_end **ends = array_resize(NULL, graph->end_count, sizeof(struct graph_end *));
    bool *is_cut_off = paths_find_cut_off(graph);
    size_t count = 0;
    for (size_t i = 0; i < graph->end_count; i++)
        if (graph->ends[i].is_named_host)
            ends[count++] = &graph->ends[i];
    qsort(ends, count, sizeof(struct graph_end *), compare_hosts);
    for (size_t first = 0, next = 0; first < count; first = next) {
        struct link_counts links = {0};
        for (; next < count && !compare_hosts(&ends[first], &ends[next]); next++) {
            const struct graph_end *end = ends[next];
            /* A host whose link waits for a subnet manager is on. */
            bool is_waiting =
                end->is_waiting && end->health != HEALTH_UNKNOWN && end->sw->reach != REACH_DEAD;
            bool is_lost = is_waiting || end->health >= HEALTH_DOWN || end->sw->reach == REACH_DEAD;
            bool is_up = !is_lost && end->health != HEALTH_UNUSED;
            links.all++;
            links.lost += is_lost;
            links.waiting += is_waiting;
            ++*(!is_up                                  ? &(unsigned){0}
                : is_cut_off[end->sw - graph->switches] ? &links.cut_off
                                                        : &links.usable);
            links.degraded += !is_lost && end->health == HEALTH_DEGRADED;
        }
        judge_host(troubles, ends[first], links);
    }
    free(is_cut_off);
    free(ends);
}

/* Switches. A cable counts for its lower end. */

static bool is_an_uplink(const struct graph_end *end)
{
    return end->is_on_path &&
           (end->far_switch->level == end->sw->level ? graph_is_link(end)
                                                     : end->far_switch->level > end->sw->level);
}

static void judge_switch(struct troubles *troubles, const struct graph_switch *sw)
{
    enum { WHOLE = 1000 };
    struct link_counts links = {0};
    FOR_EACH_END (end, sw) {
        links.all += end->is_absent_uplink;
        links.lost += end->is_absent_uplink;
        if (!is_an_uplink(end))
            continue;
        enum health health = MAX(end->health, graph_peer(end)->health);
        bool is_to_dead = graph_leads_to_dead_switch(end);
        links.all++;
        links.usable += health < HEALTH_DOWN && !is_to_dead;
        links.lost += health >= HEALTH_DOWN && !is_to_dead;
        links.degraded += health == HEALTH_DEGRADED && !is_to_dead;
    }
    if (sw->reach != REACH_DEAD && !links.lost && !links.degraded)
        return;
    struct trouble *trouble =
        add_trouble(troubles, HEALTH_DEGRADED,
                    sw->reach == REACH_DEAD ? WHOLE + 1 : WHOLE * (links.lost + links.degraded) / links.all);
    trouble->sw = sw;
    if (sw->reach == REACH_DEAD)
        TEXT_COPY(trouble->of_one, "is dead");
    else if (!links.lost)
        TEXT_FORMAT(trouble->of_one, "has %u degraded uplink%s", links.degraded,
                    links.degraded == 1 ? "" : "s");
    else if (links.degraded)
        TEXT_FORMAT(trouble->of_one, "has %u of its %u uplinks (%u degraded)", links.usable, links.all,
                    links.degraded);
    else
        TEXT_FORMAT(trouble->of_one, "has %u of its %u uplink%s", links.usable, links.all,
                    links.all == 1 ? "" : "s");
}

/* Words. */

struct short_list links_fold_briefly(struct name_set *names)
{
    struct short_list list;
    char *whole = name_set_fold(names);
    TEXT_COPY(list.text, whole);
    if (strlen(whole) >= sizeof list.text)
        memcpy(list.text + sizeof list.text - sizeof "...", "...", sizeof "...");
    free(whole);
    return list;
}

static void tell(struct job_troubles *result, const struct graph *graph, struct trouble *trouble)
{
    const struct graph_switch *sw = trouble->sw;
    TEXT_APPEND(result->text, "%s", *result->text ? "; " : "");
    if (!sw) {
        TEXT_APPEND(result->text, "%s %s", links_fold_briefly(&trouble->hosts).text,
                    trouble->hosts.count == 1 ? trouble->of_one : trouble->of_several);
        return;
    }
    paths_list_hosts_below(graph, sw, &trouble->hosts);
    TEXT_APPEND(result->text, "%s %s", sw->name, trouble->of_one);
    if (trouble->hosts.count)
        TEXT_APPEND(result->text, sw->reach == REACH_DEAD ? ", and %s may use it" : ", which %s may use",
                    links_fold_briefly(&trouble->hosts).text);
}

static int compare_troubles(const void *left, const void *right)
{
    const struct trouble *a = left, *b = right;
    return compare_numbers(b->health, a->health)
               ?: compare_numbers(b->weight, a->weight) ?: compare_numbers(a->number, b->number);
}

struct job_troubles links_judge_job(const struct graph *graph)
{
    struct job_troubles result = {.health = HEALTH_OK};
    struct troubles troubles = {0};
    judge_hosts(&troubles, graph);
    FOR_EACH_SWITCH (sw, graph)
        if (sw->is_on_path)
            judge_switch(&troubles, sw);
    if (troubles.count)
        qsort(troubles.items, troubles.count, sizeof *troubles.items, compare_troubles);
    for (size_t i = 0; i < troubles.count; i++) {
        result.health = MAX(result.health, troubles.items[i].health);
        if (i < MOST_TOLD)
            tell(&result, graph, &troubles.items[i]);
        name_set_free(&troubles.items[i].hosts);
    }
    if (troubles.count > MOST_TOLD)
        TEXT_APPEND(result.text, "; and %zu more", troubles.count - MOST_TOLD);
    free(troubles.items);
    return result;
}
