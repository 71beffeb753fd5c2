#include "links_roots.h"

#include "report.h"
#include "status_json.h"

#include "fabric-snmpd/link/wait_share.h"

#include <inttypes.h>
#include <stdio.h>

struct found_root {
    const struct graph_switch *sw;
    const struct graph_end *busiest;
    enum root_kind kind;
    uint64_t ports[4];
    unsigned port_count, wait, use, held;
};

static bool has_port(const struct found_root *root, unsigned port)
{
    return root->ports[port / 64] >> port % 64 & 1;
}

/* Moves the row on to the next root that is wanted. */
static bool find_root(const struct graph *graph, struct row_ref *row, struct found_root *root)
{
    for (; row->position < row->rows->summary.count; row->position++) {
        const struct graph_switch *sw = graph_find(graph, stored_at(*row, ROOT_SWITCH_GUID));
        uint64_t kind = stored_at(*row, ROOT_KIND), port = stored_at(*row, ROOT_PORT);
        if (!sw || !kind || kind >= ROOT_KIND_END || !port || port > sw->port_count ||
            row->now_ms >= rows_expiry(row->rows, row->position, FRESH_DERIVED))
            continue;
        *root = (struct found_root){sw,
                                    &sw->ends[port - 1],
                                    kind,
                                    .wait = (unsigned)stored_at(*row, ROOT_WAIT),
                                    (unsigned)stored_at(*row, ROOT_USE),
                                    (unsigned)stored_at(*row, ROOT_HELD)};
        for (size_t word = 0; word < COUNT_OF(root->ports); word++)
            root->ports[word] = stored_at(*row, ROOT_PORTS + word);
        bool is_wanted = false;
        FOR_EACH_END (end, sw) {
            root->port_count += has_port(root, end->port);
            is_wanted |= has_port(root, end->port) && end->is_wanted;
        }
        if (is_wanted)
            return true;
    }
    return false;
}

static struct row_ref first_row(const struct graph *graph)
{
    view_leave_switch(graph->view);
    return (struct row_ref){view_rows(graph->view, &congestion_table), 0, graph->view->now_ms};
}

/* Of what is wanted. */
struct waiting {
    size_t blind_switches; /* with a link in use whose share of wait is not known */
    size_t links;          /* that wait */
    uint64_t most_share;
};

static struct waiting look_at_waiting(const struct graph *graph)
{
    struct waiting waiting = {0};
    FOR_EACH_SWITCH (sw, graph) {
        bool is_blind = !sw->tells_wait;
        if (!sw->is_wanted || sw->reach == REACH_DEAD)
            continue;
        FOR_EACH_END (end, sw) {
            if (!end->is_wanted || !end->is_active || end->role == END_OF_NO_LINK || !sw->tells_wait)
                continue;
            uint64_t share = number_at(graph_row(graph, end), FAB_PORT_WAIT_SHARE);
            is_blind |= share == ABSENT;
            if (share == ABSENT || share < LEAST_WAIT)
                continue;
            waiting.links++;
            waiting.most_share = MAX(waiting.most_share, share);
        }
        waiting.blind_switches += is_blind;
    }
    return waiting;
}

static void add_root(struct grid *grid, const struct found_root *root)
{
    grid_add(grid, "%s", root_words[root->kind].name);
    if (root->port_count == 1)
        grid_add(grid, "%s - %s", graph_end_name(root->busiest).text, graph_far_name(root->busiest).text);
    else
        grid_add(grid, "%s %s", root->sw->name, panel_list_ports(root->sw->panel, root->ports).text);
    grid_add(grid, "%s", root_describe(root->kind, root->wait, root->use, root->held).text);
}

void links_print_roots(const struct graph *graph, size_t most, bool says_none)
{
    struct grid grid = {.columns = 3};
    struct found_root root;
    struct waiting waiting = says_none ? look_at_waiting(graph) : (struct waiting){0};
    size_t count = 0, blind = waiting.blind_switches;
    for (struct row_ref row = first_row(graph); find_root(graph, &row, &root); row.position++)
        if (count++ < most)
            add_root(&grid, &root);
    if (count || says_none)
        putchar('\n');
    if (count)
        grid_print(&grid);
    if (count > most)
        printf("And %zu more root%s of congestion; --congested%s lists them.\n", count - most,
               count - most == 1 ? "" : "s", says_none ? " --all" : "");
    if (!count && waiting.links)
        printf("No root is here, but %zu link%s for one elsewhere, up to %.0f%% of the time. See --congested "
               "with no name.\n",
               waiting.links, waiting.links == 1 ? " waits" : "s wait", (double)waiting.most_share / 100);
    if (blind)
        printf("Congestion cannot be seen at %zu switch%s, whose transmit wait is unread or has no known "
               "unit.\n",
               blind, blind == 1 ? "" : "es");
    else if (says_none && !count && !waiting.links)
        puts("Nothing held traffic up between the last two sweeps.");
}

void links_print_roots_json(const struct graph *graph)
{
    struct found_root root;
    size_t count = 0;
    struct waiting waiting = look_at_waiting(graph);
    printf(",\n  \"switchesWithoutWait\": %zu,\n  \"waitingLinks\": %zu,\n  \"roots\": [",
           waiting.blind_switches, waiting.links);
    for (struct row_ref row = first_row(graph); find_root(graph, &row, &root); row.position++) {
        printf("%s\n    {\"kind\": \"%s\", \"guid\": \"0x%016" PRIx64 "\", \"switch\": ", count++ ? "," : "",
               label_name(congestion_table.columns[CONGESTION_KIND].labels, root.kind), root.sw->guid);
        status_json_print_text(root.sw->name);
        const char *separator = ", \"ports\": [";
        FOR_EACH_END (end, root.sw) {
            if (has_port(&root, end->port)) {
                printf("%s%u", separator, end->port);
                separator = ", ";
            }
        }
        fputs("], \"farEnd\": ", stdout);
        status_json_print_text(graph_far_name(root.busiest).text);
        printf(", \"waitPercent\": %g, \"usePercent\": %g, \"heldLinks\": %u, \"since\": %" PRIu64 "}",
               root.wait / 100.0, root.use / 100.0, root.held, stored_at(row, ROOT_SINCE));
    }
    putchar(']');
}
