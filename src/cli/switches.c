#include "switches.h"

#include "set_up.h"
#include "status_json.h"

#include <stdio.h>

static void print_switches(struct view *view, const struct graph *graph)
{
    static const char *const headings[] = {"SWITCH", "CONTEXT", "SUBNET", "LID",
                                           "PORTS",  "ACTIVE",  "HEALTH", "REASON"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 0xf << 2};
    add_headings(&grid, headings);
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++) {
        struct row_ref row = {view_rows(view, &switch_table), sw->position, view->now_ms};
        add_words(&grid, row, SWITCH_NAME);
        add_words(&grid, row, SWITCH_CONTEXT);
        add_number(&grid, number_at(row, SWITCH_SUBNET), "");
        add_number(&grid, number_at(row, SWITCH_LID), "");
        add_number(&grid, number_at(row, SWITCH_PORTS), "");
        add_number(&grid, number_at(row, SWITCH_ACTIVE_PORTS), "");
        add_words(&grid, row, SWITCH_HEALTH);
        grid_add(&grid, "%s", sw->health == HEALTH_OK ? "" : sw->reason);
    }
    grid_print(&grid);
}

static void print_masters(struct view *view)
{
    struct row_ref row = {view_rows(view, &subnet_table), 0, view->now_ms};
    for (size_t printed = 0; row.position < row.rows->summary.count; row.position++) {
        char master[NODE_TEXT_SIZE], reason[REASON_SIZE];
        bool is_well = number_at(row, SUBNET_HEALTH) == HEALTH_OK;
        TEXT_AT(master, row, SUBNET_MASTER);
        TEXT_AT(reason, row, SUBNET_REASON);
        if (*master || !is_well)
            printf("%sSubnet %u: %s%s%s%s\n", printed++ ? "" : "\n", *rows_at(row.rows, row.position)->index,
                   is_well ? "" : reason, !is_well && *master ? "; " : "",
                   *master ? "its master subnet manager is " : "", master);
    }
}

int switches_run(const struct settings *settings)
{
    static struct view view;
    int status = report_exit_status(HEALTH_UNKNOWN);
    if (settings->set_up && settings->as_json)
        return report_unknown(settings, "--set-up does not go with --json");
    if (!report_open(&view, settings))
        return status;
    if (report_has_switches(&view, settings)) {
        struct graph graph = graph_read_switches(&view);
        status = 0;
        if (settings->set_up)
            status = set_up_print(&graph, settings);
        else if (settings->as_json)
            status_json_print_tables(&view, (const struct table *[]){&subnet_table, &switch_table}, 2);
        else
            print_switches(&view, &graph);
        if (!settings->set_up && !settings->as_json)
            print_masters(&view);
        graph_free(&graph);
    }
    view_free(&view);
    return status;
}
