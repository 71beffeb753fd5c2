/* The columns that a fabric port has in IF-MIB (RFC 2863). columns.h explains the lists. */
#pragma once

#include "fabric-snmpd/mib/columns.h"

enum { IF_UP = 1, IF_DOWN = 2, IF_UNKNOWN = 4 };
enum { IF_TYPE_ETHERNET = 6, IF_TYPE_INFINIBAND = 199 };
enum { IF_TRUE = 1, IF_FALSE = 2 };

#define TRUTH_LABELS LABELS({IF_TRUE, "true"}, {IF_FALSE, "false"})

enum { IF_ALIAS_SIZE = 64 };

// clang-format off
#define IF_COLUMNS(X, MORE) \
    X(IF_INDEX,            1, "ifIndex", INTEGER) \
    X(IF_DESCR,            2, "ifDescr", TEXT, .size = PORT_NAME_SIZE) \
    X(IF_TYPE,             3, "ifType", INTEGER, \
      .labels = LABELS({IF_TYPE_ETHERNET, "ethernetCsmacd"}, {IF_TYPE_INFINIBAND, "infiniband"})) \
    X(IF_MTU,              4, "ifMtu", INTEGER) \
    X(IF_SPEED,            5, "ifSpeed", GAUGE, FRESH_STATE) \
    X(IF_PHYS_ADDRESS,     6, "ifPhysAddress", ADDRESS, .size = 8) \
    X(IF_ADMIN_STATUS,     7, "ifAdminStatus", INTEGER, .labels = LABELS({IF_UP, "up"}, {IF_DOWN, "down"})) \
    X(IF_OPER_STATUS,      8, "ifOperStatus", INTEGER, FRESH_STATE, "unknown", \
      LABELS({IF_UP, "up"}, {IF_DOWN, "down"}, {IF_UNKNOWN, "unknown"})) \
    X(IF_LAST_CHANGE,      9, "ifLastChange", TIMESTAMP) \
    X(IF_IN_OCTETS,       10, "ifInOctets", COUNTER32, FRESH_TRAFFIC) \
    X(IF_IN_UNICAST,      11, "ifInUcastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_IN_NON_UNICAST,  12, "ifInNUcastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_IN_DISCARDS,     13, "ifInDiscards", COUNTER32, FRESH_COUNTERS) \
    X(IF_IN_ERRORS,       14, "ifInErrors", COUNTER32, FRESH_COUNTERS) \
    X(IF_OUT_OCTETS,      16, "ifOutOctets", COUNTER32, FRESH_TRAFFIC) \
    X(IF_OUT_UNICAST,     17, "ifOutUcastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_OUT_NON_UNICAST, 18, "ifOutNUcastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_OUT_DISCARDS,    19, "ifOutDiscards", COUNTER32, FRESH_COUNTERS) \
    X(IF_OUT_ERRORS,      20, "ifOutErrors", COUNTER32, FRESH_COUNTERS)

#define IF_X_COLUMNS(X, MORE) \
    X(IF_NAME,               1, "ifName", TEXT, .size = PORT_NAME_SIZE) \
    X(IF_IN_MULTICAST,       2, "ifInMulticastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_IN_BROADCAST,       3, "ifInBroadcastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_OUT_MULTICAST,      4, "ifOutMulticastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_OUT_BROADCAST,      5, "ifOutBroadcastPkts", COUNTER32, FRESH_TRAFFIC) \
    X(IF_HC_IN_OCTETS,       6, "ifHCInOctets", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_IN_UNICAST,      7, "ifHCInUcastPkts", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_IN_MULTICAST,    8, "ifHCInMulticastPkts", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_IN_BROADCAST,    9, "ifHCInBroadcastPkts", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_OUT_OCTETS,     10, "ifHCOutOctets", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_OUT_UNICAST,    11, "ifHCOutUcastPkts", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_OUT_MULTICAST,  12, "ifHCOutMulticastPkts", COUNTER64, FRESH_TRAFFIC) \
    X(IF_HC_OUT_BROADCAST,  13, "ifHCOutBroadcastPkts", COUNTER64, FRESH_TRAFFIC) \
    X(IF_LINK_TRAP_ENABLE,  14, "ifLinkUpDownTrapEnable", INTEGER, \
      .labels = LABELS({IF_TRUE, "enabled"}, {IF_FALSE, "disabled"})) \
    X(IF_HIGH_SPEED,        15, "ifHighSpeed", GAUGE, FRESH_STATE) \
    X(IF_PROMISCUOUS_MODE,  16, "ifPromiscuousMode", INTEGER, .labels = TRUTH_LABELS) \
    X(IF_CONNECTOR_PRESENT, 17, "ifConnectorPresent", INTEGER, .labels = TRUTH_LABELS) \
    X(IF_ALIAS,             18, "ifAlias", TEXT, .size = IF_ALIAS_SIZE) \
    X(IF_DISCONTINUITY,     19, "ifCounterDiscontinuityTime", TIMESTAMP)
// clang-format on
