#include "links.h"

#include "links_dot.h"
#include "links_json.h"

#include "fabric-snmpd/util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUSIEST_SHOWN = 20, NOTICES_SHOWN = 20 };

struct overview {
    enum health health;
    char reason[4 * MESSAGE_SIZE];
    bool is_blind; /* a subnet cannot be read, so it is no news that its links are unknown */
};

PRINTF_LIKE(3) static void note(struct overview *overview, enum health health, const char *format, ...)
{
    char text[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    overview->health = MAX(overview->health, health);
    TEXT_APPEND(overview->reason, "%s%s", *overview->reason ? "; " : "", text);
}

static void note_subnets(struct overview *overview, struct view *view)
{
    const struct report *report = &view_snapshot(view, COLLECTOR_SUBNET)->report;
    if (report->state == REPORT_FAILING)
        note(overview, HEALTH_UNKNOWN, "%s", report->error);
    if (*report->unserved)
        note(overview, HEALTH_OK, "nothing is watched through %s", report->unserved);
    struct row_ref row = {view_rows(view, &subnet_table), 0, view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        char reason[REASON_SIZE];
        enum health health = rows_number(row.rows, row.position, SUBNET_HEALTH, row.now_ms, HEALTH_UNKNOWN);
        TEXT_AT(reason, row, SUBNET_REASON);
        if (health != HEALTH_OK)
            note(overview, health, "subnet %u: %s", *rows_at(row.rows, row.position)->index, reason);
        overview->is_blind |= health != HEALTH_OK && health != HEALTH_DEGRADED;
    }
}

static struct overview sum_up(struct view *view, const struct graph *graph, bool is_filtered)
{
    struct overview overview = {.health = HEALTH_OK};
    size_t dead = 0, ailing = 0, counts[HEALTH_MISSING + 1] = {0};
    note_subnets(&overview, view);
    /* Trouble elsewhere is none of a named host's, and its own links are unknown if they cannot be read. */
    if (is_filtered)
        overview.health = HEALTH_OK;
    for (size_t i = 0; i < graph->switch_count; i++) {
        dead += graph->switches[i].is_wanted && graph->switches[i].reach == REACH_DEAD;
        ailing += graph->switches[i].is_wanted && graph_switch_is_ailing(&graph->switches[i]);
    }
    for (size_t i = 0; i < graph->count; i++)
        counts[MIN(graph->links[i].health, HEALTH_MISSING)]++;
    if (dead)
        note(&overview, HEALTH_DOWN, "%zu dead switch%s", dead, dead == 1 ? "" : "es");
    /* A switch that is hot or has lost a fan still carries a named host's traffic. */
    if (ailing)
        note(&overview, is_filtered ? HEALTH_OK : HEALTH_DEGRADED, "%zu degraded switch%s", ailing,
             ailing == 1 ? "" : "es");
    char text[MESSAGE_SIZE] = "";
    enum health worst = HEALTH_OK;
    static const enum health order[] = {HEALTH_DOWN, HEALTH_DEGRADED, HEALTH_UNKNOWN, HEALTH_OK,
                                        HEALTH_UNUSED};
    for (const enum health *health = order; health < order + COUNT_OF(order); health++) {
        if (counts[*health])
            TEXT_APPEND(text, "%s %zu %s", *text ? "," : ":", counts[*health], health_name(*health));
        worst = counts[*health] && *health != HEALTH_UNUSED ? MAX(worst, *health) : worst;
    }
    note(&overview, worst, "%zu link%s%s", graph->count, graph->count == 1 ? "" : "s", text);
    return overview;
}

static int compare_places(const struct graph_link *a, const struct graph_link *b)
{
    return a->sw != b->sw ? (a->sw < b->sw ? -1 : 1) : compare_numbers(a->port, b->port);
}

static int compare_health(const void *left, const void *right)
{
    const struct graph_link *a = left, *b = right;
    return compare_numbers(MAX(b->health, HEALTH_UNUSED), MAX(a->health, HEALTH_UNUSED))
               ?: compare_places(a, b);
}

/* Of its busier direction, in thousandths of its rate. */
static uint64_t use_of(const struct graph_link *link)
{
    bool is_known = link->rate_mbps != ABSENT && link->in_kbps != ABSENT && link->out_kbps != ABSENT;
    return is_known ? MAX(link->in_kbps, link->out_kbps) / link->rate_mbps : ABSENT;
}

/* Adding 1 makes ABSENT the least. */
static int compare_use(const void *left, const void *right)
{
    const struct graph_link *a = left, *b = right;
    return compare_numbers(use_of(b) + 1, use_of(a) + 1) ?: compare_numbers(MAX(b->wait + 1, b->far_wait + 1), MAX(a->wait + 1, a->far_wait + 1)) ?: compare_places(a, b);
}

static void choose(struct graph *graph, const struct settings *settings, const struct overview *overview)
{
    if (graph->count)
        qsort(graph->links, graph->count, sizeof *graph->links,
              settings->shows_busiest ? compare_use : compare_health);
    for (size_t i = 0; i < graph->count && !settings->shows_all; i++) {
        struct graph_link *link = &graph->links[i];
        bool is_unexplained =
            link->health == HEALTH_UNKNOWN && link->sw->reach == REACH_ANSWERING && !overview->is_blind;
        link->is_listed = settings->shows_busiest ? i < BUSIEST_SHOWN && use_of(link) != ABSENT
                                                  : link->health >= HEALTH_DEGRADED || is_unexplained;
    }
}

static void add_ends(struct grid *grid, const struct graph_link *link)
{
    grid_add(grid, "%s", graph_end_name(link->sw, link->port).text);
    grid_add(grid, "%s", *link->far_label ? link->far_label : "-");
    add_rate(grid, link->rate_mbps);
}

static struct grid list_health(const struct graph *graph)
{
    static const char *const headings[] = {"HEALTH", "PORT", "FAR END", "Gb/s", "REASON"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 1 << 3};
    add_headings(&grid, headings);
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++)
        if (sw->is_wanted && (sw->reach == REACH_DEAD || graph_switch_is_ailing(sw)))
            add_headings(&grid, (const char *[]){sw->reach == REACH_DEAD ? "dead" : "degraded", sw->name, "-",
                                                 "-", sw->reason});
    for (const struct graph_link *link = graph->links; link < graph->links + graph->count; link++) {
        if (!link->is_listed)
            continue;
        grid_add(&grid, "%s", health_name(link->health));
        add_ends(&grid, link);
        grid_add(&grid, "%s", link->near_reason); /* The far end has its own column. */
    }
    return grid;
}

static struct grid list_use(const struct graph *graph)
{
    static const char *const headings[] = {"PORT", "FAR END", "Gb/s",       "IN",    "OUT",
                                           "USE",  "WAIT/s",  "FAR WAIT/s", "HEALTH"};
    struct grid grid = {.columns = COUNT_OF(headings), .right_aligned = 0x3f << 2};
    add_headings(&grid, headings);
    for (const struct graph_link *link = graph->links; link < graph->links + graph->count; link++) {
        if (!link->is_listed)
            continue;
        add_ends(&grid, link);
        add_throughput(&grid, link->in_kbps);
        add_throughput(&grid, link->out_kbps);
        add_number(&grid, use_of(link) == ABSENT ? ABSENT : (use_of(link) + 5) / 10, "%");
        add_number(&grid, link->wait, "");
        add_number(&grid, link->far_wait, "");
        grid_add(&grid, "%s", health_name(link->health));
    }
    return grid;
}

static void print_notices(const struct graph *graph, bool shows_all)
{
    size_t count = shows_all ? graph->notice_count : MIN(graph->notice_count, NOTICES_SHOWN);
    for (const struct graph_notice *notice = graph->notices; notice < graph->notices + count; notice++)
        printf("%sNotice: %s: %s\n", notice == graph->notices ? "\n" : "",
               graph_end_name(notice->sw, notice->port).text, notice->text);
    if (count < graph->notice_count)
        printf("And %zu more; --all lists them.\n", graph->notice_count - count);
}

static int print_links(struct view *view, struct graph *graph, const struct settings *settings,
                       bool is_filtered)
{
    struct overview overview = sum_up(view, graph, is_filtered);
    choose(graph, settings, &overview);
    if (settings->as_dot) {
        links_print_dot(graph);
    } else if (settings->as_json) {
        links_print_json(graph, overview.health, overview.reason);
    } else {
        struct grid grid = settings->shows_busiest ? list_use(graph) : list_health(graph);
        printf("Links %s: %s\n", health_name(overview.health), overview.reason);
        if (grid.count > grid.columns) {
            putchar('\n');
            grid_print(&grid);
        } else {
            grid_free(&grid);
        }
        if (!settings->shows_busiest)
            print_notices(graph, settings->shows_all);
    }
    return report_exit_status(overview.health);
}

int links_run(const struct settings *settings, char *const *words, size_t count)
{
    static struct view view;
    int status = report_exit_status(HEALTH_UNKNOWN);
    if (settings->as_dot && (settings->as_json || settings->shows_busiest))
        return report_unknown(settings, "--dot goes with neither --json nor --busiest");
    if (!report_open(&view, settings))
        return status;
    if (report_has_switches(&view, settings)) {
        struct graph graph = graph_read_switches(&view);
        const char *stray = graph_read_links(&graph, &view, words, count);
        status = stray ? report_unknown(settings,
                                        "%.200s names no switch or host; see fabric-snmpd links --all", stray)
                       : print_links(&view, &graph, settings, count);
        graph_free(&graph);
    }
    view_free(&view);
    return status;
}
