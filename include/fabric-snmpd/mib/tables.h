/* Every table that is served, the numbers of the columns that code names, and which snapshot holds which. */
#pragma once

#include "fabric-snmpd/store/snapshot.h"

/* net-snmp's arc for local use, until the project has an enterprise number. */
#define FABRIC_ROOT 1, 3, 6, 1, 4, 1, 8072, 9999, 9999, 199
#define FAB_MIB FABRIC_ROOT, 1
#define FAB_AMD_MIB FABRIC_ROOT, 2
#define OPA_STAT_MIB FABRIC_ROOT, 3, 2 /* FABRIC_ROOT.3 stands in for Intel's icsSwitch */
#define MELLANOX_TABLE 1, 3, 6, 1, 4, 1, 33049, 3, 1, 1

extern const struct table fab_node_scalars, fab_collector_table, fab_port_table, fab_roce_table;
extern const struct table opa_port_stat_table, mellanox_table, if_table, if_x_table;
extern const struct table amd_scalars, amd_card_table, amd_port_table, amd_lif_table, amd_lif_qp_table,
    amd_qp_table;

extern const struct schema ports_schema, nic_schema, qp_schema;
extern const struct schema summary_schema; /* worked out by the reader, never written */
extern const struct schema agent_schema;   /* no tables: the agent's report on its AgentX session */

/* In order of severity, but that an unused port counts as ok for the node. */
enum health { HEALTH_OK = 1, HEALTH_UNUSED, HEALTH_UNKNOWN, HEALTH_DEGRADED, HEALTH_DOWN, HEALTH_MISSING };
extern const struct label health_labels[];

enum technology { TECHNOLOGY_INFINIBAND = 1, TECHNOLOGY_OMNI_PATH, TECHNOLOGY_ETHERNET };

/* InfiniBand's numbers, which sysfs uses for every technology. */
enum link_state { LINK_UNKNOWN, LINK_DOWN, LINK_INITIALIZE, LINK_ARMED, LINK_ACTIVE };
enum { PHYSICAL_UNKNOWN, PHYSICAL_POLLING = 2, PHYSICAL_DISABLED, PHYSICAL_LINK_UP = 5, PHYSICAL_TEST = 7 };

enum { FROM_NOWHERE = 1, FROM_MAD, FROM_SYSFS, FROM_ETHTOOL, FROM_NICCTL };

enum { NODE_HEALTH = 1, NODE_HEALTH_REASON, NODE_PORT_COUNT, NODE_VERSION };

enum {
    COLLECTOR_NAME = 2,
    COLLECTOR_STATE,
    COLLECTOR_LAST_ERROR,
    COLLECTOR_SUCCESS_AGE,
    COLLECTOR_INTERVAL,
    COLLECTOR_CONFIGURED_INTERVAL,
    COLLECTOR_DURATION,
};

enum {
    FAB_PORT_NAME = 2,
    FAB_PORT_HEALTH,
    FAB_PORT_HEALTH_REASON,
    FAB_PORT_TECHNOLOGY,
    FAB_PORT_DRIVER,
    FAB_PORT_FIRMWARE,
    FAB_PORT_PCI_ADDRESS,
    FAB_PORT_GUID,
    FAB_PORT_LID,
    FAB_PORT_SM_LID,
    FAB_PORT_NETDEV,
    FAB_PORT_NETDEV_IF_INDEX,
    FAB_PORT_STATE,
    FAB_PORT_PHYSICAL_STATE,
    FAB_PORT_ACTIVE_RATE,
    FAB_PORT_EXPECTED_RATE,
    FAB_PORT_WIDTH,
    FAB_PORT_COUNTER_SOURCE,
    FAB_PORT_SAMPLE_AGE,
    FAB_PORT_DISCONTINUITY,
    FAB_PORT_FULL_COUNTERS,
    FAB_PORT_IN_THROUGHPUT,
    FAB_PORT_OUT_THROUGHPUT,
    FAB_PORT_RECENT_LINK_DOWNS,
    FAB_PORT_RECENT_SYMBOL_ERRORS,
    FAB_PORT_RECENT_OVERRUNS,
    FAB_PORT_RECENT_INTEGRITY_ERRORS,
    FAB_PORT_RECENT_UNCORRECTABLE,
    FAB_PORT_RECENT_FEC_UNCORRECTABLE,
    FAB_PORT_ERRORS,
};

enum { FAB_ROCE_NAME = 2 };

enum { OPA_LINK_QUALITY = 28 };

enum {
    MELLANOX_INDEX = 1,
    MELLANOX_PHYSICAL_STATE,
    MELLANOX_LOGICAL_STATE,
    MELLANOX_GUID,
    MELLANOX_XMIT_WAIT,
    MELLANOX_ADMIN_SPEED = 7,
    MELLANOX_SUBNET_NAME,
    MELLANOX_SUBNET_PREFIX,
    MELLANOX_LOCAL_IDENTIFIER,
};
enum { MELLANOX_NOT_AVAILABLE = 100 };

enum {
    IF_INDEX = 1,
    IF_DESCR,
    IF_TYPE,
    IF_MTU,
    IF_SPEED,
    IF_PHYS_ADDRESS,
    IF_ADMIN_STATUS,
    IF_OPER_STATUS,
    IF_LAST_CHANGE,
    IF_IN_OCTETS,
    IF_IN_UNICAST,
    IF_IN_NON_UNICAST,
    IF_IN_DISCARDS,
    IF_IN_ERRORS,
    IF_OUT_OCTETS = 16,
    IF_OUT_UNICAST,
    IF_OUT_NON_UNICAST,
    IF_OUT_DISCARDS,
    IF_OUT_ERRORS,
};

enum {
    IF_NAME = 1,
    IF_IN_MULTICAST,
    IF_IN_BROADCAST,
    IF_OUT_MULTICAST,
    IF_OUT_BROADCAST,
    IF_HC_IN_OCTETS,
    IF_HC_IN_UNICAST,
    IF_HC_IN_MULTICAST,
    IF_HC_IN_BROADCAST,
    IF_HC_OUT_OCTETS,
    IF_HC_OUT_UNICAST,
    IF_HC_OUT_MULTICAST,
    IF_HC_OUT_BROADCAST,
    IF_LINK_TRAP_ENABLE,
    IF_HIGH_SPEED,
    IF_PROMISCUOUS_MODE,
    IF_CONNECTOR_PRESENT,
    IF_ALIAS,
    IF_DISCONTINUITY,
};

enum { IF_UP = 1, IF_DOWN, IF_UNKNOWN = 4, IF_NOT_PRESENT = 6 };
enum { IF_TYPE_ETHERNET = 6, IF_TYPE_INFINIBAND = 199 };
enum { IF_TRUE = 1, IF_FALSE };

enum amd_state { AMD_UP = 1, AMD_DOWN, AMD_UNKNOWN };
enum { CARD_PRESENT = 1, CARD_MISSING, CARD_UNKNOWN };

enum { AMD_QP_COUNT = 1, AMD_QP_ROWS };

enum {
    AMD_CARD_NAME = 2,
    AMD_CARD_ID,
    AMD_CARD_PRODUCT,
    AMD_CARD_SERIAL,
    AMD_CARD_FIRMWARE,
    AMD_CARD_PCI_ADDRESS,
    AMD_CARD_STATE,
};

enum {
    AMD_PORT_NAME = 2,
    AMD_PORT_LABEL,
    AMD_PORT_CARD,
    AMD_PORT_PCI_ADDRESS,
    AMD_PORT_NUMBER,
    AMD_PORT_MAC,
    AMD_PORT_ADMIN_STATE,
    AMD_PORT_OPER_STATE,
    AMD_PORT_SPEED,
    AMD_PORT_MTU,
    AMD_PORT_LINK_DOWNS,
    AMD_PORT_TX_KBPS,
    AMD_PORT_RX_KBPS,
    AMD_PORT_TX_PPS,
    AMD_PORT_RX_PPS,
    AMD_PORT_SAMPLE_AGE,
    AMD_PORT_DISCONTINUITY,
};

enum {
    AMD_LIF_NAME = 2,
    AMD_LIF_ID,
    AMD_LIF_CARD,
    AMD_LIF_MAC,
    AMD_LIF_ADMIN_STATE,
    AMD_LIF_OPER_STATE,
    AMD_LIF_IF_INDEX,
    AMD_LIF_SAMPLE_AGE,
    AMD_LIF_DISCONTINUITY,
};

/* The QP table and the table of per-LIF totals share their numbers. Only the latter has a count. */
enum { AMD_QP_NAME = 2, AMD_QP_SAMPLE_AGE, AMD_QP_DISCONTINUITY, AMD_LIF_QP_COUNT };

enum { AMD_ID_SIZE = 48, AMD_TEXT_SIZE = 64 };
