#include "completion.h"

#include "report.h"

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

static void offer_switches(struct names *names, struct view *view)
{
    struct row_ref row = {view_rows(view, &switch_table), 0, view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        char name[NODE_TEXT_SIZE], port[NODE_TEXT_SIZE + 16];
        TEXT_AT(name, row, SWITCH_NAME);
        offer(names, name);
        uint64_t ports = rows_number(row.rows, row.position, SWITCH_PORTS, row.now_ms, 0);
        for (uint64_t number = 1; number <= ports && strlen(names->prefix) > strlen(name); number++) {
            TEXT_FORMAT(port, "%s/%" PRIu64, name, number);
            offer(names, port);
        }
    }
}

/* A host is named without its device. */
static void offer_hosts(struct names *names, struct view *view)
{
    const struct bundle *switches = view_switches(view);
    for (size_t i = 0; i < switches->count; i++) {
        view_enter_switch(view, switches->entries[i].key);
        if (!view->context)
            continue;
        struct row_ref port = {view_rows(view, &fab_port_table), 0, view->now_ms};
        for (; port.position < port.rows->summary.count; port.position++) {
            char name[NODE_TEXT_SIZE];
            TEXT_AT(name, port, FAB_PORT_FAR_END);
            name[strcspn(name, " ")] = '\0';
            if (number_at(port, FAB_PORT_FAR_KIND) == NODE_HOST)
                offer(names, name);
        }
    }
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
        offer_switches(&names, &view);
    if (kinds & NAMES_OF_HOSTS)
        offer_hosts(&names, &view);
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
