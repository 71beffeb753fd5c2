#include "fabric-snmpd/subnet/roots.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

/* Jobs come in bursts, so a root that has had its event ends only after a long pause. */
#define LASTING_MS (2 * MINUTE_MS)
#define ENDED_MS (10 * MINUTE_MS)

/* A busy fabric must not push its faults out of the history. */
enum { MOST_WITH_EVENTS = 32 };

static void add(struct roots *roots, struct followed_root root)
{
    roots->items = array_grow(roots->items, roots->count, &roots->capacity, sizeof root);
    roots->items[roots->count++] = root;
}

static void add_event(const struct root *root, const struct judge *judge, struct event_log *events,
                      bool has_ended)
{
    struct fabric_switch *sw = topology_find(judge->topology, root->guid);
    char text[MESSAGE_SIZE];
    if (!sw || !root->port || root->port > sw->port_count)
        return;
    if (has_ended)
        TEXT_FORMAT(text, "no longer %s", root_words[root->kind].with_article);
    else
        TEXT_FORMAT(text, "%s: %s", root_words[root->kind].name,
                    root_describe(root->kind, root->wait, root->use, root->held).text);
    subnet_events_add(events, judge, (struct place){sw, &sw->ports[root->port - 1]}, "congestion", text);
}

/* One that misses a sweep goes on. */
static void keep_or_end(struct roots *kept, struct followed_root old, const struct judge *judge,
                        struct event_log *events)
{
    int64_t absent_ms = judge->moment.now_ms - old.seen_ms;
    old.is_present = false;
    if (absent_ms < (old.has_event ? ENDED_MS : 3 * judge->settings->subnet_interval_ms / 2))
        add(kept, old);
    else if (old.has_event)
        add_event(&old.root, judge, events, true);
}

static int compare_harms(const void *left, const void *right)
{
    const struct root *a = &(*(struct followed_root *const *)left)->root,
                      *b = &(*(struct followed_root *const *)right)->root;
    return compare_numbers(b->harm, a->harm) ?: congestion_compare(a, b);
}

/* Those that are present. The caller frees the list. */
static struct followed_root **list_worst_first(const struct roots *roots, size_t *count)
{
    struct followed_root **list = array_new(roots->count, sizeof(struct followed_root *));
    *count = 0;
    for (size_t i = 0; i < roots->count; i++)
        if (roots->items[i].is_present)
            list[(*count)++] = &roots->items[i];
    qsort(list, *count, sizeof(struct followed_root *), compare_harms);
    return list;
}

static void add_lasting_events(const struct roots *roots, const struct judge *judge, struct event_log *events)
{
    size_t count, with_events = 0;
    struct followed_root **list = list_worst_first(roots, &count);
    for (size_t i = 0; i < roots->count; i++)
        with_events += roots->items[i].has_event;
    for (size_t i = 0; i < count && with_events < MOST_WITH_EVENTS; i++) {
        if (list[i]->has_event || judge->moment.now_ms - list[i]->since_ms < LASTING_MS)
            continue;
        add_event(&list[i]->root, judge, events, false);
        list[i]->has_event = true;
        with_events++;
    }
    free(list);
}

void roots_review(struct roots *roots, const struct judge *judge, struct event_log *events)
{
    size_t count, old = 0;
    int64_t now_ms = judge->moment.now_ms;
    struct root *found = congestion_find_roots(judge->topology, &count);
    struct roots kept = {0};
    for (size_t i = 0; i < count; i++) {
        while (old < roots->count && congestion_compare(&roots->items[old].root, &found[i]) < 0)
            keep_or_end(&kept, roots->items[old++], judge, events);
        struct followed_root same = {.since_ms = now_ms};
        if (old < roots->count && !congestion_compare(&roots->items[old].root, &found[i]))
            same = roots->items[old++];
        add(&kept, (struct followed_root){found[i], same.since_ms, now_ms, true, same.has_event});
    }
    while (old < roots->count)
        keep_or_end(&kept, roots->items[old++], judge, events);
    free(found);
    roots_free(roots);
    *roots = kept;
    add_lasting_events(roots, judge, events);
}

static void serve(struct draft row, const struct followed_root *followed, const struct fabric_switch *sw,
                  const struct judge *judge)
{
    const struct root *root = &followed->root;
    struct far_names far;
    draft_set(row, CONGESTION_KIND, root->kind);
    draft_set_text(row, CONGESTION_SWITCH, sw->name);
    draft_set(row, CONGESTION_PORT, root->port);
    draft_set_text(row, CONGESTION_PORTS, panel_list_ports(switch_panel(sw), root->ports).text);
    if (names_of_far_end(judge->topology, judge->map, &sw->ports[root->port - 1], &far))
        draft_set_text(row, CONGESTION_FAR_END, far.both);
    draft_set(row, CONGESTION_WAIT, root->wait);
    draft_set(row, CONGESTION_USE, root->use);
    draft_set(row, CONGESTION_HELD, root->held);
    draft_set(row, CONGESTION_SINCE, (uint64_t)(judge->moment.boot_unix_ms + followed->since_ms) / SECOND_MS);
}

void roots_add_rows(const struct roots *roots, const struct judge *judge, struct snapshot *snapshot)
{
    size_t count;
    struct followed_root **list = list_worst_first(roots, &count);
    struct rows *served = snapshot_rows(snapshot, &congestion_table);
    for (uint32_t number = 1; number <= MIN(count, MOST_LISTED_ROOTS); number++) {
        const struct root *root = &list[number - 1]->root;
        const struct fabric_switch *sw = topology_find(judge->topology, root->guid);
        if (!sw || root->port > sw->port_count)
            continue;
        struct draft row = rows_add(served, &number);
        draft_set_expiry(row, FRESH_DERIVED, snapshot->report.expires_ms);
        if (number <= MOST_SERVED_ROOTS)
            serve(row, list[number - 1], sw, judge);
        draft_set(row, ROOT_SWITCH_GUID, root->guid);
        draft_set(row, ROOT_KIND, root->kind);
        draft_set(row, ROOT_PORT, root->port);
        draft_set(row, ROOT_WAIT, root->wait);
        draft_set(row, ROOT_USE, root->use);
        draft_set(row, ROOT_HELD, root->held);
        draft_set(row, ROOT_SINCE,
                  (uint64_t)(judge->moment.boot_unix_ms + list[number - 1]->since_ms) / SECOND_MS);
        for (size_t word = 0; word < COUNT_OF(root->ports); word++)
            draft_set_known(row, ROOT_PORTS + word, root->ports[word]);
    }
    free(list);
}

static const struct state_field fields[] = {
    STATE_FIELD("switch", struct followed_root, root.guid),
    STATE_FIELD("kind", struct followed_root, root.kind),
    STATE_FIELD("port", struct followed_root, root.port),
    STATE_FIELD("since", struct followed_root, since_ms),
    STATE_FIELD("seen", struct followed_root, seen_ms),
    {0},
};

/* Only those whose end is owed an event. */
void roots_save(const struct roots *roots, struct state_writer *writer)
{
    for (size_t i = 0; i < roots->count; i++) {
        if (!roots->items[i].has_event)
            continue;
        state_begin(writer, "root of congestion");
        state_put_fields(writer, fields, &roots->items[i]);
    }
}

void roots_restore(struct roots *roots, struct state_record *record)
{
    if (!state_is(record, "root of congestion"))
        return;
    struct followed_root root = {.has_event = true};
    state_get_fields(record, fields, &root);
    if (root.root.kind && root.root.kind < ROOT_KIND_END)
        add(roots, root);
}

void roots_free(struct roots *roots)
{
    free(roots->items);
    *roots = (struct roots){0};
}
