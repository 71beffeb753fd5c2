/* The columns of OPA-STAT-MIB and MELLANOX-IF-VPI-MIB. */
#include "columns.h"

static const struct column opa_columns[] = {
    [OPA_LINK_QUALITY] = {"linkQuality", .type = COLUMN_INTEGER, FRESH_COUNTERS, "unknown",
                          LABELS({0, "unknown"}, {1, "bad"}, {2, "poor"}, {3, "good"}, {4, "veryGood"},
                                 {5, "excellent"})},
    OPA_COUNTERS(PORT_COUNTER_COLUMN)};

const struct table opa_port_stat_table = {"opaPortStatTable", OBJECT_ID(OPA_STAT_MIB, 1, 1, 1, 1), 4,
                                          TABLE_COLUMNS(opa_columns)};

static const struct column mellanox_columns[] = {
    [MELLANOX_INDEX] = {"mellanoxIfVPIIndex", .type = COLUMN_INTEGER},
    [MELLANOX_PHYSICAL_STATE] = {"mellanoxIfVPIIbPortPhysicalState", .type = COLUMN_INTEGER, FRESH_STATE,
                                 "notAvailable",
                                 LABELS({0, "noStateChange"}, {1, "sleep"}, {2, "polling"}, {3, "disabled"},
                                        {4, "portConfigurationTraining"}, {5, "linkUp"},
                                        {6, "linkErrorRecovery"}, {7, "phyTest"},
                                        {MELLANOX_NOT_AVAILABLE, "notAvailable"})},
    [MELLANOX_LOGICAL_STATE] = {"mellanoxIfVPIIbPortLogicalState", .type = COLUMN_INTEGER, FRESH_STATE,
                                "notAvailable",
                                LABELS({0, "noState"}, {1, "down"}, {2, "initialize"}, {3, "armed"},
                                       {4, "active"}, {MELLANOX_NOT_AVAILABLE, "notAvailable"})},
    [MELLANOX_GUID] = {"mellanoxIfVPIIbPortGuid", .type = COLUMN_TEXT, .size = GUID_TEXT_SIZE},
    [MELLANOX_XMIT_WAIT] = {"mellanoxIfVPIPortXmitWait", .type = COLUMN_COUNTER64, FRESH_COUNTERS,
                            .counter = PORT_XMIT_WAIT},
    [MELLANOX_ADMIN_SPEED] = {"mellanoxIfVPIPortAdminSpeed", .type = COLUMN_GAUGE, FRESH_STATE},
    [MELLANOX_SUBNET_NAME] = {"mellanoxIfVPISubnetName", .type = COLUMN_TEXT},
    [MELLANOX_SUBNET_PREFIX] = {"mellanoxIfVPISubnetPrefix", .type = COLUMN_TEXT, .size = GUID_TEXT_SIZE},
    [MELLANOX_LOCAL_IDENTIFIER] = {"mellanoxIfVPIIbLocalIdentifier", .type = COLUMN_INTEGER},
    MELLANOX_COUNTERS(PORT_COUNTER_COLUMN)};

const struct table mellanox_table = {"mellanoxIfVPITable", OBJECT_ID(MELLANOX_TABLE, 1), 1,
                                     TABLE_COLUMNS(mellanox_columns)};
