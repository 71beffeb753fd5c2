#include "links_dot.h"

#include "fabric-snmpd/util/array.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Graphviz reads entities and backslashes in a label. A host's device goes on a line of its own. */
static void print_node(uint64_t guid, const char *name, bool is_switch, const char *style)
{
    printf("  g%016" PRIx64 " [label=\"", guid);
    for (; *name; name++)
        if (*name == '&' || (*name == ' ' && !is_switch))
            fputs(*name == '&' ? "&amp;" : "\\n", stdout);
        else
            printf("%s%c", *name == '"' || *name == '\\' ? "\\" : "", *name);
    printf("\"%s];\n", is_switch ? style : ", shape=plain, fontsize=10");
}

/* Each switch's distance from the nearest host, from 1; 0 if it has none. */
static unsigned *find_levels(const struct graph *graph)
{
    unsigned *levels = array_new(graph->switch_count, sizeof *levels);
    for (const struct graph_link *link = graph->links; link < graph->links + graph->count; link++)
        levels[link->sw - graph->switches] |= link->far_kind == NODE_HOST;
    for (unsigned level = 1, reached = 1; reached; level++) {
        reached = 0;
        for (const struct graph_link *link = graph->links; link < graph->links + graph->count; link++) {
            unsigned *near = &levels[link->sw - graph->switches];
            unsigned *far = link->far_switch ? &levels[link->far_switch - graph->switches] : near;
            if (MAX(*near, *far) == level && !MIN(*near, *far))
                reached = *(*near ? far : near) = level + 1;
        }
    }
    return levels;
}

/* The end that is named first is drawn higher. */
static void print_edge(const struct graph_link *link, bool is_far_higher)
{
    static const char *const styles[HEALTH_MISSING + 1] = {
        [HEALTH_UNUSED] = "style=dotted",
        [HEALTH_UNKNOWN] = "style=dashed",
        [HEALTH_DEGRADED] = "color=darkorange, fontcolor=darkorange3, penwidth=3",
        [HEALTH_DOWN] = "color=red, fontcolor=red, penwidth=3, style=dashed",
    };
    const uint64_t guids[] = {link->sw->guid, link->far_guid};
    const unsigned ports[] = {link->port, link->far_port};
    printf("  g%016" PRIx64 " -- g%016" PRIx64 " [%s", guids[is_far_higher], guids[!is_far_higher],
           styles[MIN(link->health, HEALTH_MISSING)] ?: "");
    if (link->health >= HEALTH_DEGRADED)
        printf(", taillabel=\"%u\", headlabel=\"%u\"", ports[is_far_higher], ports[!is_far_higher]);
    puts("];");
}

void links_print_dot(const struct graph *graph)
{
    unsigned *levels = find_levels(graph);
    puts("graph fabric {\n  ranksep=0.8;\n"
         "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=sans];\n"
         "  edge [color=gray60, fontname=sans, labeldistance=2];");
    for (const struct graph_link *link = graph->links; link < graph->links + graph->count; link++) {
        print_node(link->sw->guid, link->sw->name, true, "");
        if (!link->far_kind)
            continue;
        unsigned level = levels[link->sw - graph->switches];
        print_node(link->far_guid, link->far_name, link->far_kind == NODE_SWITCH, "");
        print_edge(link, link->far_switch ? levels[link->far_switch - graph->switches] > level
                                          : link->far_kind == NODE_SWITCH && level == 1);
    }
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++)
        if (sw->is_wanted && sw->reach != REACH_ANSWERING)
            print_node(sw->guid, sw->name, true,
                       sw->reach == REACH_DEAD ? ", fillcolor=red, fontcolor=white" : ", fillcolor=gray80");
    puts("}");
    free(levels);
}
