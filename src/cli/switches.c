#include "switches.h"

#include "set_up.h"
#include "status_json.h"

#include <inttypes.h>
#include <stdio.h>

static void add_uplinks(struct grid *grid, struct row_ref row)
{
    uint64_t count = number_at(row, SWITCH_UPLINKS), active = number_at(row, SWITCH_ACTIVE_UPLINKS);
    if (!count || count == ABSENT)
        grid_add(grid, "-");
    else if (active == ABSENT)
        grid_add(grid, "-/%" PRIu64, count);
    else
        grid_add(grid, "%" PRIu64 "/%" PRIu64, active, count);
}

static void print_switches(const struct graph *graph)
{
    static const char *const headings[] = {"SWITCH", "CONTEXT", "SUBNET", "LID",   "PORTS",
                                           "ACTIVE", "UPLINKS", "HEALTH", "REASON"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 0x1f << 2};
    struct advice advice = {0};
    add_headings(&grid, headings);
    FOR_EACH_SWITCH (sw, graph) {
        if (!sw->is_wanted)
            continue;
        struct row_ref row = graph_switch_row(graph, sw);
        struct reason_parts reason = view_reason(row, SWITCH_REASON, SWITCH_REASON_PARTS);
        add_words(&grid, row, SWITCH_NAME);
        add_words(&grid, row, SWITCH_CONTEXT);
        add_number(&grid, number_at(row, SWITCH_SUBNET), "");
        add_number(&grid, number_at(row, SWITCH_LID), "");
        add_number(&grid, number_at(row, SWITCH_PORTS), "");
        add_number(&grid, number_at(row, SWITCH_ACTIVE_PORTS), "");
        add_uplinks(&grid, row);
        add_health(&grid, sw->health);
        TEXT_APPEND(reason.statement, "%s%s", reason.far_end, reason.remarks);
        grid_add(&grid, "%s", sw->health == HEALTH_OK ? "" : reason.statement);
        advice_add(&advice, reason.effect, reason.forget_name);
    }
    grid_print(&grid);
    advice_print(&advice);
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

/* A host or a port names the switch that it is on. */
static bool choose(struct graph *graph, char *const *words, size_t count)
{
    if (!count)
        return true;
    if (!graph_read_links(graph, words, count) || graph->naming.missing.count) {
        graph->naming.word = graph->naming.word ?: graph->naming.missing.names[0];
        return false;
    }
    FOR_EACH_SWITCH (sw, graph) {
        sw->is_wanted = sw->is_named;
        FOR_EACH_END (end, sw)
            sw->is_wanted |= end->is_named;
    }
    return true;
}

static bool is_wanted(struct row_ref row, const void *graph)
{
    uint64_t guid;
    return row.rows->table != &switch_table ||
           (rows_stored(row.rows, row.position, SWITCH_GUID, &guid) && graph_find(graph, guid)->is_wanted);
}

static int print(struct graph *graph, const struct settings *settings)
{
    if (settings->set_up)
        return set_up_print(graph, settings);
    if (settings->as_json) {
        status_json_print_tables(graph->view, (const struct table *[]){&subnet_table, &switch_table}, 2,
                                 (struct row_filter){is_wanted, graph});
    } else {
        print_switches(graph);
        print_masters(graph->view);
    }
    return 0;
}

int switches_run(const struct settings *settings, char *const *words, size_t count)
{
    static struct view view;
    int status = report_exit_status(HEALTH_UNKNOWN);
    if (settings->set_up && (settings->as_json || count))
        return report_unknown(settings, "--set-up does not go with %s", count ? "names" : "--json");
    if (!report_open(&view, settings))
        return status;
    if (report_has_switches(&view, settings)) {
        struct graph graph = graph_read_switches(&view);
        status = choose(&graph, words, count)
                     ? print(&graph, settings)
                     : report_bad_name(settings, &graph.naming, "switch or host; see fabric-snmpd switches");
        graph_free(&graph);
    }
    view_free(&view);
    return status;
}
