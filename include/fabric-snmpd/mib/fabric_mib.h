/* The columns of FABRIC-SNMPD-MIB. columns.h explains the lists. */
#pragma once

#include "fabric-snmpd/mib/causes.h"
#include "fabric-snmpd/mib/port_counters.h"
#include "fabric-snmpd/store/snapshot.h"

#include <endian.h>
#include <string.h>

/* In order of severity, but that an unused port counts as ok for the node. */
enum health {
    HEALTH_OK = 1,
    HEALTH_UNUSED = 2,
    HEALTH_UNKNOWN = 3,
    HEALTH_DEGRADED = 4,
    HEALTH_DOWN = 5,
    HEALTH_MISSING = 6,
};

#define HEALTH_LABELS                                                                                        \
    LABELS({HEALTH_OK, "ok"}, {HEALTH_UNUSED, "unused"}, {HEALTH_UNKNOWN, "unknown"},                        \
           {HEALTH_DEGRADED, "degraded"}, {HEALTH_DOWN, "down"}, {HEALTH_MISSING, "missing"})

static inline const char *health_name(enum health health)
{
    return label_name(HEALTH_LABELS, health);
}

enum technology { TECHNOLOGY_INFINIBAND = 1, TECHNOLOGY_OMNI_PATH = 2, TECHNOLOGY_ETHERNET = 3 };

/* InfiniBand's numbers, which sysfs uses for every technology. */
enum link_state { LINK_UNKNOWN = 0, LINK_DOWN = 1, LINK_INITIALIZE = 2, LINK_ARMED = 3, LINK_ACTIVE = 4 };
enum {
    PHYSICAL_UNKNOWN = 0,
    PHYSICAL_POLLING = 2,
    PHYSICAL_DISABLED = 3,
    PHYSICAL_LINK_UP = 5,
    PHYSICAL_TEST = 7
};

enum { TRUTH_TRUE = 1, TRUTH_FALSE = 2 };

enum { FROM_NOWHERE = 1, FROM_MAD = 2, FROM_SYSFS = 3, FROM_ETHTOOL = 4, FROM_NICCTL = 5 };

/* The kinds of InfiniBand's NodeInfo. */
enum node_kind { NODE_NONE = 0, NODE_HOST = 1, NODE_SWITCH = 2, NODE_ROUTER = 3 };

/* What a switch's port is to its link. */
enum link_end {
    END_OF_NO_LINK,
    END_ONLY,      /* the other end is not read: it is a host's, or a dead switch's */
    END_REPORTING, /* it stands for the link */
    END_OTHER,
};

/* What `forget` would do about a finding. */
enum forget_effect { FORGET_NOT_ADVISED, FORGET_ACCEPTS, FORGET_ENDS_SOONER, FORGET_EFFECT_COUNT };

/* Where the parts of a reason start in its text. The advice to run `forget` lies among the remarks. */
struct reason_marks {
    uint8_t far_end, remarks;         /* each is at the end of the text if there is none */
    uint8_t advice, name, advice_end; /* the advice ends with the name to give; all 0 if there is none */
    uint8_t effect;                   /* an enum forget_effect */
};

/* As a cell such as FAB_PORT_REASON_PARTS holds them. */
static inline uint64_t reason_marks_pack(struct reason_marks marks)
{
    uint64_t cell = 0;
    memcpy(&cell, &marks, sizeof marks);
    return le64toh(cell);
}

static inline struct reason_marks reason_marks_unpack(uint64_t cell)
{
    struct reason_marks marks;
    memcpy(&marks, &(uint64_t){htole64(cell)}, sizeof marks);
    return marks;
}

#define STALE_REASON "no fresh data from its collector"

/* What an active Ethernet port has heard on its present link. */
enum lldp_hearing { LLDP_UNHEEDED, LLDP_SILENT, LLDP_HEARD, LLDP_CROWDED, LLDP_CANNOT_LISTEN };

// clang-format off
#define FAB_NODE_COLUMNS(X, MORE) \
    X(NODE_HEALTH,         1, "fabHealth", INTEGER, FRESH_DERIVED, "unknown", HEALTH_LABELS) \
    X(NODE_HEALTH_REASON,  2, "fabHealthReason", TEXT, FRESH_DERIVED, STALE_REASON, .size = REASON_SIZE) \
    X(NODE_PORT_COUNT,     3, "fabPortCount", GAUGE) \
    X(NODE_VERSION,        4, "fabVersion", TEXT, .size = 32) \
    X(NODE_UNSERVED,       5, "fabUnservedDevices", TEXT, .size = REASON_SIZE) \
    X(NODE_CAUSE,          6, "fabHealthCause", INTEGER, FRESH_DERIVED, "noFreshData", cause_labels)

#define FAB_COLLECTOR_COLUMNS(X, MORE) \
    X(FAB_COLLECTOR_NAME,                 2, "fabCollectorName", TEXT, .size = 16) \
    X(FAB_COLLECTOR_STATE,                3, "fabCollectorState", INTEGER, \
      .labels = LABELS({REPORT_OK, "ok"}, {REPORT_NO_HARDWARE, "noHardware"}, {REPORT_FAILING, "failing"}, \
             {REPORT_STARTING, "starting"})) \
    X(FAB_COLLECTOR_LAST_ERROR,           4, "fabCollectorLastError", TEXT, .size = REASON_SIZE) \
    X(FAB_COLLECTOR_SUCCESS_AGE,          5, "fabCollectorSuccessAge", AGE) \
    X(FAB_COLLECTOR_INTERVAL,             6, "fabCollectorInterval", GAUGE) \
    X(FAB_COLLECTOR_CONFIGURED_INTERVAL,  7, "fabCollectorConfiguredInterval", GAUGE) \
    X(FAB_COLLECTOR_DURATION,             8, "fabCollectorDuration", GAUGE)

#define FAB_PORT_COLUMNS(X, MORE) \
    X(FAB_PORT_NAME,                      2, "fabPortName", TEXT, .size = PORT_NAME_SIZE) \
    X(FAB_PORT_HEALTH,                    3, "fabPortHealth", INTEGER, FRESH_DERIVED, "unknown", HEALTH_LABELS) \
    X(FAB_PORT_HEALTH_REASON,             4, "fabPortHealthReason", TEXT, FRESH_DERIVED, \
      STALE_REASON, .size = REASON_SIZE) \
    X(FAB_PORT_TECHNOLOGY,                5, "fabPortTechnology", INTEGER, \
      .labels = LABELS({TECHNOLOGY_INFINIBAND, "infiniband"}, {TECHNOLOGY_OMNI_PATH, "omniPath"}, \
             {TECHNOLOGY_ETHERNET, "ethernet"})) \
    X(FAB_PORT_DRIVER,                    6, "fabPortDriver", TEXT, .size = 32) \
    X(FAB_PORT_FIRMWARE,                  7, "fabPortFirmware", TEXT, .size = 64) \
    X(FAB_PORT_PCI_ADDRESS,               8, "fabPortPciAddress", TEXT, .size = PCI_ADDRESS_SIZE) \
    X(FAB_PORT_GUID,                      9, "fabPortGuid", TEXT, .size = GUID_TEXT_SIZE) \
    X(FAB_PORT_LID,                      10, "fabPortLid", GAUGE, FRESH_STATE) \
    X(FAB_PORT_SM_LID,                   11, "fabPortSmLid", GAUGE, FRESH_STATE) \
    X(FAB_PORT_NETDEV,                   12, "fabPortNetdev", TEXT, .size = 16) \
    X(FAB_PORT_NETDEV_IF_INDEX,          13, "fabPortNetdevIfIndex", INTEGER, FRESH_STATE) \
    X(FAB_PORT_STATE,                    14, "fabPortState", INTEGER, FRESH_STATE, "unknown", \
      LABELS({LINK_UNKNOWN, "unknown"}, {LINK_DOWN, "down"}, {LINK_INITIALIZE, "initialize"}, \
             {LINK_ARMED, "armed"}, {LINK_ACTIVE, "active"})) \
    X(FAB_PORT_PHYSICAL_STATE,           15, "fabPortPhysicalState", INTEGER, FRESH_STATE, "unknown", \
      LABELS({0, "unknown"}, {1, "sleep"}, {2, "polling"}, {3, "disabled"}, {4, "training"}, {5, "linkUp"}, \
             {6, "errorRecovery"}, {7, "phyTest"}, {9, "offline"}, {11, "test"})) \
    X(FAB_PORT_ACTIVE_RATE,              16, "fabPortActiveRate", GAUGE, FRESH_STATE) \
    X(FAB_PORT_EXPECTED_RATE,            17, "fabPortExpectedRate", GAUGE) \
    X(FAB_PORT_WIDTH,                    18, "fabPortWidth", GAUGE, FRESH_STATE) \
    X(FAB_PORT_COUNTER_SOURCE,           19, "fabPortCounterSource", INTEGER, FRESH_COUNTERS, "none", \
      LABELS({FROM_NOWHERE, "none"}, {FROM_MAD, "mad"}, {FROM_SYSFS, "sysfs"}, {FROM_ETHTOOL, "ethtool"}, \
             {FROM_NICCTL, "nicctl"})) \
    X(FAB_PORT_SAMPLE_AGE,               20, "fabPortSampleAge", AGE) \
    X(FAB_PORT_DISCONTINUITY,            21, "fabPortDiscontinuityTime", TIMESTAMP) \
    X(FAB_PORT_FULL_COUNTERS,            22, "fabPortFullCounters", TEXT, FRESH_COUNTERS, .size = REASON_SIZE) \
    X(FAB_PORT_IN_THROUGHPUT,            23, "fabPortInThroughput", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_OUT_THROUGHPUT,           24, "fabPortOutThroughput", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_LINK_DOWNS,        25, "fabPortRecentLinkDowns", GAUGE, FRESH_STATE) \
    X(FAB_PORT_RECENT_SYMBOL_ERRORS,     26, "fabPortRecentSymbolErrors", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_OVERRUNS,          27, "fabPortRecentOverruns", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_INTEGRITY_ERRORS,  28, "fabPortRecentIntegrityErrors", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_UNCORRECTABLE,     29, "fabPortRecentUncorrectable", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_FEC_UNCORRECTABLE, 30, "fabPortRecentFecUncorrectable", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_ERRORS,                   31, "fabPortErrors", COUNTER64, FRESH_COUNTERS) \
    X(FAB_PORT_DAILY_LINK_DOWNS,         35, "fabPortDailyLinkDowns", GAUGE, FRESH_STATE) \
    X(FAB_PORT_RECENT_RECOVERIES,        36, "fabPortRecentLinkRecoveries", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_RCV_ERRORS,        37, "fabPortRecentRcvErrors", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_CRC_ERRORS,        38, "fabPortRecentCrcErrors", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_POST_FEC_ERRORS,   39, "fabPortRecentPostFecErrors", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_RECENT_PAUSE_STORMS,      40, "fabPortRecentPauseStorms", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_FAR_END,                  41, "fabPortFarEnd", TEXT, .size = 65) \
    X(FAB_PORT_FAR_GUID,                 42, "fabPortFarGuid", TEXT, .size = GUID_TEXT_SIZE) \
    X(FAB_PORT_FAR_PORT,                 43, "fabPortFarPort", GAUGE) \
    X(FAB_PORT_FAR_KIND,                 44, "fabPortFarKind", INTEGER, \
      .labels = LABELS({NODE_HOST, "host"}, {NODE_SWITCH, "switch"}, {NODE_ROUTER, "router"})) \
    X(FAB_PORT_WAIT_RATE,                45, "fabPortXmitWaitRate", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_DOWN_REASON,              46, "fabPortDownReason", TEXT, .size = 48) \
    X(FAB_PORT_FAR_DOWN_REASON,          47, "fabPortFarDownReason", TEXT, .size = 48) \
    X(FAB_PORT_CAUSE,                    51, "fabPortCause", INTEGER, FRESH_DERIVED, "noFreshData", cause_labels) \
    X(FAB_PORT_SINCE,                    52, "fabPortSince", GAUGE, FRESH_DERIVED) \
    X(FAB_PORT_CAUSES,                   53, "fabPortCauses", TEXT, FRESH_DERIVED, "noFreshData", \
      .size = REASON_SIZE) \
    X(FAB_PORT_ALERTS,                   54, "fabPortAlerts", INTEGER, FRESH_DERIVED, "true", \
      LABELS({TRUTH_TRUE, "true"}, {TRUTH_FALSE, "false"})) \
    X(FAB_PORT_ALERT_HEALTH,             55, "fabPortAlertHealth", INTEGER, FRESH_DERIVED, "unknown", HEALTH_LABELS) \
    X(FAB_PORT_LABEL,                    56, "fabPortLabel", TEXT, .size = 32) \
    X(FAB_PORT_REASON_PARTS,             57, NOT_SERVED, COUNTER64, FRESH_DERIVED) \
    X(FAB_PORT_LINK_END,                 58, NOT_SERVED, GAUGE) \
    X(FAB_PORT_FAR_NODE,                 59, NOT_SERVED, COUNTER64) \
    X(FAB_PORT_DEVICE,                   60, NOT_SERVED, TEXT, .size = 64) \
    X(FAB_PORT_NUMBER,                   61, NOT_SERVED, GAUGE) \
    X(FAB_PORT_WAIT_SHARE,               62, "fabPortXmitWaitShare", GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_CABLE_CHANGED,            63, NOT_SERVED, TIMESTAMP) \
    X(FAB_PORT_TALLY_START,              64, NOT_SERVED, GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_TALLY,                    65, NOT_SERVED, GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_HOST_TALLY_START,         66, NOT_SERVED, GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_HOST_TALLY,               67, NOT_SERVED, GAUGE, FRESH_COUNTERS) \
    X(FAB_PORT_HOST_ERRORS,              68, NOT_SERVED, COUNTER64, FRESH_COUNTERS) \
    X(FAB_PORT_HOST_FULL_COUNTERS,       69, NOT_SERVED, TEXT, FRESH_COUNTERS, .size = REASON_SIZE) \
    X(FAB_PORT_FAR_LID,                  70, NOT_SERVED, GAUGE) \
    X(FAB_PORT_FAR_PORT_GUID,            71, NOT_SERVED, COUNTER64) \
    X(FAB_PORT_FAR_DESCRIPTION,          72, NOT_SERVED, TEXT, .size = 65) \
    X(FAB_PORT_IN_DISCARDS,              73, NOT_SERVED, COUNTER64, FRESH_COUNTERS) \
    X(FAB_PORT_OUT_DISCARDS,             74, NOT_SERVED, COUNTER64, FRESH_COUNTERS) \
    X(FAB_PORT_FAR_PORT_NAME,            75, "fabPortFarPortName", TEXT, .size = 65) \
    X(FAB_PORT_MTU,                      76, "fabPortMtu", GAUGE, FRESH_STATE) \
    X(FAB_PORT_LLDP,                     77, NOT_SERVED, GAUGE) \
    MORE(FAB_PORT_COUNTERS(PORT_COUNTER_COLUMN))

#define FAB_ROCE_COLUMNS(X, MORE) \
    X(FAB_ROCE_NAME,  2, "fabRoceName", TEXT, .size = PORT_NAME_SIZE) \
    MORE(ROCE_COUNTERS(PORT_COUNTER_COLUMN))
// clang-format on
