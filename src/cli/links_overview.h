/* The first line of `links`, which stands alone: the verdict on all that is wanted, and why. */
#pragma once

#include "fabric-snmpd/query/graph.h"

struct overview {
    enum health health;
    char reason[4 * MESSAGE_SIZE];
    bool is_blind; /* a subnet cannot be read, so it is no news that its links are unknown */
};

/* For a job, its paths must have been marked. */
struct overview links_sum_up(struct graph *graph, bool is_filtered, bool is_a_job);
