/* Which links are listed, and in which order. */
#pragma once

#include "fabric-snmpd/query/graph.h"

/* In Mb/s, kb/s and ticks a second; ABSENT where it is not known. */
struct link_load {
    uint64_t rate_mbps, in_kbps, out_kbps;
    uint64_t use; /* of its busier direction, in thousandths of its rate */
    uint64_t wait, far_wait;
    uint64_t share, far_share; /* of time that each end waits, in hundredths of a percent */
};

struct link_load links_read_load(const struct graph *graph, const struct graph_end *end);

/* The caller frees `items`. */
struct link_list {
    struct listed_link {
        const struct graph_end *end;
        uint64_t ranks[2]; /* the highest comes first */
    } * items;
    size_t count;
};

/* `is_blind` says that a subnet cannot be read. */
struct link_list links_choose(const struct graph *graph, const struct settings *settings, bool is_blind);
