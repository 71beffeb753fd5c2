/* Which snapshot holds which tables. */
#include "fabric-snmpd/mib/tables.h"

const struct schema ports_schema = {
    "ports",
    {&fab_port_table, &fab_roce_table, &opa_port_stat_table, &mellanox_table, &if_table, &if_x_table},
};
const struct schema nic_schema = {"nic", {&amd_card_table, &amd_port_table, &amd_lif_table}};
const struct schema qp_schema = {"qp", {&amd_scalars, &amd_lif_qp_table, &amd_qp_table}};
const struct schema summary_schema = {"summary", {&fab_node_scalars, &fab_collector_table}};
const struct schema agent_schema = {.name = "agent"};
