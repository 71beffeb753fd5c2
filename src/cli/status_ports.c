#include "status_ports.h"

#include "port_story.h"
#include "status_json.h"

#include "fabric-snmpd/util/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

struct found_port {
    uint64_t switch_guid; /* 0 for the node */
    size_t position;
    char owner[NODE_TEXT_SIZE], name[PORT_NAME_SIZE];
};

struct search {
    struct view *view;
    struct port_rules globs;
    bool *has_match; /* for each glob */
    struct found_port *ports;
    size_t count, capacity;
};

/* A port of the node may be named by its netdev too. A switch's must be named with its number. */
static bool matches(struct port_rule *rule, const struct found_port *found, struct row_ref port)
{
    char address[PCI_ADDRESS_SIZE], netdev[PORT_NAME_SIZE];
    if (found->switch_guid)
        return strchr(rule->glob, '/') && switch_rules_match(&(struct port_rules){rule, 1}, found->owner,
                                                             context_name_of(found->switch_guid).text,
                                                             rows_at(port.rows, port.position)->index[0]);
    TEXT_AT(address, port, FAB_PORT_PCI_ADDRESS);
    TEXT_AT(netdev, port, FAB_PORT_NETDEV);
    return port_rule_matches(rule, found->name, address) || port_rule_matches(rule, netdev, "");
}

static void search_ports(struct search *search, uint64_t switch_guid, const char *owner)
{
    struct row_ref port = {view_rows(search->view, &fab_port_table), 0, search->view->now_ms};
    for (; port.position < port.rows->summary.count; port.position++) {
        struct found_port found = {switch_guid, .position = port.position};
        TEXT_COPY(found.owner, owner);
        TEXT_AT(found.name, port, FAB_PORT_NAME);
        bool is_wanted = false;
        for (size_t i = 0; i < search->globs.count; i++)
            if (matches(&search->globs.items[i], &found, port))
                is_wanted = search->has_match[i] = true;
        if (!is_wanted)
            continue;
        search->ports = array_grow(search->ports, search->count, &search->capacity, sizeof found);
        search->ports[search->count++] = found;
    }
}

/* A glob that the node's own ports match is not tried on the switches. */
static const char *search_all(struct search *search)
{
    struct utsname node;
    uname(&node);
    search_ports(search, 0, node.nodename);
    size_t left = 0;
    for (size_t i = 0; i < search->globs.count; i++)
        if (!search->has_match[i])
            search->globs.items[left++] = search->globs.items[i];
    search->globs.count = left;
    memset(search->has_match, 0, left * sizeof *search->has_match);

    const struct bundle *switches = view_switches(search->view);
    for (size_t i = 0; i < switches->count && left; i++) {
        char name[NODE_TEXT_SIZE];
        if (!view_enter_switch(search->view, switches->entries[i].key))
            continue;
        rows_text(view_rows(search->view, &system_scalars), 0, SYSTEM_NAME, search->view->now_ms, name,
                  sizeof name);
        search_ports(search, switches->entries[i].key, name);
    }
    for (size_t i = 0; i < left; i++)
        if (!search->has_match[i])
            return search->globs.items[i].glob;
    return NULL;
}

static int compare_ports(const void *left, const void *right)
{
    const struct found_port *a = left, *b = right;
    return strverscmp(a->owner, b->owner) ?: strverscmp(a->name, b->name);
}

static enum health print_ports(struct search *search, const struct settings *settings)
{
    struct view *view = search->view;
    enum health worst = HEALTH_OK;
    for (size_t i = 0; i < search->count; i++) {
        const struct found_port *found = &search->ports[i];
        view_leave_switch(view);
        if (found->switch_guid)
            view_enter_switch(view, found->switch_guid);
        struct row_ref port = {view_rows(view, &fab_port_table), found->position, view->now_ms};
        worst =
            MAX(worst, rows_number(port.rows, port.position, FAB_PORT_HEALTH, port.now_ms, HEALTH_UNKNOWN));
        if (settings->as_json) {
            status_json_print_port(view, rows_at(port.rows, port.position)->index[0]);
            continue;
        }
        if (i)
            putchar('\n');
        port_story_print(view, port, found->owner);
    }
    return worst;
}

int status_ports_run(struct view *view, const struct settings *settings, char *const *words, size_t count)
{
    struct search search = {view,
                            {array_new(count, sizeof(struct port_rule)), count},
                            .has_match = array_new(count, sizeof(bool))};
    for (size_t i = 0; i < count; i++) {
        text_trim(words[i]);
        search.globs.items[i].glob = words[i];
    }
    const char *unmatched = search_all(&search);
    if (search.count)
        qsort(search.ports, search.count, sizeof *search.ports, compare_ports);
    int status =
        unmatched
            ? report_unknown(settings, "no port is named %.200s; fabric-snmpd status lists them", unmatched)
            : report_exit_status(print_ports(&search, settings));
    free(search.globs.items);
    free(search.has_match);
    free(search.ports);
    return status;
}
