/* Well hosts are only counted, and well cables between two switches are one line. */
#include "links_dot.h"

#include "fabric-snmpd/util/array.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* With more switches on a level, the levels are drawn as columns. */
enum { MOST_IN_A_ROW = 8 };

/* Graphviz reads entities and backslashes in a label. */
static void begin_node(uint64_t guid, const char *name)
{
    printf("  g%016" PRIx64 " [label=\"", guid);
    for (; *name; name++)
        if (*name == '&')
            fputs("&amp;", stdout);
        else
            printf("%s%c", *name == '"' || *name == '\\' ? "\\" : "", *name);
}

static bool is_drawn(const struct graph_end *end)
{
    return end->is_wanted && graph_is_link(end) && end->far_kind;
}

static bool is_folded(const struct graph_end *end)
{
    return end->health < HEALTH_DEGRADED || graph_leads_to_dead_switch(end);
}

static void print_switch(const struct graph_switch *sw, bool is_in_a_column)
{
    unsigned hosts = 0, off = 0;
    FOR_EACH_END (end, sw) {
        hosts += end->is_wanted && graph_leads_to_host(end) && (is_folded(end) || sw->reach == REACH_DEAD);
        off += end->is_wanted && graph_leads_to_host(end) && end->health == HEALTH_UNUSED;
    }
    begin_node(sw->guid, sw->name);
    if (hosts)
        printf("%s%u host%s", is_in_a_column ? ":  " : "\\n", hosts, hosts == 1 ? "" : "s");
    if (off)
        printf(", %u off", off);
    printf("\"%s];\n", sw->reach == REACH_DEAD        ? ", fillcolor=red, fontcolor=white"
                       : graph_switch_is_ailing(sw)   ? ", fillcolor=orange"
                       : sw->reach != REACH_ANSWERING ? ", fillcolor=gray80"
                                                      : "");
}

/* The end that is named first is drawn higher. Returns whether that is the far one. */
static bool begin_edge(const struct graph_end *end)
{
    const struct graph_switch *far = end->far_switch;
    bool is_far_higher = far && far->level > end->sw->level;
    printf("  g%016" PRIx64 " -- g%016" PRIx64 " [", is_far_higher ? end->far_guid : end->sw->guid,
           is_far_higher ? end->sw->guid : end->far_guid);
    return is_far_higher;
}

static void print_unwell_link(const struct graph_end *end)
{
    const unsigned ports[] = {end->port, end->far_port};
    if (!end->far_switch) {
        begin_node(end->far_guid, end->far_name ?: "");
        puts("\", shape=plain, style=\"\"];");
    }
    bool is_far_higher = begin_edge(end);
    printf("%s, penwidth=3, taillabel=\"%u\", headlabel=\"%u\"];\n",
           end->health == HEALTH_DEGRADED ? "color=darkorange, fontcolor=darkorange3"
                                          : "color=red, fontcolor=red, style=dashed",
           ports[is_far_higher], ports[!is_far_higher]);
}

/* The end that lists the link of a folded cable between switches; else NULL. */
static const struct graph_end *folded_trunk(const struct graph_end *end)
{
    const struct graph_end *listing = graph_is_link(end) ? end : graph_peer(end);
    return listing && listing->far_switch && is_drawn(listing) && is_folded(listing) ? listing : NULL;
}

/* `cables` has a zero for each switch, before and after. */
static void print_links(const struct graph *graph, const struct graph_switch *sw, unsigned *cables)
{
    FOR_EACH_END (end, sw)
        if (is_drawn(end) && !is_folded(end))
            print_unwell_link(end);
        else if (folded_trunk(end) && end->far_switch > sw)
            cables[end->far_switch - graph->switches]++;
    FOR_EACH_END (end, sw) {
        unsigned *count = end->far_switch ? &cables[end->far_switch - graph->switches] : NULL;
        if (!count || !*count || !folded_trunk(end))
            continue;
        begin_edge(end);
        printf("penwidth=%.1f, tooltip=\"%u cable%s\"%s];\n", MIN(0.4 + 0.3 * *count, 2.5), *count,
               *count == 1 ? "" : "s", folded_trunk(end)->health == HEALTH_OK ? "" : ", style=dashed");
        *count = 0;
    }
}

/* Unseen edges keep the switches in the order of their names. */
static void print_level(const struct graph *graph, unsigned level, bool is_a_column)
{
    const struct graph_switch *last = NULL;
    puts(level ? "  { rank=same;" : "  {");
    FOR_EACH_SWITCH (sw, graph) {
        if (!sw->is_wanted || sw->level != level)
            continue;
        print_switch(sw, is_a_column);
        if (last && level)
            printf("  g%016" PRIx64 " -- g%016" PRIx64 " [style=invis, tailport=c, headport=c];\n",
                   last->guid, sw->guid);
        last = sw;
    }
    puts("  }");
}

void links_print_dot(const struct graph *graph)
{
    unsigned counts[UINT8_MAX + 1] = {0}, most = 0;
    FOR_EACH_SWITCH (sw, graph) {
        counts[sw->level % COUNT_OF(counts)] += sw->is_wanted;
        most = MAX(most, counts[sw->level % COUNT_OF(counts)]);
    }
    bool has_columns = most > MOST_IN_A_ROW;
    printf("graph fabric {\n  splines=line; %s\n"
           "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=sans, fontsize=11, "
           "height=0.2, margin=\"0.1,0.03\"];\n"
           "  edge [color=gray70, fontname=sans, fontsize=11, labeldistance=2%s];\n",
           has_columns ? "rankdir=LR; ranksep=4; nodesep=0.04;" : "ranksep=0.9;",
           has_columns ? ", tailport=e, headport=w" : "");
    for (unsigned level = COUNT_OF(counts); level-- > 0;) {
        if (counts[level])
            print_level(graph, level, has_columns);
    }
    unsigned *cables = array_new(graph->switch_count, sizeof *cables);
    FOR_EACH_SWITCH (sw, graph)
        print_links(graph, sw, cables);
    free(cables);
    puts("}");
}
