/*
 * Traffic on the model's fabric as a fluid: lossless, on one virtual lane, with a pool of credits at each
 * input. It knows from its queues which ports hold traffic up. The watcher sees only the counters that it
 * leaves.
 */
#pragma once

#include "fabric.h"

/* Rates are shares of a 4x EDR link's. A link with fewer lanes has less. */
struct fluid_flow {
    const struct model_node *from, *to;
    double rate;
    double duty; /* the share of time in which it sends */
};

struct fluid_case {
    bool is_adaptive;                   /* else each destination has one route */
    const struct model_node *slow_host; /* or NULL */
    double slow_rate;                   /* at which that takes its traffic */
    unsigned host_tick_bytes;
    size_t flow_count;
    struct fluid_flow flows[128];
};

/* Runs the case on the fabric as it is, until it has settled. */
void fluid_run(const struct fluid_case *run);

/* Adds 30 s of that traffic to the counters. */
void fluid_count(void);

/* Whether the switch's port had more to send than its link, or its host, would take. */
bool fluid_is_root(const struct model_port *port);

/* The highest share of time that any port waited. */
double fluid_most_wait(void);
