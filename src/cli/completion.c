#include "completion.h"

#include "report.h"

#include "fabric-snmpd/query/graph.h"
#include "fabric-snmpd/util/array.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct names {
    const char *prefix;
    char **items;
    size_t count, capacity;
};

/* A name that starts with a hyphen would be taken for a flag. */
static void offer(struct names *names, const char *name)
{
    if (!*name || *name == '-' || strncasecmp(name, names->prefix, strlen(names->prefix)) != 0)
        return;
    names->items = array_grow(names->items, names->count, &names->capacity, sizeof *names->items);
    names->items[names->count++] = allocated(strdup(name));
}

static void offer_ports(struct names *names, struct view *view)
{
    struct row_ref port = {view_rows(view, &fab_port_table), 0, view->now_ms};
    for (; port.position < port.rows->summary.count; port.position++) {
        char name[PORT_NAME_SIZE];
        TEXT_AT(name, port, FAB_PORT_NAME);
        offer(names, name);
    }
}

/* A host is named without its device. */
static void offer_subnets(struct names *names, struct view *view, unsigned kinds)
{
    struct graph graph = graph_read_switches(view);
    if (kinds & NAMES_OF_HOSTS)
        graph_read_links(&graph, NULL, 0);
    char name[NODE_TEXT_SIZE + 16];
    FOR_EACH_SWITCH (sw, &graph) {
        offer(names, sw->name);
        uint64_t ports = stored_at(graph_switch_row(&graph, sw), SWITCH_PORTS);
        for (uint64_t number = 1; number <= ports && strlen(names->prefix) > strlen(sw->name); number++) {
            TEXT_FORMAT(name, "%s/%" PRIu64, sw->name, number);
            offer(names, name);
        }
    }
    for (const struct graph_end *end = graph.ends; end < graph.ends + graph.end_count; end++) {
        TEXT_FORMAT(name, "%.*s", (int)graph_host_name_length(end), end->far_name ?: "");
        offer(names, name);
    }
    graph_free(&graph);
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

int completion_print_names(const struct settings *settings, unsigned kinds, const char *prefix)
{
    static struct view view;
    struct names names = {.prefix = prefix};
    if (!report_open(&view, settings))
        return report_exit_status(HEALTH_UNKNOWN);
    if (kinds & NAMES_OF_PORTS)
        offer_ports(&names, &view);
    if (kinds & NAMES_OF_SWITCHES)
        offer_subnets(&names, &view, kinds);
    view_free(&view);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        if (i + 1 == names.count || strcmp(names.items[i], names.items[i + 1]) != 0)
            puts(names.items[i]);
        free(names.items[i]);
    }
    free(names.items);
    return 0;
}
