/* The columns that a fabric port has in IF-MIB (RFC 2863). */
#include "columns.h"

static const struct label truth_labels[] = {{IF_TRUE, "true"}, {IF_FALSE, "false"}, {0}};

static const struct column if_columns[] = {
    [IF_INDEX] = {"ifIndex", .type = COLUMN_INTEGER},
    [IF_DESCR] = {"ifDescr", .type = COLUMN_TEXT, .size = PORT_NAME_SIZE},
    [IF_TYPE] = {"ifType", .type = COLUMN_INTEGER,
                 .labels = LABELS({IF_TYPE_ETHERNET, "ethernetCsmacd"}, {IF_TYPE_INFINIBAND, "infiniband"})},
    [IF_MTU] = {"ifMtu", .type = COLUMN_INTEGER},
    [IF_SPEED] = {"ifSpeed", .type = COLUMN_GAUGE, FRESH_STATE},
    [IF_PHYS_ADDRESS] = {"ifPhysAddress", .type = COLUMN_ADDRESS, .size = 8},
    [IF_ADMIN_STATUS] = {"ifAdminStatus", .type = COLUMN_INTEGER,
                         .labels = LABELS({IF_UP, "up"}, {IF_DOWN, "down"})},
    [IF_OPER_STATUS] = {"ifOperStatus", .type = COLUMN_INTEGER, FRESH_STATE, "unknown",
                        LABELS({IF_UP, "up"}, {IF_DOWN, "down"}, {IF_UNKNOWN, "unknown"},
                               {IF_NOT_PRESENT, "notPresent"})},
    [IF_LAST_CHANGE] = {"ifLastChange", .type = COLUMN_TIMESTAMP},
    [IF_IN_OCTETS] = {"ifInOctets", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_IN_UNICAST] = {"ifInUcastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_IN_NON_UNICAST] = {"ifInNUcastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_IN_DISCARDS] = {"ifInDiscards", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_IN_ERRORS] = {"ifInErrors", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_OCTETS] = {"ifOutOctets", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_UNICAST] = {"ifOutUcastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_NON_UNICAST] = {"ifOutNUcastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_DISCARDS] = {"ifOutDiscards", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_ERRORS] = {"ifOutErrors", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
};

const struct table if_table = {"ifTable", OBJECT_ID(1, 3, 6, 1, 2, 1, 2, 2, 1), 1, TABLE_COLUMNS(if_columns)};

static const struct column if_x_columns[] = {
    [IF_NAME] = {"ifName", .type = COLUMN_TEXT, .size = PORT_NAME_SIZE},
    [IF_IN_MULTICAST] = {"ifInMulticastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_IN_BROADCAST] = {"ifInBroadcastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_MULTICAST] = {"ifOutMulticastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_OUT_BROADCAST] = {"ifOutBroadcastPkts", .type = COLUMN_COUNTER32, FRESH_COUNTERS},
    [IF_HC_IN_OCTETS] = {"ifHCInOctets", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_IN_UNICAST] = {"ifHCInUcastPkts", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_IN_MULTICAST] = {"ifHCInMulticastPkts", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_IN_BROADCAST] = {"ifHCInBroadcastPkts", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_OUT_OCTETS] = {"ifHCOutOctets", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_OUT_UNICAST] = {"ifHCOutUcastPkts", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_OUT_MULTICAST] = {"ifHCOutMulticastPkts", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_HC_OUT_BROADCAST] = {"ifHCOutBroadcastPkts", .type = COLUMN_COUNTER64, FRESH_COUNTERS},
    [IF_LINK_TRAP_ENABLE] = {"ifLinkUpDownTrapEnable", .type = COLUMN_INTEGER,
                             .labels = LABELS({IF_TRUE, "enabled"}, {IF_FALSE, "disabled"})},
    [IF_HIGH_SPEED] = {"ifHighSpeed", .type = COLUMN_GAUGE, FRESH_STATE},
    [IF_PROMISCUOUS_MODE] = {"ifPromiscuousMode", .type = COLUMN_INTEGER, .labels = truth_labels},
    [IF_CONNECTOR_PRESENT] = {"ifConnectorPresent", .type = COLUMN_INTEGER, .labels = truth_labels},
    [IF_ALIAS] = {"ifAlias", .type = COLUMN_TEXT},
    [IF_DISCONTINUITY] = {"ifCounterDiscontinuityTime", .type = COLUMN_TIMESTAMP},
};

const struct table if_x_table = {"ifXTable", OBJECT_ID(1, 3, 6, 1, 2, 1, 31, 1, 1, 1), 1,
                                 TABLE_COLUMNS(if_x_columns)};
