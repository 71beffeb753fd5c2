#include "link_list.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

bool link_list_is_ready(struct view *view, const struct settings *settings)
{
    const struct snapshot *snapshot = view_snapshot(view, COLLECTOR_SUBNET);
    if (view_rows(view, &switch_table)->summary.count)
        return true;
    if (!snapshot->file.bytes)
        report_unknown(settings,
                       "no subnet is watched; start the daemon with --subnet, such as --subnet mlx5_0");
    else if (snapshot->report.state == REPORT_FAILING)
        report_unknown(settings, "no switch is known: %s", snapshot->report.error);
    else
        report_unknown(settings, "the first discovery has not ended");
    return false;
}

static int compare_switches(const void *left, const void *right)
{
    const struct listed_switch *a = left, *b = right;
    return strverscmp(a->name, b->name) ?: compare_numbers(a->guid, b->guid);
}

struct link_list link_list_read_switches(struct view *view)
{
    struct place row = {view_rows(view, &switch_table), 0, view->now_ms};
    struct link_list list = {.switches = array_new(row.rows->summary.count, sizeof *list.switches)};
    for (; row.position < row.rows->summary.count; row.position++) {
        struct listed_switch *sw = &list.switches[list.switch_count];
        char context[CONTEXT_SIZE];
        TEXT_AT(context, row, SWITCH_CONTEXT);
        TEXT_AT(sw->name, row, SWITCH_NAME);
        TEXT_AT(sw->reason, row, SWITCH_REASON);
        sw->health = rows_number(row.rows, row.position, SWITCH_HEALTH, row.now_ms, HEALTH_UNKNOWN);
        sw->reach = rows_number(row.rows, row.position, SWITCH_REACH, row.now_ms, REACH_UNKNOWN);
        sw->position = row.position;
        list.switch_count += context_name_parse(context, strlen(context), &sw->guid);
    }
    qsort(list.switches, list.switch_count, sizeof *list.switches, compare_switches);
    return list;
}

/* As ibstat, sysfs or a context spell it. 0 if it is none. */
static uint64_t read_guid(const char *text)
{
    char digits[sizeof "0x0123456789abcdef"] = "0x";
    size_t count = strlen(digits);
    bool is_marked = !strncasecmp(text, "0x", 2);
    for (text += is_marked ? 2 : !strncasecmp(text, "sw-", 3) ? 3 : 0; *text; text++) {
        if (*text != ':' && (!isxdigit((unsigned char)*text) || count == sizeof digits - 1))
            return 0;
        if (*text != ':')
            digits[count++] = *text;
    }
    uint64_t guid;
    return (is_marked || count > 12) && text_to_u64(digits, &guid) ? guid : 0;
}

static char *copy_at(struct place place, size_t column)
{
    char text[REASON_SIZE];
    TEXT_AT(text, place, column);
    return allocated(strdup(text));
}

static void add_ends(struct link_list *list, struct view *view, const struct listed_switch *sw)
{
    struct place port = {view_rows(view, &fab_port_table), 0, view->now_ms};
    struct place interface = {view_rows(view, &if_x_table), 0, view->now_ms};
    for (; port.position < port.rows->summary.count; port.position++) {
        const uint32_t *number = rows_at(port.rows, port.position)->index;
        enum health health =
            rows_number(port.rows, port.position, FAB_PORT_HEALTH, port.now_ms, HEALTH_UNKNOWN);
        char far_guid[GUID_TEXT_SIZE + 1];
        TEXT_AT(far_guid, port, FAB_PORT_FAR_GUID);
        if (!rows_find(interface.rows, number, 1, &interface.position))
            continue;
        bool has_cable = *far_guid || (number_at(port, FAB_PORT_STATE) == LINK_ACTIVE &&
                                       number_at(interface, IF_CONNECTOR_PRESENT) == IF_TRUE);
        if (!has_cable && health < HEALTH_DEGRADED)
            continue;
        list->links = array_grow(list->links, list->count, &list->capacity, sizeof *list->links);
        list->links[list->count++] = (struct listed_link){
            .sw = sw,
            .port = *number,
            .far_port = (unsigned)rows_number(port.rows, port.position, FAB_PORT_FAR_PORT, port.now_ms, 0),
            .far_kind = rows_number(port.rows, port.position, FAB_PORT_FAR_KIND, port.now_ms, NODE_NONE),
            .far_guid = read_guid(far_guid),
            .far_name = copy_at(port, FAB_PORT_FAR_END),
            .far_label = copy_at(interface, IF_ALIAS),
            .health = health,
            .reason = copy_at(port, FAB_PORT_HEALTH_REASON),
            .rate_mbps = number_at(port, FAB_PORT_ACTIVE_RATE) ?: ABSENT,
            .in_kbps = number_at(port, FAB_PORT_IN_THROUGHPUT),
            .out_kbps = number_at(port, FAB_PORT_OUT_THROUGHPUT),
            .wait = number_at(port, FAB_PORT_WAIT_RATE),
            .far_wait = ABSENT,
            .is_listed = sw->reach != REACH_DEAD,
        };
    }
}

static int compare_ends(const void *left, const void *right)
{
    const struct listed_link *a = left, *b = right;
    return compare_numbers(a->sw->guid, b->sw->guid) ?: compare_numbers(a->port, b->port);
}

/* Of two ends that are as well, that of the switch whose name comes first is kept. */
static void join_ends(struct link_list *list)
{
    if (list->count)
        qsort(list->links, list->count, sizeof *list->links, compare_ends);
    for (struct listed_link *link = list->links; link < list->links + list->count; link++) {
        const struct listed_link key = {&(struct listed_switch){.guid = link->far_guid},
                                        .port = link->far_port};
        const struct listed_link *far = bsearch(&key, list->links, list->count, sizeof key, compare_ends);
        if (!far || far == link || far->far_guid != link->sw->guid || far->far_port != link->port ||
            link->sw->reach == REACH_DEAD || far->sw->reach == REACH_DEAD)
            continue;
        link->far_switch = far->sw;
        link->far_wait = far->wait;
        link->is_listed = link->health != far->health ? link->health > far->health
                          : link->sw != far->sw       ? link->sw < far->sw
                                                      : link->port < far->port;
    }
}

/* A host may be named without its device. */
static bool names_node(const char *word, const char *name, uint64_t guid)
{
    char host[NODE_TEXT_SIZE];
    TEXT_FORMAT(host, "%.*s", (int)strcspn(name, " "), name);
    return (guid && read_guid(word) == guid) ||
           (*name && (!strcasecmp(word, name) || !fnmatch(word, name, FNM_CASEFOLD) ||
                      !fnmatch(word, host, FNM_CASEFOLD)));
}

static bool names_link(const char *word, const struct listed_link *link)
{
    return names_node(word, link->sw->name, link->sw->guid) ||
           names_node(word, link->far_name, link->far_guid);
}

static bool mark_switches(struct link_list *list, const char *word)
{
    bool has_match = false;
    for (struct listed_switch *sw = list->switches; sw < list->switches + list->switch_count; sw++)
        if (names_node(word, sw->name, sw->guid))
            has_match = sw->is_wanted = true;
    for (const struct listed_link *link = list->links; link < list->links + list->count; link++)
        if (names_link(word, link))
            has_match = list->switches[link->sw - list->switches].is_wanted = true;
    return has_match;
}

static void free_link(struct listed_link *link)
{
    free(link->far_name);
    free(link->far_label);
    free(link->reason);
}

const char *link_list_read_links(struct link_list *list, struct view *view, char *const *words, size_t count)
{
    for (struct listed_switch *sw = list->switches; sw < list->switches + list->switch_count; sw++) {
        sw->is_wanted = !count;
        if (view_enter_switch(view, sw->guid) || (view->context && sw->reach == REACH_DEAD))
            add_ends(list, view, sw);
    }
    view_leave_switch(view);
    join_ends(list);
    for (size_t i = 0; i < count; i++)
        if (!mark_switches(list, words[i]))
            return words[i];
    size_t kept = 0;
    for (struct listed_link *link = list->links; link < list->links + list->count; link++) {
        bool is_wanted = !count;
        for (size_t i = 0; i < count && !is_wanted; i++)
            is_wanted = names_link(words[i], link);
        if (is_wanted && link->is_listed)
            list->links[kept++] = *link;
        else
            free_link(link);
    }
    list->count = kept;
    return NULL;
}

void link_list_free(struct link_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free_link(&list->links[i]);
    free(list->links);
    free(list->switches);
}

struct end_name link_near_end(const struct listed_link *link)
{
    struct end_name name;
    TEXT_FORMAT(name.text, "%s " SWITCH_PORT_PREFIX "%u", link->sw->name, link->port);
    return name;
}
