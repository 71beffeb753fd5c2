/* The switches and the links of the watched subnets, as the subnet collector has paired and judged them. */
#pragma once

#include "fabric-snmpd/query/view.h"

struct graph_switch {
    uint64_t guid;
    char name[NODE_TEXT_SIZE], reason[REASON_SIZE];
    enum health health;
    enum cause cause;
    enum reach reach;
    size_t position; /* in fabSwitchTable */
    bool is_wanted;  /* the filter names it, or a far end of its */
};

/* A link, from the end that reports it. A number that is not known is ABSENT. */
struct graph_link {
    const struct graph_switch *sw, *far_switch; /* the second is NULL unless both ends are read */
    unsigned port, far_port;
    enum link_end end;
    enum node_kind far_kind;
    uint64_t far_guid;
    char *far_name, *far_label; /* "node1 mlx5_0" and "node1 mlx5_0/1"; "" if nothing is known */
    enum health health;
    enum cause cause;
    char *reason, *near_reason; /* the second leaves out the far end */
    uint64_t rate_mbps, in_kbps, out_kbps;
    uint64_t wait, far_wait; /* ticks a second */
    bool is_listed;          /* for the caller; it starts true */
};

struct graph_notice {
    const struct graph_switch *sw;
    unsigned port;
    enum cause kind;
    char *text;
};

/* Whether it has a fault of its own, and answers. */
static inline bool graph_switch_is_ailing(const struct graph_switch *sw)
{
    return sw->cause == CAUSE_OVERHEATING || sw->cause == CAUSE_FAILED_FAN;
}

struct graph {
    struct graph_switch *switches; /* in the order of their names */
    size_t switch_count;
    struct graph_link *links;
    size_t count, capacity;
    struct graph_notice *notices; /* of those links, in the order of their switches' names */
    size_t notice_count;
};

struct graph graph_read_switches(struct view *view);

/* Adds the links that have an end which any word names, or all if there is no word. Returns a word that names
 * nothing, or NULL. */
const char *graph_read_links(struct graph *graph, struct view *view, char *const *words, size_t count);

void graph_free(struct graph *graph);

/* "leaf1 IB1/5" */
struct end_name {
    char text[NODE_TEXT_SIZE + sizeof " " SWITCH_PORT_PREFIX "255"];
};

struct end_name graph_end_name(const struct graph_switch *sw, unsigned port);
