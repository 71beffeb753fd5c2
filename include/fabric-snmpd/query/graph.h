/* The switches and the links of the watched subnets, as the subnet collector has paired and judged them. */
#pragma once

#include "fabric-snmpd/query/directory.h"
#include "fabric-snmpd/query/view.h"

struct graph_switch {
    uint64_t guid;
    char name[NODE_TEXT_SIZE], description[NODE_TEXT_SIZE], reason[REASON_SIZE];
    enum health health;
    enum cause cause;
    enum reach reach;
    enum panel panel;
    unsigned level;
    size_t position;        /* in fabSwitchTable */
    struct graph_end *ends; /* port 1 is the first */
    unsigned port_count;
    bool is_named;   /* as a whole */
    bool is_on_path; /* between the hosts of a job */
    bool tells_wait; /* as a share of time */
    bool is_wanted;  /* it or one of its links is named, or nothing is */
};

/* A switch's port. What only a few need is left in its row. */
struct graph_end {
    struct graph_switch *sw;
    struct graph_switch *far_switch; /* NULL unless that is served */
    char *far_name;                  /* "node1 mlx5_0"; NULL if it has a `far_switch`, or no far end */
    uint64_t far_guid;
    uint8_t port, far_port;
    uint8_t role;     /* an enum link_end */
    uint8_t far_kind; /* an enum node_kind */
    uint8_t health;   /* an enum health */
    bool is_active;
    bool is_waiting;       /* for a subnet manager */
    bool is_absent_uplink; /* of a job's leaf, to a switch that only the plan knows */
    bool is_named;         /* by itself, by its switch, or by its host */
    bool is_named_port;    /* by itself, or by its switch */
    bool is_named_host;    /* by its host */
    bool is_on_path;
    bool is_wanted; /* either end of its link is named, or nothing is */
};

struct graph_notice {
    const struct graph_switch *sw; /* NULL if it is about no switch */
    const struct graph_end *end;   /* NULL if it is about no port */
    struct row_ref row;
};

struct graph {
    struct view *view;
    struct graph_switch *switches; /* in the order of their names */
    struct graph_switch **by_guid;
    size_t switch_count;
    struct graph_end *ends; /* in the order of their switches */
    size_t end_count;
    struct graph_notice *notices; /* of what is wanted, in the order of their switches' names */
    size_t notice_count;
    struct naming naming;
    struct directory_entry *entries; /* of all that can be named; made for the first word, and kept */
    size_t entry_count;
    struct directory *directory;
};

// NOLINTBEGIN(bugprone-macro-parentheses): their first arguments are declared.
#define FOR_EACH_SWITCH(sw, graph)                                                                           \
    for (struct graph_switch *sw = (graph)->switches; sw < (graph)->switches + (graph)->switch_count; sw++)
#define FOR_EACH_END(end, sw)                                                                                \
    for (struct graph_end *end = (sw)->ends; end < (sw)->ends + (sw)->port_count; end++)
// NOLINTEND(bugprone-macro-parentheses)

/* With no ends yet. */
struct graph graph_read_switches(struct view *view);

/* Adds the ends, and marks what the words name. False if `naming` has a word. */
bool graph_read_links(struct graph *graph, char *const *words, size_t count);

/* Marks what other words name, in place of that. */
bool graph_select(struct graph *graph, char *const *words, size_t count);

void graph_read_notices(struct graph *graph);
void graph_free(struct graph *graph);

/* NULL if it is not served. */
struct graph_switch *graph_find(const struct graph *graph, uint64_t guid);

/* Its row of fabPortTable. The view is that switch's from then on. */
struct row_ref graph_row(const struct graph *graph, const struct graph_end *end);

static inline struct row_ref graph_switch_row(const struct graph *graph, const struct graph_switch *sw)
{
    view_leave_switch(graph->view);
    return (struct row_ref){view_rows(graph->view, &switch_table), sw->position, graph->view->now_ms};
}

/* The other end of its cable, if that is a switch's port that leads back to it; else NULL. */
struct graph_end *graph_peer(const struct graph_end *end);

/* Whether it has a fault of its own, and answers. */
static inline bool graph_switch_is_ailing(const struct graph_switch *sw)
{
    return sw->cause == CAUSE_OVERHEATING || sw->cause == CAUSE_FAILED_FAN;
}

/* Whether its link is listed by this end. A dead switch lists none. */
static inline bool graph_is_link(const struct graph_end *end)
{
    return (end->role == END_ONLY || end->role == END_REPORTING) && end->sw->reach != REACH_DEAD;
}

static inline bool graph_leads_to_dead_switch(const struct graph_end *end)
{
    return end->far_switch && end->far_switch->reach == REACH_DEAD;
}

static inline bool graph_leads_to_host(const struct graph_end *end)
{
    return end->far_kind == NODE_HOST && end->far_name;
}

/* "leaf1 port 50 (cage 25/2)" or "gpu17 mlx5_1"; "-" for a far end that is not known. */
struct end_name {
    char text[END_NAME_SIZE];
};

struct end_name graph_end_name(const struct graph_end *end);
struct end_name graph_far_name(const struct graph_end *end);

/* The length of the host's own name in its `far_name`; 0 if it has only a GUID. */
size_t graph_host_name_length(const struct graph_end *end);
