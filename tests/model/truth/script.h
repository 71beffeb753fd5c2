/* What befalls the cluster in the model that knows the truth: faults, and events that are harmless. */
#pragma once

#include "model/cluster.h"

/* Times are counted in sweeps. */
enum { A_MINUTE = 2, AN_HOUR = 60 * A_MINUTE, A_DAY = 24 * AN_HOUR };

/* X(constant, name, the sweeps within which it must be reported, whether it is about events). docs/health.md
 * states those times. */
// clang-format off
#define FAULTS(X) \
    X(PULLED_TRUNK,   "a pulled cable between switches",    3,             false) \
    X(SLOW_TRUNK,     "a slow cable between switches",      3,             false) \
    X(FLAPPING_TRUNK, "a flapping cable between switches",  9 * A_MINUTE,  true) \
    X(TRUNK_ERRORS,   "errors between switches",            3,             true) \
    X(RAIL_DOWN,      "a rail that is down",                16 * A_MINUTE, false) \
    X(RAIL_WAITING,   "a rail in Initialize",               16 * A_MINUTE, false) \
    X(NARROW_RAIL,    "a rail at 1x",                       4 * A_MINUTE,  false) \
    X(FLAPPING_RAIL,  "a rail that flaps every 150 s",      13 * A_MINUTE, true) \
    X(CHATTERING,     "a rail that flaps every 30 s",       21 * A_MINUTE, true) \
    X(RAIL_ERRORS,    "errors at a rail's switch",          3,             true) \
    X(HOST_ERRORS,    "errors at a rail's host",            4,             true) \
    X(STORM,          "a storm that fills a counter",       3,             true)

#define FAULT_CONSTANT(constant, ...) constant,
enum fault_kind { NO_FAULT, FAULTS(FAULT_CONSTANT) FAULT_KINDS };
// clang-format on

struct fault_traits {
    const char *name;
    unsigned deadline;
    bool is_about_events;
};

extern const struct fault_traits fault_traits[FAULT_KINDS];

struct true_link {
    struct model_port *port; /* its leaf's end */
    int host, rail;          /* the first is -1 for a cable between switches */
    enum fault_kind fault;
    unsigned fault_age, fault_left;
    bool is_in_view; /* nothing harmless is going on that may keep a fault of it from showing */
};

struct true_switch {
    struct model_node *node;
    unsigned off_left, off_for, on_for;
};

enum {
    TRUE_LINKS = CLUSTER_RAILS * (CLUSTER_HOSTS + CLUSTER_UPLINKS),
    TRUE_SWITCHES = CLUSTER_RAILS + CLUSTER_SPINES
};

enum harmless_kind {
    HOST_REBOOT,
    HOST_OFF_FOR_HOURS,
    DRIVER_RELOADS,
    FIRMWARE_WAVE,
    SWITCH_REBOOT,
    COUNTERS_CLEARED,
    FAILOVER,
    LOST_MADS,
    FEW_ERRORS,
    JOB_ENDS,
    WATCHER_RESTART,
    WATCHER_REBOOT,
    HARMLESS_KINDS,
};

extern const char *const harmless_names[HARMLESS_KINDS];

struct truth {
    struct true_link links[TRUE_LINKS];
    struct true_switch switches[TRUE_SWITCHES]; /* the leaves first; the watcher is on the first */
    unsigned sweep;
    unsigned master_hung_for, master_back_for;
    unsigned watcher_up_for;
    unsigned faults[FAULT_KINDS], harmless[HARMLESS_KINDS], dead_masters; /* how many there have been */
};

extern struct truth truth;

void script_start(uint64_t seed);

/* Lets 30 s pass in the cluster. Returns false if the watcher is off, and so must not sweep. */
bool script_step(void);

/* The switch at an end of a link; NULL for a host. */
const struct true_switch *script_switch_at(const struct model_port *port);
