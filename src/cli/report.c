#include "report.h"

#include "status_json.h"

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int report_exit_status(enum health health)
{
    enum { NAGIOS_OK, NAGIOS_WARNING, NAGIOS_CRITICAL, NAGIOS_UNKNOWN };
    if (health >= HEALTH_DOWN)
        return NAGIOS_CRITICAL;
    return health == HEALTH_DEGRADED ? NAGIOS_WARNING : health == HEALTH_UNKNOWN ? NAGIOS_UNKNOWN : NAGIOS_OK;
}

int report_unknown(const struct settings *settings, const char *format, ...)
{
    char reason[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (settings->as_json)
        status_json_print_unknown(reason);
    else /* Another program would take the message for its input. */
        fprintf(settings->as_dot || settings->set_up ? stderr : stdout, "Fabric unknown: %s\n", reason);
    return report_exit_status(HEALTH_UNKNOWN);
}

bool report_open(struct view *view, const struct settings *settings)
{
    int64_t started_ms;
    int error = run_dir_check_daemon(settings->run_dir, &started_ms);
    if (error == -ESRCH)
        report_unknown(settings, "fabric-snmpd is not running (no daemon holds %s)", settings->run_dir);
    else if (error)
        report_unknown(settings, "cannot read %s: %s", settings->run_dir, strerror(-error));
    if (error)
        return false;
    view_init(view, settings->run_dir, started_ms);
    view_begin(view, clock_now_ms());
    return true;
}

bool report_has_switches(struct view *view, const struct settings *settings)
{
    const struct snapshot *snapshot = view_snapshot(view, COLLECTOR_SUBNET);
    if (view_rows(view, &switch_table)->summary.count)
        return true;
    if (!snapshot->file.bytes)
        report_unknown(settings,
                       "no subnet is watched; start the daemon with --subnet, such as --subnet mlx5_0");
    else if (snapshot->report.state == REPORT_FAILING)
        report_unknown(settings, "no switch is known: %s", snapshot->report.error);
    else
        report_unknown(settings, "the first discovery has not ended");
    return false;
}

void add_headings(struct grid *grid, const char *const *headings)
{
    for (size_t i = 0; i < grid->columns; i++)
        grid_add(grid, "%s", headings[i]);
}

void add_words(struct grid *grid, struct row_ref row, size_t column)
{
    struct value value;
    if (!rows_read(row.rows, row.position, column, row.now_ms, &value))
        grid_add(grid, "-");
    else
        grid_add(grid, "%s",
                 value.column->labels ? label_name(value.column->labels, value.number) : value.text);
}

void add_number(struct grid *grid, uint64_t number, const char *unit)
{
    if (number == ABSENT)
        grid_add(grid, "-");
    else
        grid_add(grid, "%" PRIu64 "%s", number, unit);
}

void add_rate(struct grid *grid, uint64_t mbps)
{
    if (mbps == ABSENT || !mbps)
        grid_add(grid, "-");
    else
        grid_add(grid, "%.*f", mbps % 1000 != 0, (double)mbps / 1e3);
}

void add_throughput(struct grid *grid, uint64_t kbps)
{
    if (kbps == ABSENT)
        grid_add(grid, "-");
    else
        grid_add(grid, "%.2f", (double)kbps / 1e6);
}
