/* The list of tables that are served, and of the subtrees that are registered for them. */
#pragma once

#include "fabric-snmpd/mib/amd_mib.h"
#include "fabric-snmpd/mib/collectors.h"
#include "fabric-snmpd/mib/diagnostics_mib.h"
#include "fabric-snmpd/mib/fabric_mib.h"
#include "fabric-snmpd/mib/if_mib.h"
#include "fabric-snmpd/mib/subnet_mib.h"
#include "fabric-snmpd/mib/vendor_mibs.h"

/* net-snmp's arc for local use, until the project has an enterprise number. */
#define FABRIC_ROOT 1, 3, 6, 1, 4, 1, 8072, 9999, 9999, 199
#define FAB_MIB FABRIC_ROOT, 1
#define FAB_AMD_MIB FABRIC_ROOT, 2
#define OPA_STAT_MIB FABRIC_ROOT, 3, 2 /* FABRIC_ROOT.3 stands in for Intel's icsSwitch */
#define MELLANOX_TABLE 1, 3, 6, 1, 4, 1, 33049, 3, 1, 1
#define MIB_2 1, 3, 6, 1, 2, 1
#define LLDP_OBJECTS 1, 0, 8802, 1, 1, 2, 1
#define FAB_SWITCH_OBJECT_ID FAB_MIB, 10, 1

/* The subtrees that are wholly ours, so not IF-MIB's. */
#define SUBTREES                                                                                             \
    OBJECT_ID(FAB_MIB), OBJECT_ID(FAB_AMD_MIB), OBJECT_ID(OPA_STAT_MIB), OBJECT_ID(MELLANOX_TABLE)

/* X(variable, descriptor or NULL for scalars, writer, columns, parts of the index, OID of the entry) */
// clang-format off
#define TABLES(X) \
    X(fab_node_scalars,    NULL,                 WRITER_SUMMARY,  FAB_NODE_COLUMNS,      1, FAB_MIB, 1) \
    X(fab_collector_table, "fabCollectorTable",  WRITER_SUMMARY,  FAB_COLLECTOR_COLUMNS, 1, FAB_MIB, 2, 1) \
    X(fab_port_table,      "fabPortTable",       COLLECTOR_PORTS, FAB_PORT_COLUMNS,      1, FAB_MIB, 3, 1) \
    X(fab_roce_table,      "fabRoceTable",       COLLECTOR_PORTS, FAB_ROCE_COLUMNS,      1, FAB_MIB, 4, 1) \
    X(subnet_table,        "fabSubnetTable",     COLLECTOR_SUBNET, SUBNET_COLUMNS,       1, FAB_MIB, 5, 1) \
    X(switch_table,        "fabSwitchTable",     COLLECTOR_SUBNET, SWITCH_COLUMNS,       1, FAB_MIB, 6, 1) \
    X(bad_link_table,      "fabBadLinkTable",    COLLECTOR_SUBNET, BAD_LINK_COLUMNS,     1, FAB_MIB, 7, 1) \
    X(event_table,         "fabEventTable",      COLLECTOR_SUBNET, EVENT_COLUMNS,        1, FAB_MIB, 8, 1) \
    X(adapter_table,       "fabAdapterTable",    COLLECTOR_PORTS, ADAPTER_COLUMNS,       1, FAB_MIB, 11, 1) \
    X(bit_table,           "fabBitTable",        COLLECTOR_PORTS, BIT_COLUMNS,           1, FAB_MIB, 12, 1) \
    X(lane_table,          "fabLaneTable",       COLLECTOR_PORTS, LANE_COLUMNS,          2, FAB_MIB, 13, 1) \
    X(pause_table,         "fabPauseTable",      COLLECTOR_PORTS, PAUSE_COLUMNS,         2, FAB_MIB, 14, 1) \
    X(vl_table,            "fabVlTable",         COLLECTOR_PORTS, VL_COLUMNS,            2, FAB_MIB, 15, 1) \
    X(module_table,        "fabModuleTable",     COLLECTOR_MODULES, MODULE_COLUMNS,      1, FAB_MIB, 16, 1) \
    X(light_table,         "fabLightTable",      COLLECTOR_MODULES, LIGHT_COLUMNS,       2, FAB_MIB, 17, 1) \
    X(fan_table,           "fabFanTable",        WRITER_SWITCH,   FAN_COLUMNS,           1, FAB_MIB, 18, 1) \
    X(notice_table,        "fabNoticeTable",     WRITER_SUMMARY,  NOTICE_COLUMNS,        1, FAB_MIB, 19, 1) \
    X(congestion_table,    "fabCongestionTable", COLLECTOR_SUBNET, CONGESTION_COLUMNS,   1, FAB_MIB, 20, 1) \
    X(qos_table,           "fabQosTable",        COLLECTOR_MODULES, QOS_COLUMNS,         1, FAB_MIB, 21, 1) \
    X(system_scalars,      NULL,                 WRITER_SWITCH,   SYSTEM_COLUMNS,        1, MIB_2, 1) \
    X(interfaces_scalars,  NULL,                 WRITER_SWITCH,   INTERFACES_COLUMNS,    1, MIB_2, 2) \
    X(lldp_scalars,        NULL,                 WRITER_SWITCH,   LLDP_LOCAL_COLUMNS,    1, LLDP_OBJECTS, 3) \
    X(lldp_port_table,     "lldpLocPortTable",   WRITER_SWITCH,   LLDP_PORT_COLUMNS,     1, LLDP_OBJECTS, 3, 7, 1) \
    X(lldp_remote_table,   "lldpRemTable",       WRITER_SWITCH,   LLDP_REMOTE_COLUMNS,   3, LLDP_OBJECTS, 4, 1, 1) \
    X(opa_port_stat_table, "opaPortStatTable",   COLLECTOR_PORTS, OPA_COLUMNS,           4, OPA_STAT_MIB, 1, 1, 1, 1) \
    X(mellanox_table,      "mellanoxIfVPITable", COLLECTOR_PORTS, MELLANOX_COLUMNS,      1, MELLANOX_TABLE, 1) \
    X(if_table,            "ifTable",            COLLECTOR_PORTS, IF_COLUMNS,            1, MIB_2, 2, 2, 1) \
    X(if_x_table,          "ifXTable",           COLLECTOR_PORTS, IF_X_COLUMNS,          1, MIB_2, 31, 1, 1, 1) \
    X(amd_scalars,         NULL,                 COLLECTOR_QP,    AMD_SCALAR_COLUMNS,    1, FAB_AMD_MIB, 1) \
    X(amd_card_table,      "fabAmdCardTable",    COLLECTOR_NIC,   AMD_CARD_COLUMNS,      1, FAB_AMD_MIB, 2, 1) \
    X(amd_port_table,      "fabAmdPortTable",    COLLECTOR_NIC,   AMD_PORT_COLUMNS,      1, FAB_AMD_MIB, 3, 1) \
    X(amd_lif_table,       "fabAmdLifTable",     COLLECTOR_NIC,   AMD_LIF_COLUMNS,       1, FAB_AMD_MIB, 4, 1) \
    X(amd_lif_qp_table,    "fabAmdLifQpTable",   COLLECTOR_QP,    AMD_LIF_QP_COLUMNS,    1, FAB_AMD_MIB, 5, 1) \
    X(amd_qp_table,        "fabAmdQpTable",      COLLECTOR_QP,    AMD_QP_COLUMNS,        2, FAB_AMD_MIB, 6, 1)

/* What a switch has in its context, beside the tables that are only a switch's. */
#define SHARED_WITH_SWITCHES \
    &fab_node_scalars, &fab_port_table, &opa_port_stat_table, &mellanox_table, &if_table, &if_x_table, \
    &adapter_table, &module_table, &light_table

#define COLUMN_CONSTANT(constant, number, ...) constant = (number),
#define NO_MORE(...)
#define TABLE_DECLARATION(variable, descriptor, writer, COLUMNS, ...) \
    enum { COLUMNS(COLUMN_CONSTANT, NO_MORE) }; \
    extern const struct table variable;
#define TABLE_ONE_BYTE(...) 0,

TABLES(TABLE_DECLARATION)
enum { TABLE_COUNT = sizeof((char[]){TABLES(TABLE_ONE_BYTE)}) };
// clang-format on

/* In the order of the list. */
extern const struct table *const all_tables[TABLE_COUNT];

/* The name and the tables of a writer's snapshot. */
const struct schema *tables_schema(enum writer writer);
