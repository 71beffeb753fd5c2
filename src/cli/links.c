#include "links.h"

#include "links_dot.h"
#include "links_json.h"
#include "links_overview.h"
#include "links_roots.h"
#include "links_text.h"

#include "fabric-snmpd/query/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name from the fabric must mean one host to the program that is given the list. */
static bool is_a_plain_name(const char *name, size_t length)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    return length && *name != '-' && strspn(name, plain) == length &&
           !(length == strlen("all") && !strncasecmp(name, "all", length));
}

/* A named switch or port gives all its hosts. Any other host is listed only if its link is bad. */
static int print_hosts(struct graph *graph, const struct overview *overview, bool is_filtered)
{
    struct name_set hosts = {0};
    bool needs_health = !is_filtered;
    for (const struct graph_end *end = graph->ends; end < graph->ends + graph->end_count; end++) {
        if (!graph_leads_to_host(end) || (is_filtered && !end->is_named))
            continue;
        needs_health |= !end->is_named_port;
        if (!end->is_named_port && end->health < HEALTH_DEGRADED && end->sw->reach != REACH_DEAD)
            continue;
        size_t length = graph_host_name_length(end);
        if (is_a_plain_name(end->far_name, length))
            name_set_add(&hosts, end->far_name, length);
        else
            log_line("left out %s at %s, which has no host name", end->far_name, graph_end_name(end).text);
    }
    char *list = name_set_fold(&hosts);
    if (*list)
        puts(list);
    free(list);
    name_set_free(&hosts);
    bool is_unsure = graph->naming.missing.count || (overview->is_blind && needs_health);
    if (is_unsure)
        log_line("the list may lack hosts: %s", overview->reason);
    return report_exit_status(is_unsure ? HEALTH_UNKNOWN : HEALTH_OK);
}

static int print_links(struct graph *graph, const struct settings *settings, bool is_filtered)
{
    enum { ROOTS_OF_A_JOB = 3, ROOTS_SHOWN = 20 };
    bool is_a_job = paths_is_a_job(graph) && !settings->shows_hosts;
    if (is_a_job)
        paths_mark(graph);
    struct overview overview = links_sum_up(graph, is_filtered, is_a_job);
    if (settings->shows_hosts)
        return print_hosts(graph, &overview, is_filtered);
    struct link_list list = links_choose(graph, settings, overview.is_blind);
    graph_read_notices(graph);
    if (settings->as_dot) {
        links_print_dot(graph);
    } else if (settings->as_json) {
        links_print_json(graph, list, overview.health, overview.reason, settings->shows_congestion);
    } else {
        printf("Links %s: %s\n", health_name(overview.health), overview.reason);
        if (settings->shows_busiest)
            links_print_use(graph, list);
        else if (settings->shows_congestion)
            links_print_roots(graph, settings->shows_all ? SIZE_MAX : ROOTS_SHOWN, true);
        else
            links_print_health(graph, list, settings->shows_all);
        if (is_filtered && !settings->shows_congestion)
            links_print_roots(graph, ROOTS_OF_A_JOB, false);
    }
    free(list.items);
    return report_exit_status(overview.health);
}

int links_run(const struct settings *settings, char *const *words, size_t count)
{
    static struct view view;
    int status = report_exit_status(HEALTH_UNKNOWN);
    if (settings->as_dot && (settings->as_json || settings->shows_busiest))
        return report_unknown(settings, "--dot goes with neither --json nor --busiest");
    if (settings->shows_hosts && (settings->as_dot || settings->as_json || settings->shows_busiest))
        return report_unknown(settings, "--hosts goes with no other form of output");
    if (settings->shows_congestion && (settings->as_dot || settings->shows_hosts || settings->shows_busiest))
        return report_unknown(settings, "--congested goes with none of --dot, --hosts and --busiest");
    if (!report_open(&view, settings))
        return status;
    if (report_has_switches(&view, settings)) {
        struct graph graph = graph_read_switches(&view);
        status =
            graph_read_links(&graph, words, count)
                ? print_links(&graph, settings, count)
                : report_bad_name(settings, &graph.naming, "switch or host; see fabric-snmpd links --all");
        graph_free(&graph);
    }
    view_free(&view);
    return status;
}
