#include "daemon_view.h"

#include "disguise_daemon.h"
#include "manifest.h"

#include "fabric-snmpd/query/view.h"
#include "fabric-snmpd/store/event_log.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"
#include "fabric-snmpd/util/whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EVENT_DAYS = 7, KEPT_EVENTS = 1000, MOST_MEMORY_BYTES = 4 << 20 };

struct reading {
    const struct settings *settings;
    struct aliases *aliases;
    json_object *json;
    char problems[2 * MESSAGE_SIZE];
    struct event *events; /* a ring of the latest */
    size_t event_count;
};

static void add_problem(struct reading *reading, const char *what, const char *why)
{
    TEXT_APPEND(reading->problems, "%s%s: %s", *reading->problems ? "; " : "", what, why);
}

static json_object *add_list(json_object *object, const char *key)
{
    json_object *list = json_object_new_array();
    manifest_add(object, key, list);
    return list;
}

static json_object *add_item(json_object *list)
{
    json_object *item = allocated(json_object_new_object());
    json_object_array_add(list, item);
    return item;
}

/* A cell that is absent or empty gets no key. */
static void add_cell(struct reading *reading, json_object *item, const char *key, struct row_ref row,
                     size_t column)
{
    struct value value;
    if (!rows_read(row.rows, row.position, column, row.now_ms, &value))
        return;
    if (value.column->labels)
        manifest_add_text(item, key, label_name(value.column->labels, value.number) ?: "");
    else if (value.column->type != COLUMN_TEXT)
        manifest_add(item, key, json_object_new_int64((int64_t)value.number));
    else if (*value.text)
        manifest_add(item, key, disguise_daemon_text(reading->aliases, value.text));
}

/* Without the advice to run `forget`. */
static void add_reason(struct reading *reading, json_object *item, struct reason_parts parts)
{
    char text[4 * MESSAGE_SIZE];
    TEXT_FORMAT(text, "%s%s", parts.statement, parts.far_end);
    json_object *start = disguise_daemon_statement(reading->aliases, text),
                *remarks = disguise_daemon_text(reading->aliases, parts.remarks);
    TEXT_FORMAT(text, "%s%s", json_object_get_string(start), json_object_get_string(remarks));
    manifest_add_text(item, "reason", text);
    json_object_put(start);
    json_object_put(remarks);
}

static void add_ports(struct reading *reading, struct view *view)
{
    json_object *list = add_list(reading->json, "ports");
    struct row_ref row = {view_rows(view, &fab_port_table), 0, view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        json_object *item = add_item(list);
        char far_end[MESSAGE_SIZE];
        add_cell(reading, item, "name", row, FAB_PORT_NAME);
        add_cell(reading, item, "health", row, FAB_PORT_HEALTH);
        add_cell(reading, item, "causes", row, FAB_PORT_CAUSES);
        add_cell(reading, item, "since", row, FAB_PORT_SINCE);
        add_reason(reading, item, view_port_reason(view, row.rows, row.position));
        TEXT_AT(far_end, row, FAB_PORT_FAR_END);
        if (*far_end)
            manifest_add(item, "far_end", disguise_daemon_far_end(reading->aliases, far_end));
    }
}

static void add_notices(struct reading *reading, struct view *view)
{
    json_object *list = add_list(reading->json, "notices");
    struct row_ref row = {snapshot_rows(view_snapshot(view, COLLECTOR_PORTS), &notice_table), 0,
                          view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        json_object *item = add_item(list);
        add_cell(reading, item, "name", row, NOTICE_PORT);
        add_cell(reading, item, "cause", row, NOTICE_KIND);
        add_reason(reading, item, view_reason(row, NOTICE_TEXT, NOTICE_TEXT_PARTS));
    }
}

static void add_collectors(struct reading *reading, struct view *view)
{
    json_object *list = add_list(reading->json, "collectors");
    struct row_ref row = {view_rows(view, &fab_collector_table), 0, view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        json_object *item = add_item(list);
        add_cell(reading, item, "name", row, FAB_COLLECTOR_NAME);
        add_cell(reading, item, "state", row, FAB_COLLECTOR_STATE);
        /* The watcher's error may name any switch. */
        if (rows_at(row.rows, row.position)->index[0] != collector_traits[COLLECTOR_SUBNET].index)
            add_cell(reading, item, "error", row, FAB_COLLECTOR_LAST_ERROR);
    }
}

static void add_node(struct reading *reading, struct view *view)
{
    json_object *item = manifest_object(reading->json, "node");
    struct row_ref row = {view_rows(view, &fab_node_scalars), 0, view->now_ms};
    char reason[MESSAGE_SIZE];
    add_cell(reading, item, "health", row, NODE_HEALTH);
    add_cell(reading, item, "cause", row, NODE_CAUSE);
    TEXT_AT(reason, row, NODE_HEALTH_REASON);
    /* Nothing marks where a far end's name ends here, and the port's own reason has the rest. */
    char *far_end = strstr(reason, ", to ");
    if (far_end)
        *far_end = '\0';
    manifest_add(item, "reason", disguise_daemon_text(reading->aliases, reason));
}

static void add_verdicts(struct reading *reading)
{
    static struct view view;
    int64_t started_ms = 0;
    int error = run_dir_check_daemon(reading->settings->run_dir, &started_ms);
    if (error) {
        add_problem(reading, "no verdicts", error == -ESRCH ? "the daemon is not running" : strerror(-error));
        return;
    }
    view_init(&view, reading->settings->run_dir, started_ms);
    view_begin(&view, clock_now_ms());
    manifest_add(reading->json, "running_seconds",
                 json_object_new_int64((view.now_ms - started_ms) / SECOND_MS));
    add_node(reading, &view);
    add_ports(reading, &view);
    add_notices(reading, &view);
    add_collectors(reading, &view);
    view_free(&view);
}

static void add_memory(struct reading *reading)
{
    struct whole_file file =
        whole_file_read(run_dir_path(reading->settings->state_dir, "ports", "json").text, &(struct stat){0},
                        MOST_MEMORY_BYTES, "ports.json is over 4 MiB");
    const char *text = file.text ?: "";
    json_object *memory = json_tokener_parse(text + strspn(text, "\xef\xbb\xbf"));
    if (json_object_is_type(memory, json_type_object))
        manifest_add(reading->json, "memory", disguise_daemon_memory(reading->aliases, memory));
    else if (file.error != ENOENT)
        add_problem(reading, "no memory", file.problem ?: "ports.json is damaged");
    json_object_put(memory);
    free(file.text);
}

/* The watcher's are about switches, which a capture leaves out. */
static void keep_event(const struct event *event, void *context)
{
    struct reading *reading = context;
    const char *type = event->node_count ? event->nodes[0].type : "";
    if (!strcmp(type, "port") || !strcmp(type, "node") || !strcmp(event->kind, "gap"))
        reading->events[reading->event_count++ % KEPT_EVENTS] = *event;
}

static void add_events(struct reading *reading)
{
    int64_t since = clock_unix_s() - EVENT_DAYS * DAY_MS / SECOND_MS;
    reading->events = array_new(KEPT_EVENTS, sizeof *reading->events);
    struct event_reading result = event_log_read(reading->settings->state_dir, since, keep_event, reading);
    event_log_read_gap("ports", reading->settings->run_dir, since, keep_event, reading);
    if (result.error)
        add_problem(reading, "events are missing", strerror(result.error));
    else if (result.damaged || result.later_version)
        add_problem(reading, "events are missing", "some lines of the history cannot be read");
    json_object *list = add_list(reading->json, "events");
    for (size_t i = reading->event_count - MIN(reading->event_count, KEPT_EVENTS); i < reading->event_count;
         i++) {
        const struct event *event = &reading->events[i % KEPT_EVENTS];
        json_object *item = add_item(list);
        manifest_add(item, "time", json_object_new_int64(event->time));
        manifest_add_text(item, "kind", event->kind);
        manifest_add(item, "subject", disguise_daemon_text(reading->aliases, event->subject));
        manifest_add_text(item, "health", event->health);
        manifest_add_text(item, "causes", event->causes);
        manifest_add(item, "text", disguise_daemon_statement(reading->aliases, event->text));
    }
    free(reading->events);
}

json_object *daemon_view_read(const struct settings *settings, struct aliases *aliases)
{
    struct reading reading = {settings, aliases, .json = allocated(json_object_new_object())};
    manifest_add(reading.json, "time", json_object_new_int64(clock_unix_s()));
    add_verdicts(&reading);
    add_memory(&reading);
    add_events(&reading);
    manifest_add_text(reading.json, "problems", reading.problems);
    return reading.json;
}
