/* The settings that the flags give, and the limits that no flag changes. */
#pragma once

#include "fabric-snmpd/util/oid.h"

enum {
    MAX_PORTS = 256,
    MAX_IF_MIB_PORTS = 64, /* each row slows snmpd's walks of its own interfaces, until it restarts */
    MAX_CARDS = 64,
    MAX_LIFS = 4096,
    MAX_QPS = 262144,
    PORT_NAME_SIZE = 72,
};

struct port_rule {
    const char *glob;
    uint32_t rate_mbps; /* for --expect-rate */
};

struct port_rules {
    struct port_rule *items;
    size_t count;
};

struct settings {
    const char *agentx_socket; /* NULL for net-snmp's own */
    const char *run_dir;
    const char *nicctl; /* an absolute path */
    int64_t ports_interval_ms;
    int64_t nic_interval_ms;
    int64_t qp_interval_ms;
    size_t qp_rows;
    struct port_rules excluded;
    struct port_rules expected;
    struct object_id opa_stat_root; /* of length 0 if there is none */
    bool include_vfs;
    bool no_if_mib;
    bool clear_full_counters;
    bool as_json;
};

bool settings_has_nicctl(const struct settings *settings);

/* Whether the glob matches the port's name ("mlx5_0/1") or its device alone ("mlx5_0"). */
bool port_rule_matches(const struct port_rule *rule, const char *port_name);

/* The last rule that matches, or NULL. */
const struct port_rule *port_rules_find(const struct port_rules *rules, const char *port_name);
