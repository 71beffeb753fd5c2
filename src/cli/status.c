#include "status.h"

#include "grid.h"
#include "status_json.h"

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAGIOS_OK, NAGIOS_WARNING, NAGIOS_CRITICAL, NAGIOS_UNKNOWN };

#define ABSENT UINT64_MAX

struct place {
    struct rows *rows;
    size_t position;
    int64_t now_ms;
};

static uint64_t number_at(struct place place, size_t column)
{
    return rows_number(place.rows, place.position, column, place.now_ms, ABSENT);
}

/* A text, or an enumeration's label. */
static void add_words(struct grid *grid, struct place place, size_t column)
{
    struct value value;
    if (!rows_read(place.rows, place.position, column, place.now_ms, &value))
        grid_add(grid, "-");
    else
        grid_add(grid, "%s",
                 value.column->labels ? label_name(value.column->labels, value.number) : value.text);
}

static void add_number(struct grid *grid, uint64_t number, const char *unit)
{
    if (number == ABSENT)
        grid_add(grid, "-");
    else
        grid_add(grid, "%" PRIu64 "%s", number, unit);
}

static void add_gbps(struct grid *grid, uint64_t number, double per_gbps, int decimals)
{
    if (number == ABSENT)
        grid_add(grid, "-");
    else
        grid_add(grid, "%.*f", decimals, (double)number / per_gbps);
}

/* The other columns say all that a well port's reason does, but for what follows its semicolon. */
static void add_reason(struct grid *grid, struct place port)
{
    char reason[MESSAGE_SIZE], full[MESSAGE_SIZE];
    rows_text(port.rows, port.position, FAB_PORT_HEALTH_REASON, port.now_ms, reason, sizeof reason);
    rows_text(port.rows, port.position, FAB_PORT_FULL_COUNTERS, port.now_ms, full, sizeof full);
    const char *remark = reason + strcspn(reason, ";");
    if (number_at(port, FAB_PORT_HEALTH) == HEALTH_OK)
        grid_add(grid, "%s", remark + strspn(remark, "; "));
    else
        grid_add(grid, "%s%s%s", reason, *full ? "; full: " : "", full);
}

static void add_headings(struct grid *grid, const char *const *headings)
{
    for (size_t i = 0; i < grid->columns; i++)
        grid_add(grid, "%s", headings[i]);
}

/* The name comes first, so that it is what the pointers point to. */
static int compare_names(const void *a, const void *b)
{
    return strverscmp(a, b);
}

static void print_ports(struct view *view)
{
    static const char *const headings[] = {"PORT", "STATE",  "Gb/s",   "IN",
                                           "OUT",  "ERRORS", "HEALTH", "REASON"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 0xf << 2};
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
        struct place port = {ports, order[i].position, view->now_ms};
        uint64_t rate_mbps = number_at(port, FAB_PORT_ACTIVE_RATE);
        add_words(&grid, port, FAB_PORT_NAME);
        add_words(&grid, port, FAB_PORT_STATE);
        add_gbps(&grid, rate_mbps ?: ABSENT, 1e3, rate_mbps % 1000 != 0);
        add_gbps(&grid, number_at(port, FAB_PORT_IN_THROUGHPUT), 1e6, 2);
        add_gbps(&grid, number_at(port, FAB_PORT_OUT_THROUGHPUT), 1e6, 2);
        add_number(&grid, number_at(port, FAB_PORT_ERRORS), "");
        add_words(&grid, port, FAB_PORT_HEALTH);
        add_reason(&grid, port);
    }
    grid_print(&grid);
}

static void print_collectors(struct view *view)
{
    static const char *const headings[] = {"COLLECTOR", "STATE", "INTERVAL", "LAST GOOD", "LAST ERROR"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 3 << 2};
    struct place place = {view_rows(view, &fab_collector_table), 0, view->now_ms};
    add_headings(&grid, headings);
    for (; place.position < place.rows->summary.count; place.position++) {
        add_words(&grid, place, FAB_COLLECTOR_NAME);
        add_words(&grid, place, FAB_COLLECTOR_STATE);
        add_number(&grid, number_at(place, FAB_COLLECTOR_INTERVAL), " s");
        add_number(&grid, number_at(place, FAB_COLLECTOR_SUCCESS_AGE), " s ago");
        add_words(&grid, place, FAB_COLLECTOR_LAST_ERROR);
    }
    grid_print(&grid);
}

/* The first line stands alone, since Nagios and Slurm show no more. */
static void print_text(struct view *view, uint64_t health)
{
    char reason[MESSAGE_SIZE];
    rows_text(view_rows(view, &fab_node_scalars), 0, NODE_HEALTH_REASON, view->now_ms, reason, sizeof reason);
    printf("Fabric %s: %s\n\n", health_name(health), reason);
    if (view_rows(view, &fab_port_table)->summary.count) {
        print_ports(view);
        putchar('\n');
    }
    char unserved[MESSAGE_SIZE];
    rows_text(view_rows(view, &fab_node_scalars), 0, NODE_UNSERVED, view->now_ms, unserved, sizeof unserved);
    if (*unserved)
        printf("Not served: %s\n\n", unserved);
    print_collectors(view);
}

static int report_no_daemon(const char *run_dir, int error, bool as_json)
{
    char reason[MESSAGE_SIZE];
    if (error == -ESRCH)
        TEXT_FORMAT(reason, "fabric-snmpd is not running (no daemon holds %s)", run_dir);
    else
        TEXT_FORMAT(reason, "cannot read %s: %s", run_dir, strerror(-error));
    if (as_json)
        status_json_print_unknown(reason);
    else
        printf("Fabric unknown: %s\n", reason);
    return NAGIOS_UNKNOWN;
}

int status_run(const struct settings *settings)
{
    static const int exit_statuses[] = {
        [HEALTH_OK] = NAGIOS_OK,
        [HEALTH_UNKNOWN] = NAGIOS_UNKNOWN,
        [HEALTH_DEGRADED] = NAGIOS_WARNING,
        [HEALTH_DOWN] = NAGIOS_CRITICAL,
        [HEALTH_MISSING] = NAGIOS_CRITICAL,
    };
    int64_t started_ms;
    int error = run_dir_check_daemon(settings->run_dir, &started_ms);
    if (error)
        return report_no_daemon(settings->run_dir, error, settings->as_json);

    static struct view view;
    view_init(&view, settings->run_dir, started_ms);
    view_begin(&view, clock_now_ms());
    uint64_t health =
        rows_number(view_rows(&view, &fab_node_scalars), 0, NODE_HEALTH, view.now_ms, HEALTH_UNKNOWN);
    if (settings->as_json)
        status_json_print(&view);
    else
        print_text(&view, health);
    view_free(&view);
    return exit_statuses[health];
}
