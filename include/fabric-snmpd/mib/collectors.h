/* The list of collectors. The supervisor runs NAME_collector_run for each, and readers map NAME.snapshot. */
#pragma once

#include "fabric-snmpd/util/settings.h"

struct collector_traits {
    const char *name;
    uint32_t index;      /* of its row in fabCollectorTable */
    int first_result_s;  /* the longest that its first snapshot can take */
    bool affects_health; /* the node's health is unknown while it fails */
    bool runs_nicctl; /* so it keeps root's privileges, runs at a low priority, and may have nothing to do */
    bool needs_net_admin; /* the one capability that it keeps */
    bool hears_lldp;      /* so its socket for that is opened before it drops its privileges */
    bool needs_subnet;    /* without --subnet it has no process, no files and no row */
};

/* X(constant, name, further fields of its traits). A first result is one sweep; two runs of nicctl; those,
 * and one card's QPs. */
// clang-format off
#define COLLECTORS(X) \
    X(COLLECTOR_PORTS, ports, .index = 1, .first_result_s = 12,  .affects_health = true, .hears_lldp = true) \
    X(COLLECTOR_NIC,   nic,   .index = 2, .first_result_s = 25,  .affects_health = true, .runs_nicctl = true) \
    X(COLLECTOR_QP,    qp,    .index = 3, .first_result_s = 160, .runs_nicctl = true) \
    X(COLLECTOR_MODULES, modules, .index = 4, .first_result_s = 25, .needs_net_admin = true) \
    X(COLLECTOR_SUBNET, subnet, .index = 5, .first_result_s = 12, .needs_subnet = true)

/* Whoever has a snapshot. The summary's is never written: each reader works it out. The agent's has no tables. */
#define COLLECTOR_CONSTANT(constant, ...) constant,
enum writer {
    COLLECTORS(COLLECTOR_CONSTANT)
    COLLECTOR_COUNT,
    WRITER_SUMMARY = COLLECTOR_COUNT,
    WRITER_AGENT,
    WRITER_SWITCH, /* the subnet collector, once for each switch */
    WRITER_COUNT,
};
#undef COLLECTOR_CONSTANT
// clang-format on

/* Each runs until it is killed. One that has nothing to do publishes that, and returns. */
#define COLLECTOR_FUNCTION(constant, name, ...) void name##_collector_run(const struct settings *settings);
COLLECTORS(COLLECTOR_FUNCTION)
#undef COLLECTOR_FUNCTION

extern const struct collector_traits collector_traits[COLLECTOR_COUNT];

/* How long a collector may go without a sign of life, unless it has promised otherwise. */
enum { SWEEP_DEADLINE_MS = 10000 };

/* What pacing allows for the time from a sample to the snapshot that holds it. */
enum { PORTS_TRANSIT_MS = 1000, NIC_TRANSIT_MS = 5000, SUBNET_TRANSIT_MS = 15000 };
