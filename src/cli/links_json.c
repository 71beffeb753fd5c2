#include "links_json.h"

#include "links_roots.h"
#include "status_json.h"

#include <inttypes.h>
#include <stdio.h>

static void print_text(const char *key, const char *text)
{
    if (!*text)
        return;
    printf(", \"%s\": ", key);
    status_json_print_text(text);
}

static void print_number(const char *key, uint64_t number)
{
    if (number != ABSENT)
        printf(", \"%s\": %" PRIu64, key, number);
}

static void print_share(const char *key, uint64_t share)
{
    if (share != ABSENT)
        printf(", \"%s\": %g", key, (double)share / 100);
}

static void print_switch(const struct graph_switch *sw)
{
    printf("{\"guid\": \"0x%016" PRIx64 "\"", sw->guid);
    print_text("switch", sw->name);
}

static void print_cell(const char *key, struct row_ref row, size_t column)
{
    struct value value;
    if (rows_read(row.rows, row.position, column, row.now_ms, &value))
        print_text(key,
                   value.column->labels ? label_name(value.column->labels, value.number) ?: "" : value.text);
}

static void print_link(const struct graph *graph, const struct graph_end *end)
{
    struct link_load load = links_read_load(graph, end);
    struct row_ref row = graph_row(graph, end);
    print_switch(end->sw);
    print_number("port", end->port);
    print_text("label", panel_port_name(end->sw->panel, end->port).text);
    if (end->far_kind) {
        printf(", \"farGuid\": \"0x%016" PRIx64 "\"", end->far_guid);
        print_cell("farEnd", row, FAB_PORT_FAR_END);
        print_number("farPort", end->far_port);
        print_text("farLabel",
                   end->far_switch ? panel_port_name(end->far_switch->panel, end->far_port).text : "");
        print_cell("farKind", row, FAB_PORT_FAR_KIND);
    }
    print_text("health", health_name(end->health));
    print_cell("cause", row, FAB_PORT_CAUSE);
    print_cell("reason", row, FAB_PORT_HEALTH_REASON);
    print_number("since", number_at(row, FAB_PORT_SINCE));
    print_number("rateMbps", load.rate_mbps);
    print_number("inKbps", load.in_kbps);
    print_number("outKbps", load.out_kbps);
    print_number("waitPerSecond", load.wait);
    print_number("farWaitPerSecond", load.far_wait);
    print_share("waitPercent", load.share);
    print_share("farWaitPercent", load.far_share);
}

static void print_switches(const struct graph *graph, bool are_dead)
{
    size_t printed = 0;
    FOR_EACH_SWITCH (sw, graph) {
        if (!sw->is_wanted || !(are_dead ? sw->reach == REACH_DEAD : graph_switch_is_ailing(sw)))
            continue;
        fputs(printed++ ? ",\n    " : "\n    ", stdout);
        print_switch(sw);
        if (!are_dead) {
            print_text("cause", cause_name(sw->cause));
            print_text("reason", sw->reason);
        }
        putchar('}');
    }
}

static void print_notices(const struct graph *graph)
{
    for (size_t i = 0; i < graph->notice_count; i++) {
        const struct graph_notice *notice = &graph->notices[i];
        fputs(i ? ",\n    " : "\n    ", stdout);
        printf("{\"kind\": \"%s\"", cause_name(number_at(notice->row, NOTICE_KIND)) ?: "");
        if (notice->sw)
            printf(", \"guid\": \"0x%016" PRIx64 "\"", notice->sw->guid);
        print_text("switch", notice->sw ? notice->sw->name : "");
        print_number("port", notice->end ? notice->end->port : ABSENT);
        print_cell("text", notice->row, NOTICE_TEXT);
        putchar('}');
    }
}

void links_print_json(const struct graph *graph, struct link_list list, enum health health,
                      const char *reason, bool has_roots)
{
    printf("{\"fabHealth\": \"%s\"", health_name(health));
    print_text("fabHealthReason", reason);
    fputs(",\n  \"deadSwitches\": [", stdout);
    print_switches(graph, true);
    fputs("],\n  \"degradedSwitches\": [", stdout);
    print_switches(graph, false);
    fputs("],\n  \"notices\": [", stdout);
    print_notices(graph);
    fputs("],\n  \"links\": [", stdout);
    for (size_t i = 0; i < list.count; i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        print_link(graph, list.items[i].end);
        putchar('}');
    }
    putchar(']');
    if (has_roots)
        links_print_roots_json(graph);
    puts("\n}");
}
