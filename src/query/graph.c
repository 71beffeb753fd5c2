#include "fabric-snmpd/query/graph.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *left, const void *right)
{
    const struct graph_switch *a = left, *b = right;
    return strverscmp(a->name, b->name) ?: compare_numbers(a->guid, b->guid);
}

static int compare_guids(const void *left, const void *right)
{
    return compare_numbers((*(struct graph_switch *const *)left)->guid,
                           (*(struct graph_switch *const *)right)->guid);
}

struct graph graph_read_switches(struct view *view)
{
    view_leave_switch(view);
    struct row_ref row = {view_rows(view, &switch_table), 0, view->now_ms};
    struct graph graph = {view, array_new(row.rows->summary.count, sizeof *graph.switches),
                          .by_guid = array_new(row.rows->summary.count, sizeof(struct graph_switch *))};
    for (; row.position < row.rows->summary.count; row.position++) {
        struct graph_switch *sw = graph.by_guid[graph.switch_count] = &graph.switches[graph.switch_count];
        TEXT_AT(sw->name, row, SWITCH_NAME);
        TEXT_AT(sw->description, row, SWITCH_DESCRIPTION);
        TEXT_AT(sw->reason, row, SWITCH_REASON);
        sw->health = rows_number(row.rows, row.position, SWITCH_HEALTH, row.now_ms, HEALTH_UNKNOWN);
        sw->reach = rows_number(row.rows, row.position, SWITCH_REACH, row.now_ms, REACH_UNKNOWN);
        sw->cause = rows_number(row.rows, row.position, SWITCH_CAUSE, row.now_ms, CAUSE_NO_FRESH_DATA);
        sw->panel = (enum panel)stored_at(row, SWITCH_PANEL);
        sw->level = (unsigned)stored_at(row, SWITCH_LEVEL);
        sw->tells_wait = stored_at(row, SWITCH_TELLS_WAIT);
        sw->position = row.position;
        sw->is_wanted = true;
        graph.switch_count += rows_stored(row.rows, row.position, SWITCH_GUID, &sw->guid);
    }
    qsort(graph.switches, graph.switch_count, sizeof *graph.switches, compare_names);
    qsort(graph.by_guid, graph.switch_count, sizeof(struct graph_switch *), compare_guids);
    return graph;
}

static int compare_guid_to_switch(const void *guid, const void *item)
{
    return compare_numbers(*(const uint64_t *)guid, (*(struct graph_switch *const *)item)->guid);
}

struct graph_switch *graph_find(const struct graph *graph, uint64_t guid)
{
    struct graph_switch **found = bsearch(&guid, graph->by_guid, graph->switch_count,
                                          sizeof(struct graph_switch *), compare_guid_to_switch);
    return found ? *found : NULL;
}

static struct row_ref first_port_of(const struct graph *graph, const struct graph_switch *sw)
{
    static struct rows none = {.table = &fab_port_table};
    view_enter_switch(graph->view, sw->guid);
    return (struct row_ref){graph->view->context ? view_rows(graph->view, &fab_port_table) : &none, 0,
                            graph->view->now_ms};
}

struct row_ref graph_row(const struct graph *graph, const struct graph_end *end)
{
    struct row_ref row = first_port_of(graph, end->sw);
    row.position = end->port - 1U;
    return row;
}

static char *copy_at(struct row_ref row, size_t column)
{
    char text[NODE_TEXT_SIZE];
    rows_stored_text(row.rows, row.position, column, text, sizeof text);
    return *text ? allocated(strdup(text)) : NULL;
}

static struct graph_end read_end(const struct graph *graph, struct graph_switch *sw, struct row_ref row)
{
    uint64_t state = stored_at(row, FAB_PORT_STATE);
    struct graph_end end = {
        .sw = sw,
        .far_guid = stored_at(row, FAB_PORT_FAR_NODE),
        .port = (uint8_t)(row.position + 1),
        .far_port = (uint8_t)stored_at(row, FAB_PORT_FAR_PORT),
        .role = (uint8_t)stored_at(row, FAB_PORT_LINK_END),
        .far_kind = (uint8_t)stored_at(row, FAB_PORT_FAR_KIND),
        .health = (uint8_t)MIN(
            rows_number(row.rows, row.position, FAB_PORT_HEALTH, row.now_ms, HEALTH_UNKNOWN), HEALTH_MISSING),
        .is_active = state == LINK_ACTIVE && sw->reach != REACH_DEAD,
        .is_waiting = state > LINK_DOWN && state < LINK_ACTIVE,
    };
    end.far_switch = end.far_kind == NODE_SWITCH ? graph_find(graph, end.far_guid) : NULL;
    end.far_name = end.far_kind && !end.far_switch ? copy_at(row, FAB_PORT_FAR_END) : NULL;
    return end;
}

bool graph_read_links(struct graph *graph, char *const *words, size_t count)
{
    FOR_EACH_SWITCH (sw, graph)
        graph->end_count += sw->port_count = MIN(first_port_of(graph, sw).rows->summary.count, UINT8_MAX);
    struct graph_end *next = graph->ends = array_new(graph->end_count, sizeof *graph->ends);
    FOR_EACH_SWITCH (sw, graph) {
        sw->ends = next;
        for (struct row_ref row = first_port_of(graph, sw); row.position < sw->port_count; row.position++)
            *next++ = read_end(graph, sw, row);
    }
    return graph_select(graph, words, count);
}

struct graph_end *graph_peer(const struct graph_end *end)
{
    const struct graph_switch *far = end->far_switch;
    struct graph_end *peer =
        far && end->far_port && end->far_port <= far->port_count ? &far->ends[end->far_port - 1] : NULL;
    return peer && peer != end && peer->far_switch == end->sw && peer->far_port == end->port ? peer : NULL;
}

/* The switches come first, and then the far end of each port that has a `far_name`. */
static struct directory_entry *list_entries(const struct graph *graph, size_t *count)
{
    size_t most = graph->switch_count;
    for (size_t i = 0; i < graph->end_count; i++)
        most += graph->ends[i].far_name != NULL;
    struct directory_entry *entries = array_new(most, sizeof *entries);
    FOR_EACH_SWITCH (sw, graph)
        entries[(*count)++] = (struct directory_entry){
            sw->name,
            sw->description,
            sw->guid,
            .lid = (uint16_t)(number_at(graph_switch_row(graph, sw), SWITCH_LID) % ABSENT),
            .port = (uint8_t)sw->port_count,
            .is_switch = true,
            .panel = sw->panel};
    for (const struct graph_end *end = graph->ends; end < graph->ends + graph->end_count; end++) {
        if (!end->far_name)
            continue;
        struct row_ref row = graph_row(graph, end);
        entries[(*count)++] = (struct directory_entry){end->far_name,
                                                       copy_at(row, FAB_PORT_FAR_DESCRIPTION) ?: "",
                                                       end->far_guid,
                                                       stored_at(row, FAB_PORT_FAR_PORT_GUID),
                                                       (uint16_t)stored_at(row, FAB_PORT_FAR_LID),
                                                       .port = end->far_port};
    }
    return entries;
}

static struct naming mark_entries(struct graph *graph, char *const *words, size_t word_count)
{
    if (!graph->directory) {
        graph->entries = list_entries(graph, &graph->entry_count);
        graph->directory = directory_open(graph->entries, graph->entry_count);
    }
    for (size_t i = 0; i < graph->entry_count; i++) {
        graph->entries[i].is_named = false;
        memset(graph->entries[i].ports, 0, sizeof graph->entries[i].ports);
    }
    return directory_mark(graph->directory, words, word_count);
}

bool graph_select(struct graph *graph, char *const *words, size_t word_count)
{
    size_t next_host = graph->switch_count;
    name_set_free(&graph->naming.missing);
    graph->naming = word_count ? mark_entries(graph, words, word_count) : (struct naming){0};
    const struct directory_entry *entries = word_count ? graph->entries : NULL;
    FOR_EACH_SWITCH (sw, graph) {
        const struct directory_entry *entry = entries ? &entries[sw - graph->switches] : NULL;
        sw->is_named = entry && entry->is_named;
        FOR_EACH_END (end, sw) {
            bool is_far_named = entry && end->far_name && entries[next_host++].is_named;
            end->is_named_host = is_far_named && graph_leads_to_host(end);
            end->is_named_port = entry && directory_has_port(entry, end->port);
            end->is_named = is_far_named || end->is_named_port;
        }
    }
    FOR_EACH_SWITCH (sw, graph) {
        sw->is_wanted = !word_count || sw->is_named;
        FOR_EACH_END (end, sw) {
            end->is_wanted = !word_count || end->is_named || (graph_peer(end) && graph_peer(end)->is_named);
            sw->is_wanted |= end->is_wanted;
        }
    }
    view_leave_switch(graph->view);
    return !graph->naming.word;
}

static int compare_notices(const void *left, const void *right)
{
    const struct graph_notice *a = left, *b = right;
    return compare_numbers((uintptr_t)a->sw, (uintptr_t)b->sw)
               ?: compare_numbers((uintptr_t)a->end, (uintptr_t)b->end)
                  ?: compare_numbers(a->row.position, b->row.position);
}

void graph_read_notices(struct graph *graph)
{
    struct row_ref row = {snapshot_rows(view_snapshot(graph->view, COLLECTOR_SUBNET), &notice_table), 0,
                          graph->view->now_ms};
    graph->notices = array_new(row.rows->summary.count, sizeof *graph->notices);
    for (; row.position < row.rows->summary.count; row.position++) {
        const struct graph_switch *sw = graph_find(graph, stored_at(row, NOTICE_SWITCH_GUID));
        uint64_t port = stored_at(row, NOTICE_PORT_NUMBER);
        bool is_wanted = !sw    ? !stored_at(row, NOTICE_SWITCH_GUID) && !port
                         : port ? port <= sw->port_count && sw->ends[port - 1].is_wanted
                                : sw->is_wanted;
        if (is_wanted && number_at(row, NOTICE_KIND) != ABSENT)
            graph->notices[graph->notice_count++] =
                (struct graph_notice){sw, port ? &sw->ends[port - 1] : NULL, row};
    }
    qsort(graph->notices, graph->notice_count, sizeof *graph->notices, compare_notices);
}

void graph_free(struct graph *graph)
{
    for (size_t i = graph->switch_count; i < graph->entry_count; i++)
        if (*graph->entries[i].description)
            free((char *)graph->entries[i].description);
    free(graph->entries);
    if (graph->directory)
        directory_close(graph->directory);
    for (size_t i = 0; i < graph->end_count; i++)
        free(graph->ends[i].far_name);
    name_set_free(&graph->naming.missing);
    view_leave_switch(graph->view);
    free(graph->notices);
    free(graph->ends);
    free(graph->by_guid);
    free(graph->switches);
}

static struct end_name name_port(const char *node, enum panel panel, unsigned port)
{
    struct end_name name;
    TEXT_FORMAT(name.text, "%s %s", node, panel_port_name(panel, port).text);
    return name;
}

struct end_name graph_end_name(const struct graph_end *end)
{
    return name_port(end->sw->name, end->sw->panel, end->port);
}

struct end_name graph_far_name(const struct graph_end *end)
{
    struct end_name name;
    if (end->far_switch)
        return name_port(end->far_switch->name, end->far_switch->panel, end->far_port);
    if (end->far_name && (end->far_kind != NODE_HOST || end->far_port > 1))
        return name_port(end->far_name, PANEL_UNKNOWN, end->far_port);
    TEXT_COPY(name.text, end->far_name ?: "-");
    return name;
}

size_t graph_host_name_length(const struct graph_end *end)
{
    uint64_t guid;
    bool has_name =
        graph_leads_to_host(end) && !(text_to_guid(end->far_name, &guid) && guid == end->far_guid);
    return has_name ? strcspn(end->far_name, " ") : 0;
}
