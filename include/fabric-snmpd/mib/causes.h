/* FabricCause: why a port, a switch or a node has its health. The numbers and labels are released. */
#pragma once

#include "fabric-snmpd/mib/columns.h"

// clang-format off
#define CAUSES(X) \
    X(CAUSE_NONE,                  1, "none") \
    X(CAUSE_VANISHED,              2, "vanished") \
    X(CAUSE_LINK_DOWN,             3, "linkDown") \
    X(CAUSE_DISABLED,              4, "disabled") \
    X(CAUSE_NO_SUBNET_MANAGER,     5, "noSubnetManager") \
    X(CAUSE_LENT,                  6, "lent") \
    X(CAUSE_NEVER_ACTIVE,          7, "neverActive") \
    X(CAUSE_SPARE,                 8, "spare") \
    X(CAUSE_HOST_OFF,              9, "hostOff") \
    X(CAUSE_STARTING,             10, "starting") \
    X(CAUSE_NO_FRESH_DATA,        11, "noFreshData") \
    X(CAUSE_COUNTER_FULL,         12, "counterFull") \
    X(CAUSE_DEAD_BOND_MEMBER,     20, "deadBondMember") \
    X(CAUSE_SLOW,                 21, "slow") \
    X(CAUSE_SLOWER_THAN_PEERS,    22, "slowerThanPeers") \
    X(CAUSE_NARROW,               23, "narrow") \
    X(CAUSE_POOR_QUALITY,         24, "poorQuality") \
    X(CAUSE_COUNTER_FILLED,       25, "counterFilled") \
    X(CAUSE_FLAPPING,             26, "flapping") \
    X(CAUSE_SYMBOL_ERRORS,        27, "symbolErrors") \
    X(CAUSE_RECEIVE_ERRORS,       28, "receiveErrors") \
    X(CAUSE_CRC_ERRORS,           29, "crcErrors") \
    X(CAUSE_POST_FEC_ERRORS,      30, "postFecErrors") \
    X(CAUSE_OVERRUNS,             31, "overruns") \
    X(CAUSE_INTEGRITY_ERRORS,     32, "integrityErrors") \
    X(CAUSE_UNCORRECTABLE_ERRORS, 33, "uncorrectableErrors") \
    X(CAUSE_UNCORRECTABLE_FEC,    34, "uncorrectableFec") \
    X(CAUSE_PAUSE_STORMS,         35, "pauseStorms") \
    X(CAUSE_LINK_RECOVERIES,      36, "linkRecoveries") \
    X(CAUSE_MODULE_ALARM,         37, "moduleAlarm") \
    X(CAUSE_SLOW_PCIE,            38, "slowPcie") \
    X(CAUSE_OVERHEATING,          39, "overheating") \
    X(CAUSE_FATAL_PCIE_ERRORS,    40, "fatalPcieErrors") \
    X(CAUSE_MISCABLED,            41, "miscabled") \
    X(CAUSE_SETTINGS_CHANGED,     42, "settingsChanged") \
    X(CAUSE_NO_ACTIVE_PORT,       60, "noActivePort") \
    X(CAUSE_DRIVERLESS_CARD,      61, "driverlessCard") \
    X(CAUSE_EXPECTED_PORT,        62, "expectedPortMissing") \
    X(CAUSE_COLLECTOR_FAILING,    63, "collectorFailing") \
    X(CAUSE_DEAD_SWITCH,          80, "deadSwitch") \
    X(CAUSE_OUT_OF_REACH,         81, "outOfReach") \
    X(CAUSE_CANNOT_WATCH,         82, "cannotWatch") \
    X(CAUSE_PAST_LIMIT,           83, "pastLimit") \
    X(CAUSE_DUPLICATE_GUID,       84, "duplicateGuid") \
    X(CAUSE_NO_COUNTERS,          85, "noCounters") \
    X(CAUSE_FAILED_FAN,           86, "failedFan") \
    X(CAUSE_NO_MASTER,            87, "noMaster") \
    X(CAUSE_UNREAD_LINKS,         88, "unreadLinks") \
    X(CAUSE_FULL_COUNTER,        100, "fullCounter") \
    X(CAUSE_DISCARDS,            101, "discards") \
    X(CAUSE_MODULE_WARNING,      102, "moduleWarning") \
    X(CAUSE_NONFATAL_PCIE_ERRORS, 103, "nonFatalPcieErrors") \
    X(CAUSE_SPEED_LIMITED,       104, "speedLimited") \
    X(CAUSE_NEVER_LINKED,        105, "neverLinked") \
    X(CAUSE_CARD_WITHOUT_RDMA,   106, "cardWithoutRdma") \
    X(CAUSE_MEMORY_SET_ASIDE,    107, "memorySetAside") \
    X(CAUSE_HOST_PARTLY_UP,      108, "hostPartlyUp") \
    X(CAUSE_NARROWER_THAN_PEERS, 109, "narrowerThanPeers") \
    X(CAUSE_FEWER_UPLINKS,       110, "fewerUplinks") \
    X(CAUSE_WRONG_RAIL,          111, "wrongRail") \
    X(CAUSE_SAME_LEVEL,          112, "sameLevel") \
    X(CAUSE_JOINED_RAILS,        113, "joinedRails") \
    X(CAUSE_UNUSED_PLAN_LINES,   114, "unusedPlanLines") \
    X(CAUSE_UNLIKE_SETTINGS,     115, "unlikeSettings")

#define CAUSE_CONSTANT(constant, number, label) constant = (number),
enum cause { CAUSES(CAUSE_CONSTANT) };
#undef CAUSE_CONSTANT
// clang-format on

extern const struct label cause_labels[];

/* The causes from this one on are those of notices. */
enum { FIRST_NOTICE = CAUSE_FULL_COUNTER };

typedef unsigned __int128 cause_set;
#define CAUSE_BIT(cause) ((cause_set)1 << (cause))

static inline const char *cause_name(enum cause cause)
{
    return label_name(cause_labels, cause);
}
