/* A small cluster on the model: hosts with a rail on each of four leaves, which have two cables to each
 * spine.
 */
#pragma once

#include "watching.h"

enum { CLUSTER_HOSTS = 8, CLUSTER_RAILS = 4, CLUSTER_SPINES = 2, CLUSTER_UPLINKS = 2 * CLUSTER_SPINES };

/* The watcher and the master subnet manager are on leaf 0, and a standby on leaf 1. */
struct cluster {
    struct model_node *leaves[CLUSTER_RAILS], *spines[CLUSTER_SPINES], *managers[2];
    struct model_port *rails[CLUSTER_HOSTS][CLUSTER_RAILS];     /* the leaves' ends */
    struct model_port *uplinks[CLUSTER_RAILS][CLUSTER_UPLINKS]; /* the same */
};

extern struct cluster cluster;

/* Builds it, and a watcher that keeps a memory and has not swept. */
void cluster_build(bool has_wide_errors);

/* Gives a host's card its name, or the one that it has from the factory. */
void cluster_name_card(unsigned host, unsigned rail, bool is_named);

/* Adds 30 s of packets to each active link, and of data if there is a job. */
void cluster_carry_traffic(bool has_job);
