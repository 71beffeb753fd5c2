#include "links_overview.h"

#include "links_job.h"

#include "fabric-snmpd/util/text.h"

enum { MOST_NAMED_SWITCHES = 3 };

PRINTF_LIKE(3) static void note(struct overview *overview, enum health health, const char *format, ...)
{
    char text[sizeof overview->reason];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    overview->health = MAX(overview->health, health);
    TEXT_APPEND(overview->reason, "%s%s", *overview->reason ? "; " : "", text);
}

static void note_subnets(struct overview *overview, struct view *view)
{
    view_leave_switch(view);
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

static void note_switches(struct overview *overview, const struct graph *graph, bool are_dead,
                          enum health health)
{
    char names[MESSAGE_SIZE] = "";
    size_t count = 0;
    FOR_EACH_SWITCH (sw, graph)
        if (sw->is_wanted &&
            (are_dead ? sw->reach == REACH_DEAD && (sw->is_named || !sw->is_on_path)
                      : graph_switch_is_ailing(sw)) &&
            count++ < MOST_NAMED_SWITCHES)
            TEXT_APPEND(names, "%s%s", *names ? ", " : "", sw->name);
    if (count)
        note(overview, health, "%zu %s switch%s (%s%s)", count, are_dead ? "dead" : "degraded",
             count == 1 ? "" : "es", names, count > MOST_NAMED_SWITCHES ? ", ..." : "");
}

/* What a job's own troubles tell of is not counted against it again. */
static bool is_only_the_jobs(const struct graph_end *end)
{
    const struct graph_end *peer = graph_peer(end);
    if (end->is_absent_uplink)
        return !end->is_named;
    return end->is_named_host ? !end->sw->is_named : end->is_on_path && !end->is_named && !peer->is_named;
}

static void note_counts(struct overview *overview, const struct graph *graph, const struct job_troubles *job)
{
    static const enum health order[] = {HEALTH_DOWN, HEALTH_DEGRADED, HEALTH_UNKNOWN, HEALTH_OK,
                                        HEALTH_UNUSED};
    enum health worst = HEALTH_OK;
    size_t all = 0, to_dead = 0, counts[HEALTH_MISSING + 1] = {0};
    for (const struct graph_end *end = graph->ends; end < graph->ends + graph->end_count; end++) {
        if (!end->is_wanted || !graph_is_link(end))
            continue;
        all++;
        ++*(graph_leads_to_dead_switch(end) ? &to_dead : &counts[end->health]);
        if (end->health > HEALTH_UNUSED && !graph_leads_to_dead_switch(end) &&
            (!job || end->health == HEALTH_UNKNOWN || !is_only_the_jobs(end)))
            worst = MAX(worst, end->health);
    }
    if (job && job->health > HEALTH_OK && worst == HEALTH_OK)
        return;
    char text[MESSAGE_SIZE] = "";
    if (to_dead)
        TEXT_FORMAT(text, ": %zu to a dead switch", to_dead);
    for (const enum health *health = order; health < order + COUNT_OF(order); health++) {
        if (counts[*health])
            TEXT_APPEND(text, "%s %zu %s", *text ? "," : ":", counts[*health], health_name(*health));
    }
    note(overview, worst, "%zu link%s%s", all, all == 1 ? "" : "s", text);
}

struct overview links_sum_up(struct graph *graph, bool is_filtered, bool is_a_job)
{
    struct overview overview = {.health = HEALTH_OK};
    note_subnets(&overview, graph->view);
    /* Trouble elsewhere is none of a named host's, and its own links are unknown if they cannot be read. */
    if (is_filtered)
        overview.health = HEALTH_OK;
    struct job_troubles job = is_a_job ? links_judge_job(graph) : (struct job_troubles){0};
    if (*job.text)
        note(&overview, job.health, "%s", job.text);
    if (graph->naming.missing.count)
        note(&overview, HEALTH_UNKNOWN, "no switch or host is named %s",
             links_fold_briefly(&graph->naming.missing).text);
    note_switches(&overview, graph, true, HEALTH_DOWN);
    /* A switch that is hot or has lost a fan still carries a named host's traffic. */
    note_switches(&overview, graph, false, is_filtered ? HEALTH_OK : HEALTH_DEGRADED);
    note_counts(&overview, graph, is_a_job ? &job : NULL);
    return overview;
}
