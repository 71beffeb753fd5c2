#include "status.h"

#include "report.h"
#include "status_json.h"
#include "status_ports.h"

#include "fabric-snmpd/util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The other columns say all that a well port's reason does, but for its remarks. */
static void add_reason(struct grid *grid, struct advice *advice, struct row_ref port)
{
    struct reason_parts reason = view_reason(port, FAB_PORT_HEALTH_REASON, FAB_PORT_REASON_PARTS);
    char full[MESSAGE_SIZE];
    TEXT_AT(full, port, FAB_PORT_FULL_COUNTERS);
    if (number_at(port, FAB_PORT_HEALTH) == HEALTH_OK)
        grid_add(grid, "%s", reason.remarks + strnlen(reason.remarks, strlen("; ")));
    else
        grid_add(grid, "%s%s%s%s%s", reason.statement, reason.far_end, reason.remarks,
                 *full ? "; full: " : "", full);
    advice_add(advice, reason.effect, reason.forget_name);
}

/* The name comes first, so that it is what the pointers point to. */
static int compare_names(const void *a, const void *b)
{
    return strverscmp(a, b);
}

static void print_ports(struct view *view, struct advice *advice)
{
    static const char *const headings[] = {"PORT",   "STATE",  "Gb/s",  "IN",    "OUT",
                                           "ERRORS", "HEALTH", "SINCE", "REASON"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 0xf << 2 | 1 << 7};
    struct rows *ports = view_rows(view, &fab_port_table);
    struct named {
        char name[PORT_NAME_SIZE];
        size_t position;
    } order[MAX_PORTS];
    size_t count = MIN(ports->summary.count, MAX_PORTS);
    for (size_t i = 0; i < count; i++) {
        order[i].position = i;
        rows_text(ports, i, FAB_PORT_NAME, view->now_ms, order[i].name, sizeof order[i].name);
    }
    qsort(order, count, sizeof *order, compare_names);

    add_headings(&grid, headings);
    for (size_t i = 0; i < count; i++) {
        struct row_ref port = {ports, order[i].position, view->now_ms};
        add_words(&grid, port, FAB_PORT_NAME);
        add_words(&grid, port, FAB_PORT_STATE);
        add_rate(&grid, number_at(port, FAB_PORT_ACTIVE_RATE));
        add_throughput(&grid, number_at(port, FAB_PORT_IN_THROUGHPUT));
        add_throughput(&grid, number_at(port, FAB_PORT_OUT_THROUGHPUT));
        add_number(&grid, number_at(port, FAB_PORT_ERRORS), "");
        add_health(&grid, rows_number(ports, port.position, FAB_PORT_HEALTH, port.now_ms, HEALTH_UNKNOWN));
        add_since(&grid, number_at(port, FAB_PORT_SINCE));
        add_reason(&grid, advice, port);
    }
    grid_print(&grid);
}

static void print_collectors(struct view *view)
{
    static const char *const headings[] = {"COLLECTOR", "STATE", "INTERVAL", "LAST GOOD", "LAST ERROR"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 3 << 2};
    struct row_ref row = {view_rows(view, &fab_collector_table), 0, view->now_ms};
    add_headings(&grid, headings);
    for (; row.position < row.rows->summary.count; row.position++) {
        add_words(&grid, row, FAB_COLLECTOR_NAME);
        add_words(&grid, row, FAB_COLLECTOR_STATE);
        add_number(&grid, number_at(row, FAB_COLLECTOR_INTERVAL), " s");
        add_number(&grid, number_at(row, FAB_COLLECTOR_SUCCESS_AGE), " s ago");
        add_words(&grid, row, FAB_COLLECTOR_LAST_ERROR);
    }
    grid_print(&grid);
}

/* Those of the switches are for `links` to list. */
static void print_notices(struct view *view, struct advice *advice)
{
    struct row_ref row = {snapshot_rows(view_snapshot(view, COLLECTOR_PORTS), &notice_table), 0,
                          view->now_ms};
    for (size_t printed = 0; row.position < row.rows->summary.count; row.position++) {
        struct reason_parts notice = view_reason(row, NOTICE_TEXT, NOTICE_TEXT_PARTS);
        char port[PORT_NAME_SIZE], text[MESSAGE_SIZE];
        TEXT_AT(port, row, NOTICE_PORT);
        TEXT_FORMAT(text, "%s%s%s", notice.statement, notice.far_end, notice.remarks);
        if (!*text)
            continue;
        if (!printed++)
            putchar('\n');
        print_notice(port, text);
        advice_add(advice, notice.effect, notice.forget_name);
    }
}

/* The first line stands alone, since Nagios and Slurm show no more. */
static void print_text(struct view *view, uint64_t health)
{
    char reason[MESSAGE_SIZE];
    rows_text(view_rows(view, &fab_node_scalars), 0, NODE_HEALTH_REASON, view->now_ms, reason, sizeof reason);
    printf("Fabric %s: %s\n", health_name(health), reason);
    struct advice advice = {0};
    if (view_rows(view, &fab_port_table)->summary.count) {
        putchar('\n');
        print_ports(view, &advice);
    }
    print_notices(view, &advice);
    advice_print(&advice);
    putchar('\n');
    char unserved[MESSAGE_SIZE];
    rows_text(view_rows(view, &fab_node_scalars), 0, NODE_UNSERVED, view->now_ms, unserved, sizeof unserved);
    if (*unserved) {
        print_wrapped("Not served: ", strlen("Not served: "), GRID_WIDTH, unserved);
        putchar('\n');
    }
    print_collectors(view);
}

static int print_node(struct view *view, const struct settings *settings)
{
    uint64_t health =
        rows_number(view_rows(view, &fab_node_scalars), 0, NODE_HEALTH, view->now_ms, HEALTH_UNKNOWN);
    if (settings->as_json)
        status_json_print(view);
    else
        print_text(view, health);
    return report_exit_status(health);
}

int status_run(const struct settings *settings, char *const *words, size_t count)
{
    static struct view view;
    if (!report_open(&view, settings))
        return report_exit_status(HEALTH_UNKNOWN);
    int status = count ? status_ports_run(&view, settings, words, count) : print_node(&view, settings);
    view_free(&view);
    return status;
}
