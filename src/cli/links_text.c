#include "links_text.h"

#include <stdio.h>
#include <string.h>

enum { NOTICES_SHOWN = 20 };

static void print_table(struct grid *grid)
{
    if (grid->count > grid->columns) {
        putchar('\n');
        grid_print(grid);
    } else {
        grid_free(grid);
    }
}

static void print_notices(const struct graph *graph, bool shows_all, struct advice *advice)
{
    size_t count = shows_all ? graph->notice_count : MIN(graph->notice_count, NOTICES_SHOWN);
    if (count)
        putchar('\n');
    for (const struct graph_notice *notice = graph->notices; notice < graph->notices + count; notice++) {
        struct reason_parts parts = view_reason(notice->row, NOTICE_TEXT, NOTICE_TEXT_PARTS);
        TEXT_APPEND(parts.statement, "%s%s", parts.far_end, parts.remarks);
        print_notice(notice->end  ? graph_end_name(notice->end).text
                     : notice->sw ? notice->sw->name
                                  : "",
                     parts.statement);
        advice_add(advice, parts.effect, parts.forget_name);
    }
    if (count < graph->notice_count)
        printf("And %zu more; --all lists them.\n", graph->notice_count - count);
}

static struct grid begin_health_table(void)
{
    static const char *const headings[] = {"HEALTH", "PORT", "FAR END", "Gb/s", "SINCE", "REASON"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 3 << 3};
    add_headings(&grid, headings);
    return grid;
}

/* The far end has its own column. A well link's reason says no more than the others do, but for remarks. */
static void add_link(struct grid *grid, const struct graph *graph, const struct graph_end *end,
                     const char *name, struct advice *advice)
{
    struct row_ref row = graph_row(graph, end);
    struct reason_parts reason = view_port_reason(graph->view, row.rows, row.position);
    add_health(grid, end->health);
    grid_add(grid, "%s", name);
    grid_add(grid, "%s", graph_far_name(end).text);
    add_rate(grid, number_at(row, FAB_PORT_ACTIVE_RATE));
    add_since(grid, number_at(row, FAB_PORT_SINCE));
    if (end->health == HEALTH_OK)
        grid_add(grid, "%s", reason.remarks + strnlen(reason.remarks, strlen("; ")));
    else if (graph_leads_to_dead_switch(end))
        grid_add(grid, "its far switch is dead");
    else
        grid_add(grid, "%s%s", reason.statement, reason.remarks);
    if (!graph_leads_to_dead_switch(end))
        advice_add(advice, reason.effect, reason.forget_name);
}

static void add_switch(struct grid *grid, const struct graph *graph, const struct graph_switch *sw,
                       struct advice *advice)
{
    struct row_ref row = graph_switch_row(graph, sw);
    struct reason_parts reason = view_reason(row, SWITCH_REASON, SWITCH_REASON_PARTS);
    unsigned hosts = 0;
    FOR_EACH_END (end, sw)
        hosts += graph_leads_to_host(end);
    grid_add_coloured(grid, colour_of_health(sw->health), sw->reach == REACH_DEAD ? "dead" : "degraded");
    grid_add(grid, "%s", sw->name);
    grid_add(grid, hosts ? "%u host%s" : "-", hosts, hosts == 1 ? "" : "s");
    grid_add(grid, "-");
    add_since(grid, stored_at(row, SWITCH_SILENT_SINCE));
    grid_add(grid, "%s%s", reason.statement, reason.remarks);
    advice_add(advice, reason.effect, reason.forget_name);
}

void links_print_health(const struct graph *graph, struct link_list list, bool shows_all)
{
    struct grid grid = begin_health_table();
    struct advice advice = {0};
    FOR_EACH_SWITCH (sw, graph)
        if (sw->is_wanted && (sw->reach == REACH_DEAD || graph_switch_is_ailing(sw)))
            add_switch(&grid, graph, sw, &advice);
    for (const struct listed_link *link = list.items; link < list.items + list.count; link++)
        add_link(&grid, graph, link->end, graph_end_name(link->end).text, &advice);
    print_table(&grid);
    print_notices(graph, shows_all, &advice);
    advice_print(&advice);
}

void links_print_ports(const struct graph *graph, const struct graph_switch *sw)
{
    struct grid grid = begin_health_table();
    struct advice advice = {0};
    FOR_EACH_END (end, sw) {
        if (end->role == END_OF_NO_LINK)
            continue;
        struct port_name name = panel_port_name(sw->panel, end->port);
        if (sw->reach == REACH_DEAD)
            add_headings(&grid, (const char *[]){"-", name.text, graph_far_name(end).text, "-", "-", ""});
        else
            add_link(&grid, graph, end, name.text, &advice);
    }
    print_table(&grid);
    advice_print(&advice);
}

static void add_wait(struct grid *grid, uint64_t share, uint64_t ticks_a_second)
{
    if (share == ABSENT)
        add_number(grid, ticks_a_second, "/s");
    else
        add_number(grid, (share + 50) / 100, "%");
}

void links_print_use(const struct graph *graph, struct link_list list)
{
    static const char *const headings[] = {"PORT", "FAR END", "Gb/s",     "IN",    "OUT",
                                           "USE",  "WAIT",    "FAR WAIT", "HEALTH"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 0x3f << 2};
    add_headings(&grid, headings);
    for (const struct listed_link *link = list.items; link < list.items + list.count; link++) {
        struct link_load load = links_read_load(graph, link->end);
        grid_add(&grid, "%s", graph_end_name(link->end).text);
        grid_add(&grid, "%s", graph_far_name(link->end).text);
        add_rate(&grid, load.rate_mbps);
        add_throughput(&grid, load.in_kbps);
        add_throughput(&grid, load.out_kbps);
        add_number(&grid, load.use == ABSENT ? ABSENT : (load.use + 5) / 10, "%");
        add_wait(&grid, load.share, load.wait);
        add_wait(&grid, load.far_share, load.far_wait);
        add_health(&grid, link->end->health);
    }
    print_table(&grid);
}
