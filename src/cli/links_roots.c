#include "links_roots.h"

#include "report.h"
#include "status_json.h"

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

static size_t count_without_wait(const struct graph *graph)
{
    size_t count = 0;
    FOR_EACH_SWITCH (sw, graph)
        count += sw->is_wanted && !sw->tells_wait && sw->reach != REACH_DEAD;
    return count;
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
    size_t count = 0, blind = says_none ? count_without_wait(graph) : 0;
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
    if (blind)
        printf("Congestion cannot be seen at %zu switch%s, whose transmit wait has no known unit.\n", blind,
               blind == 1 ? "" : "es");
    else if (says_none && !count)
        puts("Nothing held traffic up between the last two sweeps.");
}

void links_print_roots_json(const struct graph *graph)
{
    struct found_root root;
    size_t count = 0;
    printf(",\n  \"switchesWithoutWait\": %zu,\n  \"roots\": [", count_without_wait(graph));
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
