/* The columns of FABRIC-SNMPD-MIB. */
#include "columns.h"

const struct label health_labels[] = {
    {HEALTH_OK, "ok"},
    {HEALTH_UNUSED, "unused"},
    {HEALTH_UNKNOWN, "unknown"},
    {HEALTH_DEGRADED, "degraded"},
    {HEALTH_DOWN, "down"},
    {HEALTH_MISSING, "missing"},
    {0},
};

static const struct column node_columns[] = {
    [NODE_HEALTH] = {"fabHealth", .type = COLUMN_INTEGER, .labels = health_labels},
    [NODE_HEALTH_REASON] = {"fabHealthReason", .type = COLUMN_TEXT, .size = REASON_SIZE},
    [NODE_PORT_COUNT] = {"fabPortCount", .type = COLUMN_GAUGE},
    [NODE_VERSION] = {"fabVersion", .type = COLUMN_TEXT, .size = 32},
};

const struct table fab_node_scalars = {NULL, OBJECT_ID(FAB_MIB, 1), 1, TABLE_COLUMNS(node_columns)};

static const struct column collector_columns[] = {
    [COLLECTOR_NAME] = {"fabCollectorName", .type = COLUMN_TEXT, .size = 16},
    [COLLECTOR_STATE] = {"fabCollectorState", .type = COLUMN_INTEGER,
                         .labels = LABELS({REPORT_OK, "ok"}, {REPORT_NO_HARDWARE, "noHardware"},
                                          {REPORT_FAILING, "failing"}, {REPORT_STARTING, "starting"})},
    [COLLECTOR_LAST_ERROR] = {"fabCollectorLastError", .type = COLUMN_TEXT, .size = REASON_SIZE},
    [COLLECTOR_SUCCESS_AGE] = {"fabCollectorSuccessAge", .type = COLUMN_AGE},
    [COLLECTOR_INTERVAL] = {"fabCollectorInterval", .type = COLUMN_GAUGE},
    [COLLECTOR_CONFIGURED_INTERVAL] = {"fabCollectorConfiguredInterval", .type = COLUMN_GAUGE},
    [COLLECTOR_DURATION] = {"fabCollectorDuration", .type = COLUMN_GAUGE},
};

const struct table fab_collector_table = {"fabCollectorTable", OBJECT_ID(FAB_MIB, 2, 1), 1,
                                          TABLE_COLUMNS(collector_columns)};

static const struct column port_columns[] = {
    [FAB_PORT_NAME] = {"fabPortName", .type = COLUMN_TEXT, .size = PORT_NAME_SIZE},
    [FAB_PORT_HEALTH] = {"fabPortHealth", .type = COLUMN_INTEGER, FRESH_DERIVED, "unknown", health_labels},
    [FAB_PORT_HEALTH_REASON] = {"fabPortHealthReason", .type = COLUMN_TEXT, FRESH_DERIVED,
                                "no fresh data from the ports collector", .size = REASON_SIZE},
    [FAB_PORT_TECHNOLOGY] = {"fabPortTechnology", .type = COLUMN_INTEGER,
                             .labels = LABELS({TECHNOLOGY_INFINIBAND, "infiniband"},
                                              {TECHNOLOGY_OMNI_PATH, "omniPath"},
                                              {TECHNOLOGY_ETHERNET, "ethernet"})},
    [FAB_PORT_DRIVER] = {"fabPortDriver", .type = COLUMN_TEXT, .size = 32},
    [FAB_PORT_FIRMWARE] = {"fabPortFirmware", .type = COLUMN_TEXT, .size = 64},
    [FAB_PORT_PCI_ADDRESS] = {"fabPortPciAddress", .type = COLUMN_TEXT, .size = PCI_ADDRESS_SIZE},
    [FAB_PORT_GUID] = {"fabPortGuid", .type = COLUMN_TEXT, .size = GUID_TEXT_SIZE},
    [FAB_PORT_LID] = {"fabPortLid", .type = COLUMN_GAUGE, FRESH_STATE},
    [FAB_PORT_SM_LID] = {"fabPortSmLid", .type = COLUMN_GAUGE, FRESH_STATE},
    [FAB_PORT_NETDEV] = {"fabPortNetdev", .type = COLUMN_TEXT, .size = 16},
    [FAB_PORT_NETDEV_IF_INDEX] = {"fabPortNetdevIfIndex", .type = COLUMN_INTEGER, FRESH_STATE},
    [FAB_PORT_STATE] = {"fabPortState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                        LABELS({LINK_UNKNOWN, "unknown"}, {LINK_DOWN, "down"},
                               {LINK_INITIALIZE, "initialize"}, {LINK_ARMED, "armed"},
                               {LINK_ACTIVE, "active"})},
    [FAB_PORT_PHYSICAL_STATE] = {"fabPortPhysicalState", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                                 LABELS({0, "unknown"}, {1, "sleep"}, {2, "polling"}, {3, "disabled"},
                                        {4, "training"}, {5, "linkUp"}, {6, "errorRecovery"}, {7, "phyTest"},
                                        {9, "offline"}, {11, "test"})},
    [FAB_PORT_ACTIVE_RATE] = {"fabPortActiveRate", .type = COLUMN_GAUGE, FRESH_STATE},
    [FAB_PORT_EXPECTED_RATE] = {"fabPortExpectedRate", .type = COLUMN_GAUGE},
    [FAB_PORT_WIDTH] = {"fabPortWidth", .type = COLUMN_GAUGE, FRESH_STATE},
    [FAB_PORT_COUNTER_SOURCE] = {"fabPortCounterSource", .type = COLUMN_INTEGER, FRESH_COUNTERS, "none",
                                 LABELS({FROM_NOWHERE, "none"}, {FROM_MAD, "mad"}, {FROM_SYSFS, "sysfs"},
                                        {FROM_ETHTOOL, "ethtool"}, {FROM_NICCTL, "nicctl"})},
    [FAB_PORT_SAMPLE_AGE] = {"fabPortSampleAge", .type = COLUMN_AGE},
    [FAB_PORT_DISCONTINUITY] = {"fabPortDiscontinuityTime", .type = COLUMN_TIMESTAMP},
    [FAB_PORT_FULL_COUNTERS] = {"fabPortFullCounters", .type = COLUMN_TEXT, FRESH_COUNTERS,
                                .size = REASON_SIZE},
    [FAB_PORT_IN_THROUGHPUT] = {"fabPortInThroughput", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [FAB_PORT_OUT_THROUGHPUT] = {"fabPortOutThroughput", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [FAB_PORT_RECENT_LINK_DOWNS] = {"fabPortRecentLinkDowns", .type = COLUMN_GAUGE, FRESH_STATE},
    [FAB_PORT_RECENT_SYMBOL_ERRORS] = {"fabPortRecentSymbolErrors", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [FAB_PORT_RECENT_OVERRUNS] = {"fabPortRecentOverruns", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [FAB_PORT_RECENT_INTEGRITY_ERRORS] = {"fabPortRecentIntegrityErrors", .type = COLUMN_GAUGE,
                                          FRESH_COUNTERS},
    [FAB_PORT_RECENT_UNCORRECTABLE] = {"fabPortRecentUncorrectable", .type = COLUMN_GAUGE, FRESH_COUNTERS},
    [FAB_PORT_RECENT_FEC_UNCORRECTABLE] = {"fabPortRecentFecUncorrectable", .type = COLUMN_GAUGE,
                                           FRESH_COUNTERS},
    [FAB_PORT_ERRORS] = {"fabPortErrors", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    FAB_PORT_COUNTERS(PORT_COUNTER_COLUMN)};

const struct table fab_port_table = {"fabPortTable", OBJECT_ID(FAB_MIB, 3, 1), 1,
                                     TABLE_COLUMNS(port_columns)};

static const struct column roce_columns[] = {
    [FAB_ROCE_NAME] = {"fabRoceName", .type = COLUMN_TEXT, .size = PORT_NAME_SIZE},
    ROCE_COUNTERS(PORT_COUNTER_COLUMN)};

const struct table fab_roce_table = {"fabRoceTable", OBJECT_ID(FAB_MIB, 4, 1), 1,
                                     TABLE_COLUMNS(roce_columns)};
