/* The columns of OPA-STAT-MIB and MELLANOX-IF-VPI-MIB. columns.h explains the lists. */
#pragma once

#include "fabric-snmpd/mib/port_counters.h"

enum { MELLANOX_NOT_AVAILABLE = 100 };

// clang-format off
#define OPA_COLUMNS(X, MORE) \
    X(OPA_LINK_QUALITY, 28, "linkQuality", INTEGER, FRESH_COUNTERS, "unknown", \
      LABELS({0, "unknown"}, {1, "bad"}, {2, "poor"}, {3, "good"}, {4, "veryGood"}, {5, "excellent"})) \
    MORE(OPA_COUNTERS(PORT_COUNTER_COLUMN))

#define MELLANOX_COLUMNS(X, MORE) \
    X(MELLANOX_INDEX,             1, "mellanoxIfVPIIndex", INTEGER) \
    X(MELLANOX_PHYSICAL_STATE,    2, "mellanoxIfVPIIbPortPhysicalState", INTEGER, FRESH_STATE, "notAvailable", \
      LABELS({0, "noStateChange"}, {1, "sleep"}, {2, "polling"}, {3, "disabled"}, \
             {4, "portConfigurationTraining"}, {5, "linkUp"}, {6, "linkErrorRecovery"}, {7, "phyTest"}, \
             {MELLANOX_NOT_AVAILABLE, "notAvailable"})) \
    X(MELLANOX_LOGICAL_STATE,     3, "mellanoxIfVPIIbPortLogicalState", INTEGER, FRESH_STATE, "notAvailable", \
      LABELS({0, "noState"}, {1, "down"}, {2, "initialize"}, {3, "armed"}, {4, "active"}, \
             {MELLANOX_NOT_AVAILABLE, "notAvailable"})) \
    X(MELLANOX_GUID,              4, "mellanoxIfVPIIbPortGuid", TEXT, .size = GUID_TEXT_SIZE) \
    X(MELLANOX_XMIT_WAIT,         5, "mellanoxIfVPIPortXmitWait", COUNTER64, FRESH_COUNTERS, \
      .counter = PORT_XMIT_WAIT) \
    X(MELLANOX_ADMIN_SPEED,       7, "mellanoxIfVPIPortAdminSpeed", GAUGE, FRESH_STATE) \
    X(MELLANOX_SUBNET_NAME,       8, "mellanoxIfVPISubnetName", TEXT) \
    X(MELLANOX_SUBNET_PREFIX,     9, "mellanoxIfVPISubnetPrefix", TEXT, .size = GUID_TEXT_SIZE) \
    X(MELLANOX_LOCAL_IDENTIFIER, 10, "mellanoxIfVPIIbLocalIdentifier", INTEGER) \
    MORE(MELLANOX_COUNTERS(PORT_COUNTER_COLUMN))
// clang-format on
