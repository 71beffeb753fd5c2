/* The settings that the flags give, and the limits that no flag changes. */
#pragma once

#include "fabric-snmpd/util/oid.h"
#include "fabric-snmpd/util/thresholds.h"

enum {
    MAX_PORTS = 256,
    MAX_IF_MIB_PORTS = 64, /* each row slows snmpd's walks of its own interfaces, until it restarts */
    MAX_CARDS = 64,
    MAX_LIFS = 4096,
    MAX_QPS = 262144,
    MAX_SUBNETS = 8,
    MAX_SWITCHES = 2048,
    MAX_SWITCH_PORTS = 131072,
    PORT_NAME_SIZE = 72,
};

#define DEFAULT_NICCTL "/usr/sbin/nicctl"

struct port_rule {
    const char *glob; /* or a host list */
    uint32_t value;   /* a rate in Mb/s, or a number of ports */
};

struct port_rules {
    struct port_rule *items;
    size_t count;
};

struct settings {
    const char *agentx_socket; /* NULL for net-snmp's own */
    const char *run_dir;
    const char *state_dir;
    const char *nicctl; /* an absolute path */
    int64_t ports_interval_ms;
    int64_t nic_interval_ms;
    int64_t qp_interval_ms;
    int64_t subnet_interval_ms;
    int64_t modules_interval_ms; /* 0 reads none */
    size_t qp_rows;
    struct port_rules watched;                     /* the ports whose subnets are */
    const char *node_name_map, *m_key_file, *plan; /* or NULL */
    struct port_rules excluded;
    struct port_rules expected_rates, expected_counts;
    struct thresholds thresholds;
    struct object_id opa_stat_root; /* of length 0 if there is none */
    bool include_vfs;
    bool no_if_mib;
    bool clear_full_counters;
    bool no_far_end;
    bool nvidia_registers;
    bool lists_names;
    bool as_json, as_dot, shows_all, shows_busiest, keeps_identities;
    bool shows_hosts, shows_congestion;
    int64_t since_unix_s; /* where `events` starts; 0 for the beginning */
    const char *set_up;   /* what `switches` prints the set-up of, or NULL */
};

bool settings_has_nicctl(const struct settings *settings);

/* Whether the node has only just booted, so that its links may still be coming up. */
bool settings_is_booting(const struct settings *settings, int64_t now_ms);

/* When that ends. */
int64_t settings_booted_ms(const struct settings *settings);

/*
 * Whether the glob matches the port's name ("mlx5_0/1") or its device alone ("mlx5_0"). One with a colon may
 * match its PCI address instead, which is "" if it has none.
 */
bool port_rule_matches(const struct port_rule *rule, const char *port_name, const char *pci_address);

/* The last rule that matches, or NULL. */
const struct port_rule *port_rules_find(const struct port_rules *rules, const char *port_name,
                                        const char *pci_address);
