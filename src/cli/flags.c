#include "flags.h"

#include <string.h>

#define FIELD(member) offsetof(struct settings, member)

// clang-format off
const struct flag flags[] = {
    {"agentx-socket", "ADDRESS", flag_address, FIELD(agentx_socket),
     .help = "where snmpd listens for AgentX (net-snmp's default)"},
    {"run-dir", "DIR", flag_path, FIELD(run_dir),
     .help = "snapshots and totals", .preset = "/run/fabric-snmpd"},
    {"state-dir", "DIR", flag_path, FIELD(state_dir),
     .help = "the memory of what should be here, and the history", .preset = "/var/lib/fabric-snmpd"},
    {"nicctl", "PATH", flag_program, FIELD(nicctl),
     .help = "AMD's tool; without it there are no AMD tables", .preset = DEFAULT_NICCTL},
    {"ports-interval", "SECONDS", flag_interval, FIELD(ports_interval_ms),
     .help = "time between readings of the ports", .preset = "3"},
    {"nic-interval", "SECONDS", flag_interval, FIELD(nic_interval_ms),
     .help = "time between readings of AMD ports and LIFs", .preset = "15"},
    {"qp-interval", "SECONDS", flag_interval, FIELD(qp_interval_ms),
     .help = "time between readings of AMD queue pairs", .preset = "60"},
    {"modules-interval", "SECONDS", flag_interval_or_off, FIELD(modules_interval_ms),
     .help = "time between readings of cables, optics and PFC, or 0 for none", .preset = "300"},
    {"qp-rows", "N|all", flag_row_count, FIELD(qp_rows),
     .help = "the most queue pairs that get a row", .preset = "128"},
    {"exclude", "GLOB", flag_glob, FIELD(excluded),
     .help = "leave out the ports with such a name; repeatable"},
    {"include-vfs", NULL, flag_switch, FIELD(include_vfs),
     .help = "serve the host's SR-IOV virtual functions too"},
    {"expect-rate", "GLOB=GBPS", flag_expected_rate, FIELD(expected_rates),
     .help = "these ports must be up at this rate; repeatable"},
    {"expect-ports", "GLOB=N", flag_expected_count, FIELD(expected_counts),
     .help = "at least N such ports must exist; repeatable"},
    {"limit", "NAME=VALUE", flag_threshold, FIELD(thresholds),
     .help = "a health rule's threshold, or off; repeatable"},
    {"opa-stat-root", "OID", flag_opa_root, FIELD(opa_stat_root),
     .help = "also serve OPA-STAT-MIB here, at Intel's opaStatMib"},
    {"no-if-mib", NULL, flag_switch, FIELD(no_if_mib),
     .help = "add no rows to ifTable and ifXTable"},
    {"clear-full-counters", NULL, flag_switch, FIELD(clear_full_counters),
     .help = "clear an InfiniBand counter that is nearly full"},
    {"no-far-end", NULL, flag_switch, FIELD(no_far_end),
     .help = "ask no neighbour of a port, listen for no LLDP, and read no host's end"},
    {"nvidia-registers", NULL, flag_switch, FIELD(nvidia_registers),
     .help = "read InfiniBand cables and switch sensors; not yet run on hardware"},
    {"subnet", "GLOB", flag_glob, FIELD(watched),
     .help = "watch every InfiniBand or Omni-Path switch behind these ports; repeatable"},
    {"subnet-interval", "SECONDS", flag_interval, FIELD(subnet_interval_ms),
     .help = "time between readings of the switches", .preset = "30"},
    {"node-name-map", "FILE", flag_path, FIELD(node_name_map),
     .help = "names for switches and hosts, as infiniband-diags takes them"},
    {"plan", "FILE", flag_path, FIELD(plan),
     .help = "the intended cabling: ibnetdiscover's output, or CSV"},
    {"m-key-file", "FILE", flag_path, FIELD(m_key_file),
     .help = "the subnet's M_Keys, as in opensm's guid2mkey"},
    {"json", NULL, flag_switch, FIELD(as_json),
     .help = "print JSON", .only_with = "status, links, switches, events"},
    {"since", "TIME", flag_past_time, FIELD(since_unix_s),
     .help = "start at this time: 02:45, 2h, or a date and time", .only_with = "events"},
    {"all", NULL, flag_switch, FIELD(shows_all),
     .help = "list the well links too", .only_with = "links"},
    {"busiest", NULL, flag_switch, FIELD(shows_busiest),
     .help = "list the links that carry most, with their transmit wait", .only_with = "links"},
    {"congested", NULL, flag_switch, FIELD(shows_congestion),
     .help = "list the roots of congestion, worst first", .only_with = "links"},
    {"hosts", NULL, flag_switch, FIELD(shows_hosts),
     .help = "print the hosts to drain, or all those on the named switches", .only_with = "links"},
    {"dot", NULL, flag_switch, FIELD(as_dot),
     .help = "print a picture for Graphviz", .only_with = "links"},
    {"set-up", "v3|v2c|librenms|prometheus", flag_set_up, FIELD(set_up),
     .help = "print what snmpd or a monitoring system needs", .only_with = "switches"},
    {"keep-identities", NULL, flag_switch, FIELD(keeps_identities),
     .help = "leave host names, serials, GUIDs and MAC addresses in", .only_with = "capture"},
    {"names", NULL, flag_switch, FIELD(lists_names),
     .help = "only list the names that it takes, or those that start with a given word", .needs_names = true},
    {"help", .help = "print this"},
    {"version", .help = "print the version"},
    {0},
};
// clang-format on

bool flag_is_the_daemons(const struct flag *flag)
{
    return !flag->only_with && !flag->needs_names;
}

static bool lists(const char *list, const char *word)
{
    for (size_t length; *list; list += length + strspn(list + length, ", ")) {
        length = strcspn(list, ", ");
        if (length == strlen(word) && !strncmp(list, word, length))
            return true;
    }
    return false;
}

bool flag_matters_to(const struct flag *flag, const struct command *command)
{
    if (flag->needs_names)
        return command->takes_words && command->names;
    if (flag->only_with)
        return lists(flag->only_with, command->name);
    const char *heeded = command->heeds ?: "";
    return lists("run-dir, help", flag->name) || lists(heeded, flag->name) || lists(heeded, "*");
}
