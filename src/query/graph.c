#include "fabric-snmpd/query/graph.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static int compare_switches(const void *left, const void *right)
{
    const struct graph_switch *a = left, *b = right;
    return strverscmp(a->name, b->name) ?: compare_numbers(a->guid, b->guid);
}

struct graph graph_read_switches(struct view *view)
{
    struct row_ref row = {view_rows(view, &switch_table), 0, view->now_ms};
    struct graph graph = {.switches = array_new(row.rows->summary.count, sizeof *graph.switches)};
    for (; row.position < row.rows->summary.count; row.position++) {
        struct graph_switch *sw = &graph.switches[graph.switch_count];
        TEXT_AT(sw->name, row, SWITCH_NAME);
        TEXT_AT(sw->reason, row, SWITCH_REASON);
        sw->health = rows_number(row.rows, row.position, SWITCH_HEALTH, row.now_ms, HEALTH_UNKNOWN);
        sw->reach = rows_number(row.rows, row.position, SWITCH_REACH, row.now_ms, REACH_UNKNOWN);
        sw->cause = rows_number(row.rows, row.position, SWITCH_CAUSE, row.now_ms, CAUSE_NO_FRESH_DATA);
        sw->position = row.position;
        graph.switch_count += rows_stored(row.rows, row.position, SWITCH_GUID, &sw->guid);
    }
    qsort(graph.switches, graph.switch_count, sizeof *graph.switches, compare_switches);
    return graph;
}

static char *copy_at(struct row_ref row, size_t column)
{
    char text[REASON_SIZE];
    TEXT_AT(text, row, column);
    return allocated(strdup(text));
}

static char *copy_near_reason(const struct view *view, struct row_ref port)
{
    struct reason_parts reason = view_port_reason(view, port.rows, port.position);
    TEXT_APPEND(reason.statement, "%s", reason.remarks);
    if (*reason.forget_name)
        TEXT_APPEND(reason.statement, "; if that is meant, run fabric-snmpd forget %s", reason.forget_name);
    return allocated(strdup(reason.statement));
}

static void add_ends(struct graph *graph, struct view *view, const struct graph_switch *sw)
{
    struct row_ref port = {view_rows(view, &fab_port_table), 0, view->now_ms};
    struct row_ref interface = {view_rows(view, &if_x_table), 0, view->now_ms};
    for (; port.position < port.rows->summary.count; port.position++) {
        const uint32_t *number = rows_at(port.rows, port.position)->index;
        uint64_t end, far_guid = 0;
        if (!rows_stored(port.rows, port.position, FAB_PORT_LINK_END, &end) ||
            !rows_find(interface.rows, number, 1, &interface.position))
            continue;
        rows_stored(port.rows, port.position, FAB_PORT_FAR_NODE, &far_guid);
        graph->links = array_grow(graph->links, graph->count, &graph->capacity, sizeof *graph->links);
        graph->links[graph->count++] = (struct graph_link){
            .sw = sw,
            .port = *number,
            .far_port = (unsigned)rows_number(port.rows, port.position, FAB_PORT_FAR_PORT, port.now_ms, 0),
            .end = end,
            .far_kind = rows_number(port.rows, port.position, FAB_PORT_FAR_KIND, port.now_ms, NODE_NONE),
            .far_guid = far_guid,
            .far_name = copy_at(port, FAB_PORT_FAR_END),
            .far_label = copy_at(interface, IF_ALIAS),
            .health = rows_number(port.rows, port.position, FAB_PORT_HEALTH, port.now_ms, HEALTH_UNKNOWN),
            .cause = rows_number(port.rows, port.position, FAB_PORT_CAUSE, port.now_ms, CAUSE_NO_FRESH_DATA),
            .reason = copy_at(port, FAB_PORT_HEALTH_REASON),
            .near_reason = copy_near_reason(view, port),
            .rate_mbps = number_at(port, FAB_PORT_ACTIVE_RATE) ?: ABSENT,
            .in_kbps = number_at(port, FAB_PORT_IN_THROUGHPUT),
            .out_kbps = number_at(port, FAB_PORT_OUT_THROUGHPUT),
            .wait = number_at(port, FAB_PORT_WAIT_RATE),
            .far_wait = ABSENT,
            .is_listed = sw->reach != REACH_DEAD && end != END_OTHER,
        };
    }
}

static int compare_ends(const void *left, const void *right)
{
    const struct graph_link *a = left, *b = right;
    return compare_numbers(a->sw->guid, b->sw->guid) ?: compare_numbers(a->port, b->port);
}

/* Gives each reporting end what it shows of the other. */
static void look_up_other_ends(struct graph *graph)
{
    if (graph->count)
        qsort(graph->links, graph->count, sizeof *graph->links, compare_ends);
    for (struct graph_link *link = graph->links; link < graph->links + graph->count; link++) {
        const struct graph_link key = {&(struct graph_switch){.guid = link->far_guid},
                                       .port = link->far_port};
        const struct graph_link *far =
            link->end == END_REPORTING ? bsearch(&key, graph->links, graph->count, sizeof key, compare_ends)
                                       : NULL;
        link->far_switch = far ? far->sw : NULL;
        link->far_wait = far ? far->wait : ABSENT;
    }
}

/* A host may be named without its device. */
static bool names_node(const char *word, const char *name, uint64_t guid)
{
    char host[NODE_TEXT_SIZE];
    uint64_t named;
    TEXT_FORMAT(host, "%.*s", (int)strcspn(name, " "), name);
    return (guid && context_name_read_guid(word, &named) && named == guid) ||
           (*name && (!strcasecmp(word, name) || !fnmatch(word, name, FNM_CASEFOLD) ||
                      !fnmatch(word, host, FNM_CASEFOLD)));
}

static bool names_link(const char *word, const struct graph_link *link)
{
    return names_node(word, link->sw->name, link->sw->guid) ||
           names_node(word, link->far_name, link->far_guid);
}

static bool mark_switches(struct graph *graph, const char *word)
{
    bool has_match = false;
    for (struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++)
        if (names_node(word, sw->name, sw->guid))
            has_match = sw->is_wanted = true;
    for (const struct graph_link *link = graph->links; link < graph->links + graph->count; link++)
        if (names_link(word, link))
            has_match = graph->switches[link->sw - graph->switches].is_wanted = true;
    return has_match;
}

static void free_link(struct graph_link *link)
{
    free(link->far_name);
    free(link->far_label);
    free(link->reason);
    free(link->near_reason);
}

static int compare_notices(const void *left, const void *right)
{
    const struct graph_notice *a = left, *b = right;
    return a->sw != b->sw ? (a->sw < b->sw ? -1 : 1) : compare_numbers(a->port, b->port) ?: strcmp(a->text, b->text);
}

static bool is_named(const struct graph_link *link, char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (names_link(words[i], link))
            return true;
    return !count;
}

/* The links must be in the order of compare_ends. */
static void add_notices(struct graph *graph, struct view *view, char *const *words, size_t count)
{
    struct row_ref row = {snapshot_rows(view_snapshot(view, COLLECTOR_SUBNET), &notice_table), 0,
                          view->now_ms};
    graph->notices = array_new(row.rows->summary.count, sizeof *graph->notices);
    for (; row.position < row.rows->summary.count && graph->count; row.position++) {
        uint64_t guid = 0, port = 0, kind = number_at(row, NOTICE_KIND);
        rows_stored(row.rows, row.position, NOTICE_SWITCH_GUID, &guid);
        rows_stored(row.rows, row.position, NOTICE_PORT_NUMBER, &port);
        const struct graph_link key = {&(struct graph_switch){.guid = guid}, .port = (unsigned)port};
        const struct graph_link *link = bsearch(&key, graph->links, graph->count, sizeof key, compare_ends);
        if (link && kind != ABSENT && is_named(link, words, count))
            graph->notices[graph->notice_count++] =
                (struct graph_notice){link->sw, link->port, kind, copy_at(row, NOTICE_TEXT)};
    }
    qsort(graph->notices, graph->notice_count, sizeof *graph->notices, compare_notices);
}

const char *graph_read_links(struct graph *graph, struct view *view, char *const *words, size_t count)
{
    for (struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++) {
        sw->is_wanted = !count;
        if (view_enter_switch(view, sw->guid) || (view->context && sw->reach == REACH_DEAD))
            add_ends(graph, view, sw);
    }
    view_leave_switch(view);
    look_up_other_ends(graph);
    for (size_t i = 0; i < count; i++)
        if (!mark_switches(graph, words[i]))
            return words[i];
    add_notices(graph, view, words, count);
    size_t kept = 0;
    for (struct graph_link *link = graph->links; link < graph->links + graph->count; link++) {
        if (link->is_listed && is_named(link, words, count))
            graph->links[kept++] = *link;
        else
            free_link(link);
    }
    graph->count = kept;
    return NULL;
}

void graph_free(struct graph *graph)
{
    for (size_t i = 0; i < graph->count; i++)
        free_link(&graph->links[i]);
    for (size_t i = 0; i < graph->notice_count; i++)
        free(graph->notices[i].text);
    free(graph->notices);
    free(graph->links);
    free(graph->switches);
}

struct end_name graph_end_name(const struct graph_switch *sw, unsigned port)
{
    struct end_name name;
    TEXT_FORMAT(name.text, "%s " SWITCH_PORT_PREFIX "%u", sw->name, port);
    return name;
}
