#include "flags.h"

#define FIELD(member) offsetof(struct settings, member)

// clang-format off
const struct flag flags[] = {
    {"agentx-socket", "ADDRESS", flag_address, FIELD(agentx_socket),
     .help = "where snmpd listens for AgentX (net-snmp's default)"},
    {"run-dir", "DIR", flag_path, FIELD(run_dir),
     .help = "snapshots and totals", .preset = "/run/fabric-snmpd"},
    {"nicctl", "PATH", flag_program, FIELD(nicctl),
     .help = "AMD's tool; without it there are no AMD tables", .preset = "/usr/sbin/nicctl"},
    {"ports-interval", "SECONDS", flag_interval, FIELD(ports_interval_ms),
     .help = "time between readings of the ports", .preset = "3"},
    {"nic-interval", "SECONDS", flag_interval, FIELD(nic_interval_ms),
     .help = "... of AMD ports and LIFs", .preset = "15"},
    {"qp-interval", "SECONDS", flag_interval, FIELD(qp_interval_ms),
     .help = "... of AMD queue pairs", .preset = "60"},
    {"qp-rows", "N|all", flag_row_count, FIELD(qp_rows),
     .help = "the most queue pairs that get a row", .preset = "128"},
    {"exclude", "GLOB", flag_glob, FIELD(excluded),
     .help = "leave out the ports with such a name; repeatable"},
    {"include-vfs", NULL, flag_switch, FIELD(include_vfs),
     .help = "serve the host's SR-IOV virtual functions too"},
    {"expect-rate", "GLOB=GBPS", flag_expected_rate, FIELD(expected),
     .help = "these ports must be up at this rate; repeatable"},
    {"opa-stat-root", "OID", flag_opa_root, FIELD(opa_stat_root),
     .help = "also serve OPA-STAT-MIB here, at Intel's opaStatMib"},
    {"no-if-mib", NULL, flag_switch, FIELD(no_if_mib),
     .help = "add no rows to ifTable and ifXTable"},
    {"clear-full-counters", NULL, flag_switch, FIELD(clear_full_counters),
     .help = "clear an InfiniBand counter that is nearly full"},
    {"json", NULL, flag_switch, FIELD(as_json),
     .help = "print JSON", .only_with = "status"},
    {"help", .help = "print this"},
    {"version", .help = "print the version"},
    {0},
};
// clang-format on
