/* The switches and the links of the watched subnets, as a command reads them from the snapshots. */
#pragma once

#include "report.h"

struct listed_switch {
    uint64_t guid;
    char name[NODE_TEXT_SIZE], reason[REASON_SIZE];
    enum health health;
    enum reach reach;
    size_t position; /* in fabSwitchTable */
    bool is_wanted;  /* the filter names it, or a far end of its */
};

/* A link is listed once, from its worse end. A number that is not known is ABSENT. */
struct listed_link {
    const struct listed_switch *sw, *far_switch; /* the second is NULL unless both ends are read */
    unsigned port, far_port;
    enum node_kind far_kind;
    uint64_t far_guid;
    char *far_name, *far_label; /* "node1 mlx5_0" and "node1 mlx5_0/1"; "" if nothing is known */
    enum health health;
    char *reason;
    uint64_t rate_mbps, in_kbps, out_kbps;
    uint64_t wait, far_wait; /* ticks a second */
    bool is_listed;
};

struct link_list {
    struct listed_switch *switches; /* in the order of their names */
    size_t switch_count;
    struct listed_link *links;
    size_t count, capacity;
};

/* Whether there are switches to list. If not, it has reported why. */
bool link_list_is_ready(struct view *view, const struct settings *settings);

struct link_list link_list_read_switches(struct view *view);

/* Adds the links that have an end which any word names, or all if there is no word. Returns a word that names
 * nothing, or NULL. */
const char *link_list_read_links(struct link_list *list, struct view *view, char *const *words, size_t count);

void link_list_free(struct link_list *list);

/* "leaf1 IB1/5" */
struct end_name {
    char text[NODE_TEXT_SIZE + sizeof " IB1/255"];
};

struct end_name link_near_end(const struct listed_link *link);
