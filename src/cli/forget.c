/* The collector does the forgetting, so that the memory has one writer. With no daemon, it runs in this
 * process. */
#include "forget.h"

#include "flag_values.h"
#include "report.h"

#include "fabric-snmpd/query/graph.h"

#include "fabric-snmpd/ports/collector.h"
#include "fabric-snmpd/query/view.h"
#include "fabric-snmpd/store/requests.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/watcher/collector.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAUSE_MS = 50, LONGEST_WAIT_MS = 15000 };

struct forgetting {
    struct settings settings;
    struct port_rules globs, switch_requests;
    struct graph graph;
    struct view view;
    bool has_daemon;
};

static int fail(const char *what, const char *path, int error)
{
    fprintf(stderr, "fabric-snmpd: cannot %s %s: %s; run as root, with the daemon's flags\n", what, path,
            strerror(-error));
    return 1;
}

static void print_port(const struct view *view, struct rows *ports, size_t position, const char *name)
{
    enum health health = rows_number(ports, position, FAB_PORT_HEALTH, view->now_ms, HEALTH_UNKNOWN);
    struct reason_parts reason = view_port_reason(view, ports, position);
    printf("%s: %s %s: %s%s\n", name, health > HEALTH_UNKNOWN ? "forgot that it was" : "accepted as",
           health_name(health), reason.statement, reason.far_end);
}

/* A notice that is about no port is named by a card's address or a file's name. */
static size_t list_notices(struct view *view, const struct port_rules *globs, bool prints)
{
    struct row_ref row = {snapshot_rows(view_snapshot(view, COLLECTOR_PORTS), &notice_table), 0,
                          view->now_ms};
    size_t count = 0;
    for (; row.position < row.rows->summary.count; row.position++) {
        char name[PORT_NAME_SIZE];
        uint64_t kind = number_at(row, NOTICE_KIND);
        TEXT_AT(name, row, NOTICE_PORT);
        if ((kind != CAUSE_CARD_WITHOUT_RDMA && kind != CAUSE_MEMORY_SET_ASIDE) ||
            !port_rules_find(globs, name, name))
            continue;
        count++;
        if (prints)
            printf("%s: accepted its notice\n", name);
    }
    return count;
}

static bool names_netdev(const struct port_rules *globs, struct row_ref port)
{
    char netdev[PORT_NAME_SIZE];
    TEXT_AT(netdev, port, FAB_PORT_NETDEV);
    return *netdev && port_rules_find(globs, netdev, "");
}

/* The collector's memory has no netdevs, so it is given their ports' names. */
static void add_ports_of_netdevs(struct view *view, struct port_rules *globs)
{
    struct row_ref port = {view_rows(view, &fab_port_table), 0, view->now_ms};
    for (; port.position < port.rows->summary.count; port.position++) {
        char name[PORT_NAME_SIZE];
        TEXT_AT(name, port, FAB_PORT_NAME);
        if (names_netdev(globs, port) && !port_rules_find(globs, name, ""))
            flag_glob(name, globs);
    }
}

/* Prints the ports and the node's notices that match, or only counts them. */
static size_t list_ports(struct view *view, const struct port_rules *globs, bool prints)
{
    struct rows *ports = view_rows(view, &fab_port_table);
    size_t count = 0;
    for (size_t i = 0; i < ports->summary.count; i++) {
        char name[PORT_NAME_SIZE], address[PCI_ADDRESS_SIZE];
        rows_text(ports, i, FAB_PORT_NAME, view->now_ms, name, sizeof name);
        rows_text(ports, i, FAB_PORT_PCI_ADDRESS, view->now_ms, address, sizeof address);
        if (!port_rules_find(globs, name, address) &&
            !names_netdev(globs, (struct row_ref){ports, i, view->now_ms}))
            continue;
        count++;
        if (prints)
            print_port(view, ports, i, name);
    }
    return count + list_notices(view, globs, prints);
}

static void add_request(struct port_rules *requests, const struct graph_switch *sw, unsigned port)
{
    char text[NODE_TEXT_SIZE];
    TEXT_FORMAT(text, "0x%" PRIx64 "/%u", sw->guid, port);
    flag_glob(text, requests);
}

static void print_switch(const struct graph *graph, const struct graph_switch *sw)
{
    if (sw->is_named)
        printf("%s: %s\n", sw->name,
               sw->reach == REACH_DEAD || sw->reach == REACH_OUT ? "forgot the switch" : "accepted as it is");
    FOR_EACH_END (end, sw) {
        if (!end->is_named || sw->reach == REACH_DEAD || (sw->is_named && end->health < HEALTH_DEGRADED))
            continue;
        struct row_ref port = graph_row(graph, end);
        print_port(graph->view, port.rows, port.position, graph_end_name(end).text);
    }
    view_leave_switch(graph->view);
}

/* The collector is given GUIDs and numbers, so that names are read in one place. */
static void list_requests(const struct graph *graph, struct port_rules *requests)
{
    FOR_EACH_SWITCH (sw, graph) {
        if (sw->is_named)
            add_request(requests, sw, 0);
        FOR_EACH_END (end, sw)
            if (end->is_named && !sw->is_named)
                add_request(requests, sw, end->port);
    }
}

static bool is_waiting(const char *run_dir, enum writer collector)
{
    struct requests requests;
    bool has_any = requests_read(&requests, run_dir, collector_traits[collector].name);
    requests_end(&requests, false);
    return has_any;
}

static int ask(struct forgetting *forgetting, enum writer collector)
{
    const char *run_dir = forgetting->settings.run_dir;
    int error =
        requests_send(run_dir, collector_traits[collector].name,
                      collector == COLLECTOR_SUBNET ? &forgetting->switch_requests : &forgetting->globs);
    if (error)
        return fail("write to", run_dir, error);
    fflush(stdout);
    if (!forgetting->has_daemon)
        (collector == COLLECTOR_SUBNET ? subnet_collector_run_once
                                       : ports_collector_run_once)(&forgetting->settings);
    for (int64_t end_ms = clock_now_ms() + LONGEST_WAIT_MS; is_waiting(run_dir, collector);
         clock_sleep_until(clock_now_ms() + PAUSE_MS)) {
        if (clock_now_ms() >= end_ms) {
            puts("This takes effect when the daemon next reads the ports.");
            return 0;
        }
    }
    view_begin(&forgetting->view, clock_now_ms());
    const char *fault = view_snapshot(&forgetting->view, collector)->report.memory_fault;
    if (*fault)
        fprintf(stderr, "fabric-snmpd: this holds only until the daemon restarts: %s\n", fault);
    return *fault != '\0';
}

/* Returns whether every word, and every name of a list, names something. */
static bool check_words(struct forgetting *forgetting, char *const *words, size_t count)
{
    struct graph *graph = &forgetting->graph;
    bool are_good = true;
    for (size_t i = 0; i < count; i++) {
        const struct port_rules one = {&forgetting->globs.items[i], 1};
        bool is_a_port = list_ports(&forgetting->view, &one, false);
        bool is_on_a_switch = graph_select(graph, &words[i], 1);
        if (is_on_a_switch)
            list_requests(graph, &forgetting->switch_requests);
        if (is_a_port || (is_on_a_switch && !graph->naming.missing.count))
            continue;
        char *missing = name_set_fold(&graph->naming.missing);
        if (graph->naming.problem)
            log_line("%.200s: %s", words[i], graph->naming.problem);
        else
            log_line("%.200s matches no port; see fabric-snmpd status%s", is_on_a_switch ? missing : words[i],
                     graph->switch_count ? " and fabric-snmpd switches" : "");
        free(missing);
        are_good = false;
    }
    return are_good;
}

static int forget(struct forgetting *forgetting, char *const *words, size_t count)
{
    struct view *view = &forgetting->view;
    /* A daemon that has only just started has no snapshot yet. */
    for (int64_t end_ms = clock_now_ms() + LONGEST_WAIT_MS;; clock_sleep_until(clock_now_ms() + PAUSE_MS)) {
        view_begin(view, clock_now_ms());
        if (view_snapshot(view, COLLECTOR_PORTS)->file.bytes || !forgetting->has_daemon ||
            clock_now_ms() >= end_ms)
            break;
    }
    forgetting->graph = graph_read_switches(view);
    if (count)
        graph_read_links(&forgetting->graph, NULL, 0);
    int status = !check_words(forgetting, words, count);
    log_mute();
    add_ports_of_netdevs(view, &forgetting->globs);
    if (!list_ports(view, &forgetting->globs, true) && !count)
        puts("There is no port to forget.");
    for (size_t i = 0; i < count; i++)
        if (graph_select(&forgetting->graph, &words[i], 1))
            FOR_EACH_SWITCH (sw, &forgetting->graph)
                print_switch(&forgetting->graph, sw);
    graph_free(&forgetting->graph);
    status |= ask(forgetting, COLLECTOR_PORTS);
    return forgetting->switch_requests.count ? ask(forgetting, COLLECTOR_SUBNET) | status : status;
}

int forget_run(const struct settings *settings, char *const *globs, size_t count)
{
    static struct forgetting forgetting;
    forgetting.settings = *settings;
    forgetting.settings.clear_full_counters = false;
    for (size_t i = 0; i < MAX(count, 1); i++) {
        const char *problem = flag_glob(count ? globs[i] : "*", &forgetting.globs);
        if (problem) {
            log_line("'%.200s': %s", globs[i], problem);
            return 2;
        }
    }
    struct run_lock lock = run_dir_lock_init(settings->run_dir);
    int error = run_dir_lock(&lock);
    if (error && error != -EBUSY)
        return fail("use", settings->run_dir, error);
    forgetting.has_daemon = error == -EBUSY;
    if (!forgetting.has_daemon)
        ports_collector_run_once(&forgetting.settings);
    if (!forgetting.has_daemon && count)
        subnet_collector_run_once(&forgetting.settings);
    view_init(&forgetting.view, settings->run_dir, lock.started_ms);
    int status = forget(&forgetting, globs, count);
    view_free(&forgetting.view);
    return status;
}
