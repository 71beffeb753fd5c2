#include "events.h"

#include "report.h"

#include "fabric-snmpd/query/directory.h"
#include "fabric-snmpd/store/event_log.h"
#include "fabric-snmpd/util/array.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

/* Many events name the same node, which is kept once. A switch's is without its port. */
struct known_node {
    struct event_node node;
    size_t position;
    char own_name[2 * PORT_NAME_SIZE]; /* what the fabric calls one of this node's ports */
};

struct mention {
    uint32_t node; /* its position */
    uint8_t port;
};

/* A full history has some 40,000, so each text takes only the room that it needs. */
struct kept_event {
    uint32_t time, node_count;
    size_t order;             /* in the file */
    struct mention *mentions; /* the texts are in the same block */
    const char *kind, *health, *causes, *subject, *text;
};

struct history {
    struct kept_event *events;
    size_t count, capacity;
    struct known_node **nodes;
    size_t node_count, node_capacity;
    void *node_tree;
    struct directory_entry *entries; /* one for each node */
};

static bool is_a(const struct event_node *node, const char *type)
{
    return !strcmp(node->type, type);
}

static int compare_nodes(const void *left, const void *right)
{
    const struct event_node *a = left, *b = right;
    return compare_numbers(a->guid, b->guid) ?: memcmp(left, right, sizeof *a);
}

static struct mention mention(struct history *history, const struct event_node *node)
{
    struct event_node key;
    memcpy(&key, node, sizeof key);
    key.port = is_a(node, "switch") ? 0 : node->port;
    struct known_node **found = tfind(&key, &history->node_tree, compare_nodes);
    if (!found) {
        struct known_node *known = array_new(1, sizeof *known);
        memcpy(&known->node, &key, sizeof key);
        known->position = history->node_count;
        history->nodes =
            array_grow(history->nodes, history->node_count, &history->node_capacity, sizeof(void *));
        history->nodes[history->node_count++] = known;
        found = allocated(tsearch(known, &history->node_tree, compare_nodes));
    }
    return (struct mention){(uint32_t)(*found)->position, node->port};
}

static const char *pack(char **room, const char *text)
{
    const char *copy = *room;
    *room = stpcpy(*room, text) + 1;
    return copy;
}

static void keep(const struct event *event, void *context)
{
    struct history *history = context;
    size_t text_bytes = strlen(event->kind) + strlen(event->health) + strlen(event->causes) +
                        strlen(event->subject) + strlen(event->text) + 5;
    struct mention *mentions = allocated(malloc(event->node_count * sizeof *mentions + text_bytes));
    char *room = (char *)(mentions + event->node_count);
    for (size_t i = 0; i < event->node_count; i++)
        mentions[i] = mention(history, &event->nodes[i]);
    history->events =
        array_grow(history->events, history->count, &history->capacity, sizeof *history->events);
    struct kept_event *kept = &history->events[history->count];
    *kept =
        (struct kept_event){event->time, (uint32_t)event->node_count, history->count, .mentions = mentions};
    kept->kind = pack(&room, event->kind);
    kept->health = pack(&room, event->health);
    kept->causes = pack(&room, event->causes);
    kept->subject = pack(&room, event->subject);
    kept->text = pack(&room, event->text);
    history->count++;
}

static void free_history(struct history *history)
{
    for (size_t i = 0; i < history->count; i++)
        free(history->events[i].mentions);
    tdestroy(history->node_tree, free);
    free(history->events);
    free(history->nodes);
    free(history->entries);
}

/* Names. */

static struct directory_entry entry_of(struct known_node *known, const char *own_host)
{
    const struct event_node *node = &known->node;
    struct directory_entry entry = {node->name,
                                    node->description,
                                    node->guid,
                                    node->port_guid,
                                    node->lid,
                                    node->port,
                                    .is_switch = is_a(node, "switch")};
    if (entry.is_switch) {
        entry.port = node->port_count ?: UINT8_MAX - 1;
        entry.panel =
            panel_of(node->device_id, node->port_count, *node->description ? node->description : node->name);
    } else if (is_a(node, "port") || is_a(node, "node")) {
        TEXT_FORMAT(known->own_name, "%.*s%s%.*s", (int)strcspn(own_host, "."), own_host,
                    *node->name ? " " : "", (int)strcspn(node->name, "/"), node->name);
        entry.name = known->own_name;
    }
    return entry;
}

/* As `status` takes them. Returns whether any is named. */
static bool mark_own_ports(const struct history *history, const char *word)
{
    const struct port_rule rule = {.glob = word};
    bool has_any = false;
    for (size_t i = 0; i < history->node_count; i++) {
        const struct event_node *node = &history->nodes[i]->node;
        if (is_a(node, "port") && (port_rule_matches(&rule, node->name, node->pci_address) ||
                                   port_rule_matches(&rule, node->netdev, "")))
            has_any = history->entries[i].is_named = true;
    }
    return has_any;
}

/* A name that no event has may be that of something well, so it is no mistake. False for one that is. */
static bool mark_names(struct history *history, char *const *words, size_t count, bool is_all)
{
    struct utsname own;
    uname(&own);
    history->entries = array_new(history->node_count, sizeof *history->entries);
    for (size_t i = 0; i < history->node_count; i++)
        history->entries[i] = entry_of(history->nodes[i], own.nodename);
    struct directory *directory = directory_open(history->entries, history->node_count);
    struct naming naming = {0};
    for (size_t i = 0; i < count && !naming.problem; i++) {
        naming = directory_mark(directory, &words[i], 1);
        name_set_free(&naming.missing);
        if (naming.problem)
            log_line("%s: %s", words[i], naming.problem);
        else if (!mark_own_ports(history, words[i]) && naming.word)
            log_line("no event%s names %s", is_all ? "" : " since then", words[i]);
    }
    directory_close(directory);
    return !naming.problem;
}

/* What happens to a switch happens to each of its ports, and a gap may hide anything. */
static bool is_named(const struct history *history, const struct kept_event *kept)
{
    for (const struct mention *each = kept->mentions; each < kept->mentions + kept->node_count; each++) {
        const struct directory_entry *entry = &history->entries[each->node];
        if (directory_has_port(entry, each->port) ||
            (!each->port && (entry->ports[0] | entry->ports[1] | entry->ports[2] | entry->ports[3])))
            return true;
    }
    return !strcmp(kept->kind, "gap");
}

/* Printing. */

static void print_json(const struct history *history, const struct kept_event *kept, bool is_first)
{
    static struct event_node nodes[MOST_EVENT_NODES];
    struct event event = {kept->time, .nodes = nodes, .node_count = kept->node_count};
    TEXT_COPY(event.kind, kept->kind);
    TEXT_COPY(event.health, kept->health);
    TEXT_COPY(event.causes, kept->causes);
    TEXT_COPY(event.subject, kept->subject);
    TEXT_COPY(event.text, kept->text);
    for (size_t i = 0; i < event.node_count; i++) {
        nodes[i] = history->nodes[kept->mentions[i].node]->node;
        nodes[i].port = kept->mentions[i].port;
    }
    char *line = event_format(&event);
    printf("%s\n%s", is_first ? "" : ",", line);
    free(line);
}

static void add_row(struct grid *grid, const struct kept_event *event, const struct tm *today)
{
    struct tm seen;
    char when[32], text[2 * MESSAGE_SIZE];
    localtime_r(&(time_t){event->time}, &seen);
    if (seen.tm_year == today->tm_year && seen.tm_yday == today->tm_yday)
        strftime(when, sizeof when, "%T", &seen);
    else
        strftime(when, sizeof when, "%F %T", &seen);
    enum colour colour = COLOUR_NONE;
    for (enum health health = HEALTH_OK; health <= HEALTH_MISSING; health++)
        colour = strcmp(event->health, health_name(health)) ? colour : colour_of_health(health);
    TEXT_FORMAT(text, "%s%s%s", event->health, *event->health ? ": " : "", event->text);
    grid_add(grid, "%s", when);
    grid_add(grid, "%s", event->subject);
    grid_add_coloured(grid, colour, text);
}

static int compare_times(const void *left, const void *right)
{
    const struct kept_event *a = left, *b = right;
    return compare_numbers(a->time, b->time) ?: compare_numbers(a->order, b->order);
}

/* Returns how many it has printed. */
static size_t print_events(const struct history *history, bool as_json, bool has_names)
{
    struct grid grid = {.columns = 3, .right_aligned = 1};
    struct tm today;
    size_t printed = 0;
    localtime_r(&(time_t){time(NULL)}, &today);
    if (history->count)
        qsort(history->events, history->count, sizeof *history->events, compare_times);
    if (as_json)
        printf("{\"events\":[");
    for (const struct kept_event *kept = history->events; kept && kept < history->events + history->count;
         kept++) {
        if (has_names && !is_named(history, kept))
            continue;
        if (as_json)
            print_json(history, kept, !printed);
        else
            add_row(&grid, kept, &today);
        printed++;
    }
    if (as_json)
        puts("\n]}");
    grid_print(&grid);
    return printed;
}

static void report_unread(const struct event_reading *reading, const char *state_dir)
{
    fflush(stdout);
    if (reading->error)
        log_line("cannot read the history in %s: %s", state_dir, strerror(reading->error));
    if (reading->damaged)
        log_line("passed over %zu damaged line%s", reading->damaged, reading->damaged == 1 ? "" : "s");
    if (reading->later_version)
        log_line("passed over %zu event%s that only a later version can read", reading->later_version,
                 reading->later_version == 1 ? "" : "s");
}

int events_run(const struct settings *settings, char *const *words, size_t count)
{
    struct history history = {0};
    int64_t since = settings->since_unix_s;
    struct event_reading reading = event_log_read(settings->state_dir, since, keep, &history);
    event_log_read_gap("ports", settings->run_dir, since, keep, &history);
    event_log_read_gap("subnet", settings->run_dir, since, keep, &history);
    bool are_words_good = !count || mark_names(&history, words, count, !since);
    if (are_words_good && !print_events(&history, settings->as_json, count) && !settings->as_json &&
        !reading.error) {
        if (reading.has_file)
            puts("No events.");
        else
            printf("No events: there is no history in %s yet.\n", settings->state_dir);
    }
    report_unread(&reading, settings->state_dir);
    free_history(&history);
    return !are_words_good ? 2 : reading.error != 0;
}
