/* The columns of FABRIC-SNMPD-MIB that list the subnets, and the standard ones that only a switch has. */
#pragma once

#include "fabric-snmpd/mib/fabric_mib.h"

enum { CONTEXT_SIZE = sizeof "sw-0123456789abcdef", NODE_TEXT_SIZE = 65 };
enum { END_NAME_SIZE = NODE_TEXT_SIZE + sizeof " port 255 (cage 255/2/2)" };
enum { MOST_BAD_LINKS = 64, MOST_EVENTS = 32 };

/* Each collector lists its own notices for the commands, and fabNoticeTable serves the first of them. */
enum { MOST_LISTED_NOTICES = 4096, MOST_SERVED_NOTICES = 64 };

/* The same holds for the roots of congestion. */
enum { MOST_LISTED_ROOTS = 4096, MOST_SERVED_ROOTS = 64 };

enum root_kind { ROOT_SLOW_RECEIVER = 1, ROOT_INCAST = 2, ROOT_FULL_TRUNK = 3, ROOT_KIND_END };

enum reach { REACH_ANSWERING = 1, REACH_OUT = 2, REACH_DEAD = 3, REACH_UNKNOWN = 4 };

enum { LLDP_PORT_IS_NAMED = 5, LLDP_CHASSIS_IS_LOCAL = 7 };

// clang-format off
#define SUBNET_COLUMNS(X, MORE) \
    X(SUBNET_PORT,           2, "fabSubnetPort", TEXT, .size = PORT_NAME_SIZE) \
    X(SUBNET_HEALTH,         3, "fabSubnetHealth", INTEGER, FRESH_DERIVED, "unknown", HEALTH_LABELS) \
    X(SUBNET_REASON,         4, "fabSubnetHealthReason", TEXT, FRESH_DERIVED, STALE_REASON, .size = REASON_SIZE) \
    X(SUBNET_SWITCHES,       5, "fabSubnetSwitches", GAUGE) \
    X(SUBNET_DEAD,           6, "fabSubnetDeadSwitches", GAUGE, FRESH_DERIVED) \
    X(SUBNET_OUT_OF_REACH,   7, "fabSubnetSwitchesOutOfReach", GAUGE, FRESH_DERIVED) \
    X(SUBNET_PORTS,          8, "fabSubnetSwitchPorts", GAUGE) \
    X(SUBNET_BAD_LINKS,      9, "fabSubnetBadLinks", GAUGE, FRESH_DERIVED) \
    X(SUBNET_SMPS,          10, "fabSubnetSweepSmps", GAUGE, FRESH_DERIVED) \
    X(SUBNET_MASTER,        11, "fabSubnetMaster", TEXT, FRESH_DERIVED, .size = NODE_TEXT_SIZE)

#define SWITCH_COLUMNS(X, MORE) \
    X(SWITCH_NAME,           2, "fabSwitchName", TEXT, .size = NODE_TEXT_SIZE) \
    X(SWITCH_CONTEXT,        3, "fabSwitchContext", TEXT, .size = CONTEXT_SIZE) \
    X(SWITCH_DESCRIPTION,    4, "fabSwitchDescription", TEXT, .size = NODE_TEXT_SIZE) \
    X(SWITCH_SUBNET,         5, "fabSwitchSubnet", INTEGER) \
    X(SWITCH_LID,            6, "fabSwitchLid", GAUGE, FRESH_STATE) \
    X(SWITCH_REACH,          7, "fabSwitchReach", INTEGER, FRESH_DERIVED, "unknown", \
      LABELS({REACH_ANSWERING, "answering"}, {REACH_OUT, "outOfReach"}, {REACH_DEAD, "dead"}, \
             {REACH_UNKNOWN, "unknown"})) \
    X(SWITCH_HEALTH,         8, "fabSwitchHealth", INTEGER, FRESH_DERIVED, "unknown", HEALTH_LABELS) \
    X(SWITCH_REASON,         9, "fabSwitchHealthReason", TEXT, FRESH_DERIVED, STALE_REASON, .size = REASON_SIZE) \
    X(SWITCH_PORTS,         10, "fabSwitchPorts", GAUGE) \
    X(SWITCH_ACTIVE_PORTS,  11, "fabSwitchActivePorts", GAUGE, FRESH_STATE) \
    X(SWITCH_CAUSE,         12, "fabSwitchCause", INTEGER, FRESH_DERIVED, "noFreshData", cause_labels) \
    X(SWITCH_LEVEL,         13, "fabSwitchLevel", GAUGE) \
    X(SWITCH_UPLINKS,       14, "fabSwitchUplinks", GAUGE) \
    X(SWITCH_ACTIVE_UPLINKS, 15, "fabSwitchActiveUplinks", GAUGE, FRESH_STATE) \
    X(SWITCH_TELLS_WAIT,    27, NOT_SERVED, GAUGE) \
    X(SWITCH_SILENT_SINCE,  28, NOT_SERVED, GAUGE) \
    X(SWITCH_REASON_PARTS,  29, NOT_SERVED, COUNTER64, FRESH_DERIVED) \
    X(SWITCH_PANEL,         30, NOT_SERVED, GAUGE) \
    X(SWITCH_GUID,          31, NOT_SERVED, COUNTER64)

#define BAD_LINK_COLUMNS(X, MORE) \
    X(BAD_LINK_SWITCH,       2, "fabBadLinkSwitch", TEXT, FRESH_DERIVED, .size = NODE_TEXT_SIZE) \
    X(BAD_LINK_PORT,         3, "fabBadLinkPort", GAUGE, FRESH_DERIVED) \
    X(BAD_LINK_FAR_END,      4, "fabBadLinkFarEnd", TEXT, FRESH_DERIVED, .size = NODE_TEXT_SIZE) \
    X(BAD_LINK_FAR_PORT,     5, "fabBadLinkFarPort", GAUGE, FRESH_DERIVED) \
    X(BAD_LINK_HEALTH,       6, "fabBadLinkHealth", INTEGER, FRESH_DERIVED, .labels = HEALTH_LABELS) \
    X(BAD_LINK_REASON,       7, "fabBadLinkReason", TEXT, FRESH_DERIVED, .size = REASON_SIZE)

#define EVENT_COLUMNS(X, MORE) \
    X(EVENT_SUBJECT,         2, "fabEventSubject", TEXT, .size = END_NAME_SIZE) \
    X(EVENT_CONTEXT,         3, "fabEventContext", TEXT, .size = CONTEXT_SIZE) \
    X(EVENT_HEALTH,          4, "fabEventHealth", INTEGER, .labels = HEALTH_LABELS) \
    X(EVENT_REASON,          5, "fabEventReason", TEXT, .size = REASON_SIZE) \
    X(EVENT_TIME,            6, "fabEventTime", TIMESTAMP)

#define NOTICE_COLUMNS(X, MORE) \
    X(NOTICE_KIND,           2, "fabNoticeKind", INTEGER, FRESH_DERIVED, .labels = cause_labels) \
    X(NOTICE_SWITCH,         3, "fabNoticeSwitch", TEXT, FRESH_DERIVED, .size = NODE_TEXT_SIZE) \
    X(NOTICE_PORT,           4, "fabNoticePort", TEXT, FRESH_DERIVED, .size = PORT_NAME_SIZE) \
    X(NOTICE_TEXT,           5, "fabNoticeText", TEXT, FRESH_DERIVED, .size = REASON_SIZE) \
    X(NOTICE_TEXT_PARTS,    29, NOT_SERVED, COUNTER64, FRESH_DERIVED) \
    X(NOTICE_SWITCH_GUID,   30, NOT_SERVED, COUNTER64) \
    X(NOTICE_PORT_NUMBER,   31, NOT_SERVED, GAUGE)

#define CONGESTION_COLUMNS(X, MORE) \
    X(CONGESTION_KIND,       2, "fabCongestionKind", INTEGER, FRESH_DERIVED, \
      .labels = LABELS({ROOT_SLOW_RECEIVER, "slowReceiver"}, {ROOT_INCAST, "incast"}, {ROOT_FULL_TRUNK, "fullTrunk"})) \
    X(CONGESTION_SWITCH,     3, "fabCongestionSwitch", TEXT, FRESH_DERIVED, .size = NODE_TEXT_SIZE) \
    X(CONGESTION_PORT,       4, "fabCongestionPort", GAUGE, FRESH_DERIVED) \
    X(CONGESTION_PORTS,      5, "fabCongestionPorts", TEXT, FRESH_DERIVED, .size = 64) \
    X(CONGESTION_FAR_END,    6, "fabCongestionFarEnd", TEXT, FRESH_DERIVED, .size = END_NAME_SIZE) \
    X(CONGESTION_WAIT,       7, "fabCongestionWaitShare", GAUGE, FRESH_DERIVED) \
    X(CONGESTION_USE,        8, "fabCongestionUseShare", GAUGE, FRESH_DERIVED) \
    X(CONGESTION_HELD,       9, "fabCongestionHeldLinks", GAUGE, FRESH_DERIVED) \
    X(CONGESTION_SINCE,     10, "fabCongestionSince", GAUGE, FRESH_DERIVED) \
    X(ROOT_SWITCH_GUID,     20, NOT_SERVED, COUNTER64) \
    X(ROOT_KIND,            21, NOT_SERVED, GAUGE) \
    X(ROOT_PORT,            22, NOT_SERVED, GAUGE) \
    X(ROOT_WAIT,            23, NOT_SERVED, GAUGE) \
    X(ROOT_USE,             24, NOT_SERVED, GAUGE) \
    X(ROOT_HELD,            25, NOT_SERVED, GAUGE) \
    X(ROOT_SINCE,           26, NOT_SERVED, GAUGE) \
    X(ROOT_PORTS,           27, NOT_SERVED, COUNTER64) \
    X(ROOT_PORTS_FROM_64,   28, NOT_SERVED, COUNTER64) \
    X(ROOT_PORTS_FROM_128,  29, NOT_SERVED, COUNTER64) \
    X(ROOT_PORTS_FROM_192,  30, NOT_SERVED, COUNTER64)

#define SYSTEM_COLUMNS(X, MORE) \
    X(SYSTEM_DESCR,          1, "sysDescr", TEXT, .size = REASON_SIZE) \
    X(SYSTEM_OBJECT_ID,      2, "sysObjectID", OID, .size = 64) \
    X(SYSTEM_UP_TIME,        3, "sysUpTime", UPTIME) \
    X(SYSTEM_CONTACT,        4, "sysContact", TEXT) \
    X(SYSTEM_NAME,           5, "sysName", TEXT, .size = NODE_TEXT_SIZE) \
    X(SYSTEM_LOCATION,       6, "sysLocation", TEXT) \
    X(SYSTEM_SERVICES,       7, "sysServices", INTEGER)

#define INTERFACES_COLUMNS(X, MORE) \
    X(IF_NUMBER,             1, "ifNumber", INTEGER)

#define LLDP_LOCAL_COLUMNS(X, MORE) \
    X(LLDP_CHASSIS_KIND,     1, "lldpLocChassisIdSubtype", INTEGER) \
    X(LLDP_CHASSIS,          2, "lldpLocChassisId", TEXT, .size = GUID_TEXT_SIZE) \
    X(LLDP_SYSTEM,           3, "lldpLocSysName", TEXT, .size = NODE_TEXT_SIZE)

#define LLDP_PORT_COLUMNS(X, MORE) \
    X(LLDP_PORT_KIND,        2, "lldpLocPortIdSubtype", INTEGER) \
    X(LLDP_PORT,             3, "lldpLocPortId", TEXT, .size = PORT_NAME_SIZE)

#define LLDP_REMOTE_COLUMNS(X, MORE) \
    X(LLDP_FAR_CHASSIS_KIND, 4, "lldpRemChassisIdSubtype", INTEGER) \
    X(LLDP_FAR_CHASSIS,      5, "lldpRemChassisId", TEXT, .size = GUID_TEXT_SIZE) \
    X(LLDP_FAR_PORT_KIND,    6, "lldpRemPortIdSubtype", INTEGER) \
    X(LLDP_FAR_PORT,         7, "lldpRemPortId", TEXT, .size = PORT_NAME_SIZE) \
    X(LLDP_FAR_SYSTEM,       9, "lldpRemSysName", TEXT, .size = NODE_TEXT_SIZE) \
    X(LLDP_FAR_DESCRIPTION, 10, "lldpRemSysDesc", TEXT, .size = 32)
// clang-format on

/* A switch's context is "sw-" and its node GUID in 16 lower-case hex digits. */
struct context_name {
    char text[CONTEXT_SIZE];
};

struct context_name context_name_of(uint64_t guid);

/* False if it is no switch's. */
bool context_name_parse(const char *text, size_t length, uint64_t *guid);

/* Reads a word that a person has typed: a context in any letter case, or a GUID. */
bool context_name_read_guid(const char *text, uint64_t *guid);

extern const struct root_words {
    const char *name, *with_article;
} root_words[ROOT_KIND_END];

/* "waits 72%, carries 24%; holds up 31 links". The shares are in hundredths of a percent. */
struct root_text {
    char text[96];
} root_describe(enum root_kind kind, unsigned wait, unsigned use, unsigned held);
