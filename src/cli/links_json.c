#include "links_json.h"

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

static void print_switch(const struct graph_switch *sw)
{
    printf("{\"guid\": \"0x%016" PRIx64 "\"", sw->guid);
    print_text("switch", sw->name);
}

static void print_link(const struct graph_link *link)
{
    print_switch(link->sw);
    print_number("port", link->port);
    if (link->far_kind) {
        printf(", \"farGuid\": \"0x%016" PRIx64 "\"", link->far_guid);
        print_text("farEnd", link->far_name);
        print_number("farPort", link->far_port);
        print_text("farKind",
                   label_name(fab_port_table.columns[FAB_PORT_FAR_KIND].labels, link->far_kind) ?: "");
    }
    print_text("health", health_name(link->health));
    print_text("cause", cause_name(link->cause));
    print_text("reason", link->reason);
    print_number("rateMbps", link->rate_mbps);
    print_number("inKbps", link->in_kbps);
    print_number("outKbps", link->out_kbps);
    print_number("waitPerSecond", link->wait);
    print_number("farWaitPerSecond", link->far_wait);
}

static void print_switches(const struct graph *graph, bool are_dead)
{
    size_t printed = 0;
    for (const struct graph_switch *sw = graph->switches; sw < graph->switches + graph->switch_count; sw++) {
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
        print_switch(notice->sw);
        print_number("port", notice->port);
        print_text("kind", cause_name(notice->kind));
        print_text("text", notice->text);
        putchar('}');
    }
}

void links_print_json(const struct graph *graph, enum health health, const char *reason)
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
    for (size_t i = 0, printed = 0; i < graph->count; i++) {
        if (!graph->links[i].is_listed)
            continue;
        fputs(printed++ ? ",\n    " : "\n    ", stdout);
        print_link(&graph->links[i]);
        putchar('}');
    }
    puts("]\n}");
}
