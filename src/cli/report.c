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
        fprintf(settings->lists_names || settings->as_dot || settings->shows_hosts || settings->set_up
                    ? stderr
                    : stdout,
                "Fabric unknown: %s\n", reason);
    return report_exit_status(HEALTH_UNKNOWN);
}

int report_bad_name(const struct settings *settings, const struct naming *naming, const char *thing)
{
    return naming->problem ? report_unknown(settings, "%.200s: %s", naming->word, naming->problem)
                           : report_unknown(settings, "%.200s names no %s", naming->word, thing);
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

enum colour colour_of_health(enum health health)
{
    if (health >= HEALTH_DEGRADED)
        return health == HEALTH_DEGRADED ? COLOUR_YELLOW : COLOUR_RED;
    return health == HEALTH_OK ? COLOUR_GREEN : health == HEALTH_UNUSED ? COLOUR_FAINT : COLOUR_MAGENTA;
}

void add_health(struct grid *grid, enum health health)
{
    grid_add_coloured(grid, colour_of_health(health), health_name(health));
}

struct short_duration short_duration(int64_t ms)
{
    static const struct unit {
        const char *name;
        int64_t ms, from_ms;
    } units[] = {{"d", DAY_MS, 2 * DAY_MS},
                 {"h", HOUR_MS, 2 * HOUR_MS},
                 {"min", MINUTE_MS, MINUTE_MS},
                 {"s", SECOND_MS, INT64_MIN}};
    const struct unit *unit = units;
    while (ms < unit->from_ms)
        unit++;
    struct short_duration duration;
    TEXT_FORMAT(duration.text, "%" PRId64 " %s", MAX(ms, 0) / unit->ms, unit->name);
    return duration;
}

void add_since(struct grid *grid, uint64_t unix_seconds)
{
    if (!unix_seconds || unix_seconds > UINT32_MAX)
        grid_add(grid, "-");
    else
        grid_add(grid, "%s", short_duration((clock_unix_s() - (int64_t)unix_seconds) * SECOND_MS).text);
}

static const char *const advice_leads[FORGET_EFFECT_COUNT] = {
    [FORGET_ACCEPTS] = "If that is meant, run: fabric-snmpd forget",
    [FORGET_ENDS_SOONER] = "If it is repaired, end the wait with: fabric-snmpd forget",
};

void advice_add(struct advice *advice, enum forget_effect effect, const char *name)
{
    if (effect == FORGET_NOT_ADVISED)
        return;
    struct advised *advised = &advice->of[effect];
    char word[MESSAGE_SIZE], names[sizeof advised->names + 1];
    TEXT_FORMAT(word, " %s ", name);
    TEXT_FORMAT(names, "%s ", advised->names);
    if (*name && strstr(names, word))
        return;
    if (!*advised->first)
        TEXT_COPY(advised->first, name);
    advised->count++;
    advised->lacks_names |=
        !*name || strlen(advice_leads[effect]) + strlen(names) + strlen(name) > GRID_WIDTH;
    if (!advised->lacks_names)
        TEXT_APPEND(advised->names, " %s", name);
}

void advice_print(const struct advice *advice)
{
    const char *gap = "\n";
    for (enum forget_effect effect = FORGET_ACCEPTS; effect < FORGET_EFFECT_COUNT; effect++) {
        const struct advised *advised = &advice->of[effect];
        if (!advised->count)
            continue;
        printf("%s%s%s", gap, advice_leads[effect], advised->lacks_names ? " NAME" : advised->names);
        bool fits =
            strlen(advice_leads[effect]) + strlen(" NAME, such as ") + strlen(advised->first) <= GRID_WIDTH;
        if (advised->lacks_names && *advised->first)
            printf(", such as%s%s", fits ? " " : "\n    ", advised->first);
        putchar('\n');
        gap = "";
    }
}

void print_notice(const char *subject, const char *text)
{
    char notice[4 * MESSAGE_SIZE];
    TEXT_FORMAT(notice, "%s%s%s", subject, *subject ? ": " : "", text);
    print_wrapped("Notice: ", strlen("Notice: "), GRID_WIDTH, notice);
}
