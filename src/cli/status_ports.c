#include "status_ports.h"

#include "links_text.h"
#include "port_story.h"
#include "status_json.h"

#include "fabric-snmpd/util/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

struct output {
    struct view *view;
    const struct settings *settings;
    size_t count; /* of the things that have been printed */
    enum health worst;
};

static void begin_thing(struct output *output, enum health health)
{
    if (output->count++ && !output->settings->as_json)
        putchar('\n');
    output->worst = MAX(output->worst, health);
}

/* Prints all of it if that is to be JSON. Returns whether its story is to follow. */
static bool begin_port(struct output *output, struct row_ref port)
{
    begin_thing(output, rows_number(port.rows, port.position, FAB_PORT_HEALTH, port.now_ms, HEALTH_UNKNOWN));
    if (output->settings->as_json)
        status_json_print_port(output->view, rows_at(port.rows, port.position)->index[0]);
    return !output->settings->as_json;
}

/* The node's own ports. */

struct own_port {
    char name[PORT_NAME_SIZE];
    size_t position;
    bool is_named;
};

/* The name comes first, so that it is what the pointers point to. */
static int compare_names(const void *left, const void *right)
{
    return strverscmp(left, right);
}

/* A port may be named by its netdev too. Returns whether any is named. */
static bool mark_own_ports(struct row_ref row, struct own_port *ports, const char *word)
{
    const struct port_rule rule = {.glob = word};
    bool has_any = false;
    for (row.position = 0; row.position < row.rows->summary.count; row.position++) {
        struct own_port *port = &ports[row.position];
        char address[PCI_ADDRESS_SIZE], netdev[PORT_NAME_SIZE];
        port->position = row.position;
        TEXT_AT(port->name, row, FAB_PORT_NAME);
        TEXT_AT(address, row, FAB_PORT_PCI_ADDRESS);
        TEXT_AT(netdev, row, FAB_PORT_NETDEV);
        if (port_rule_matches(&rule, port->name, address) || port_rule_matches(&rule, netdev, ""))
            has_any = port->is_named = true;
    }
    return has_any;
}

static void print_own_ports(struct output *output, struct row_ref row, struct own_port *ports)
{
    struct utsname node;
    uname(&node);
    qsort(ports, row.rows->summary.count, sizeof *ports, compare_names);
    for (size_t i = 0; i < row.rows->summary.count; i++) {
        row.position = ports[i].position;
        if (ports[i].is_named && begin_port(output, row))
            port_story_print_own(output->view, row, node.nodename);
    }
}

/* The switches. */

/* Its rows are only what was last read, so no more is said than where its cable led. */
static void print_dead_port(struct output *output, const struct graph_end *end)
{
    char reason[2 * MESSAGE_SIZE];
    begin_thing(output, HEALTH_DOWN);
    TEXT_FORMAT(reason, "its switch does not answer%s%s", end->far_kind ? "; its cable leads to " : "",
                end->far_kind ? graph_far_name(end).text : "");
    if (!output->settings->as_json) {
        printf("%s is down: %s\n", graph_end_name(end).text, reason);
        return;
    }
    printf("{\"fabPortTable\": [{\"index\": \"%u\", \"fabPortName\": \"%s\", \"fabPortHealth\": \"down\", "
           "\"fabPortCause\": \"%s\", \"fabPortHealthReason\": ",
           end->port, panel_interface_name(end->port).text, cause_name(CAUSE_DEAD_SWITCH));
    status_json_print_text(reason);
    puts("}]}");
}

static void print_whole_switch(struct output *output, const struct graph *graph,
                               const struct graph_switch *sw)
{
    begin_thing(output, sw->health);
    printf("%s is %s: %s\n", sw->name, health_name(sw->health), sw->reason);
    links_print_ports(graph, sw);
}

static void print_switches(struct output *output, const struct graph *graph)
{
    FOR_EACH_SWITCH (sw, graph) {
        if (sw->is_named && !output->settings->as_json) {
            print_whole_switch(output, graph, sw);
            continue;
        }
        FOR_EACH_END (end, sw)
            if (end->is_named && sw->reach == REACH_DEAD)
                print_dead_port(output, end);
            else if (end->is_named && begin_port(output, graph_row(graph, end)))
                port_story_print_end(graph, end);
        if (sw->is_named)
            output->worst = MAX(output->worst, sw->health);
    }
}

/* A word that names any of the node's own ports is not tried on the switches. */
int status_ports_run(struct view *view, const struct settings *settings, char *const *words, size_t count)
{
    struct row_ref own = {view_rows(view, &fab_port_table), 0, view->now_ms};
    struct own_port *ports = array_new(own.rows->summary.count, sizeof *ports);
    char **left = array_new(count, sizeof *left);
    size_t left_count = 0;
    for (size_t i = 0; i < count; i++) {
        text_trim(words[i]);
        if (name_list_check(words[i]) || !mark_own_ports(own, ports, words[i]))
            left[left_count++] = words[i];
    }
    struct graph graph = graph_read_switches(view);
    struct output output = {view, settings, .worst = HEALTH_OK};
    int status;
    if (left_count && (!graph_read_links(&graph, left, left_count) || graph.naming.missing.count)) {
        graph.naming.word = graph.naming.word ?: graph.naming.missing.names[0];
        status = report_bad_name(settings, &graph.naming,
                                 graph.switch_count ? "port, switch or host; see fabric-snmpd links --all"
                                                    : "port; fabric-snmpd status lists them");
    } else {
        print_own_ports(&output, own, ports);
        print_switches(&output, &graph);
        status = report_exit_status(output.worst);
    }
    graph_free(&graph);
    free(left);
    free(ports);
    return status;
}
