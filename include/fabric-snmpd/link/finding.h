/*
 * What a rule has found: a cause, a severity, when it began, and its numbers. A verdict is the findings about
 * one subject. Neither holds a sentence; reason.h makes those.
 */
#pragma once

#include "fabric-snmpd/mib/fabric_mib.h"

/*
 * X(kind, severity, cause), each followed by what its numbers and its text are. A cause has several kinds
 * where it has several severities or wordings. A kind whose severity is ok is only a remark. A notice is
 * something true that may be meant, and changes no verdict.
 */
#define HEALTH_NOTICE ((enum health)0)
// clang-format off
#define FINDING_KINDS(X) \
    X(VANISHED,               MISSING,  VANISHED) \
    X(DOWN_WHEN_LAST_READ,    DOWN,     LINK_DOWN) \
    X(LINK_DOWN,              DOWN,     LINK_DOWN) \
    X(DOWN_BUT_EXPECTED,      DOWN,     LINK_DOWN)         /* Mb/s */ \
    X(NEVER_CAME_UP,          DOWN,     LINK_DOWN) \
    X(DISABLED,               DOWN,     DISABLED) \
    X(DISABLED_OR_UNCABLED,   DOWN,     DISABLED) \
    X(NEVER_REACHED,          DOWN,     NO_SUBNET_MANAGER) /* seconds */ \
    X(NEVER_ACTIVATED,        DOWN,     NO_SUBNET_MANAGER) /* seconds */ \
    X(UP_BUT_WAITING,         DOWN,     NO_SUBNET_MANAGER) \
    X(DEAD_BOND_MEMBER,       DEGRADED, DEAD_BOND_MEMBER)  /* the member's name */ \
    X(SLOWER_THAN_BEST,       DEGRADED, SLOW)              /* Mb/s now, and at best */ \
    X(SLOWER_THAN_EXPECTED,   DEGRADED, SLOW)              /* Mb/s now, and expected */ \
    X(SLOWER_THAN_PEERS,      DEGRADED, SLOWER_THAN_PEERS) /* Mb/s now, and theirs */ \
    X(LOST_LANES,             DEGRADED, NARROW)            /* lanes now, and whether that is exact */ \
    X(NARROWER_THAN_ALLOWED,  DEGRADED, NARROW)            /* lanes now, and allowed by both ends */ \
    X(ONE_LANE,               DEGRADED, NARROW)            /* lanes now, and enabled */ \
    X(POOR_QUALITY,           DEGRADED, POOR_QUALITY)      /* 1 to 5 */ \
    X(COUNTER_FILLED,         DEGRADED, COUNTER_FILLED)    /* an enum port_counter */ \
    X(TOO_MANY_EVENTS,        DEGRADED, NONE)              /* their count, and the watch, which has the cause */ \
    X(HAD_TOO_MANY_EVENTS,    DEGRADED, NONE)              /* the same; ms that they lie back, and ms left */ \
    X(COUNTER_HAD_FILLED,     DEGRADED, COUNTER_FILLED)    /* an enum port_counter; ms left, as the fourth */ \
    X(FATAL_PCIE_ERRORS,      DEGRADED, FATAL_PCIE_ERRORS) /* their count; ms left, as the fourth */ \
    X(NOT_READ_AGAIN,         DEGRADED, NONE)              /* the first number that it last had */ \
    X(MODULE_ALARM,           DEGRADED, MODULE_ALARM)      /* the alarms */ \
    X(SLOW_PCIE,              DEGRADED, SLOW_PCIE)         /* MT/s and lanes now, and at best; its address */ \
    X(OVERHEATING,            DEGRADED, OVERHEATING)       /* degrees now, and its limit */ \
    X(SETTINGS_CHANGED,       DEGRADED, SETTINGS_CHANGED)  /* a set of settings; its own, and its peers', packed */ \
    X(STALE_STATE,            UNKNOWN,  NO_FRESH_DATA) \
    X(STALE_COUNTERS,         UNKNOWN,  NO_FRESH_DATA) \
    X(COUNTER_FULL,           UNKNOWN,  COUNTER_FULL)      /* an enum port_counter */ \
    X(NODE_BOOTING,           UNKNOWN,  STARTING) \
    X(WATCHER_BOOTING,        UNKNOWN,  STARTING) \
    X(MAY_BE_MERGING,         UNKNOWN,  STARTING) \
    X(SUBNET_NOT_CONFIGURED,  UNKNOWN,  NO_SUBNET_MANAGER) \
    X(SPARE,                  UNUSED,   SPARE) \
    X(NO_LINK_SINCE_BOOT,     UNUSED,   NEVER_ACTIVE) \
    X(TURNED_OFF,             UNUSED,   NEVER_ACTIVE) \
    X(NOT_CABLED,             UNUSED,   NEVER_ACTIVE) \
    X(WAITING,                UNUSED,   NO_SUBNET_MANAGER) \
    X(HOST_NOT_ACTIVE_YET,    UNUSED,   NO_SUBNET_MANAGER) \
    X(HOST_OFF,               UNUSED,   HOST_OFF) \
    X(IN_GUEST,               UNUSED,   LENT) \
    X(IN_CONTAINER,           UNUSED,   LENT) \
    X(NETDEV_LEAVING,         UNUSED,   LENT) \
    X(NETDEV_RETURNED_OFF,    UNUSED,   LENT) \
    X(ACTIVE,                 OK,       NONE)              /* Mb/s, or 0 */ \
    X(SLOWER_THAN_ALLOWED,    OK,       NONE)              /* Mb/s that both ends allow */ \
    X(TWO_LANES,              OK,       NONE) \
    X(NETDEV_ELSEWHERE,       OK,       NONE) \
    X(COUNTED_ELSEWHERE,      OK,       NONE)              /* the port that counts its wire */ \
    X(WIRE_NOT_READABLE,      OK,       NONE) \
    X(FULL_COUNTER,           NOTICE,   FULL_COUNTER)      /* an enum port_counter */ \
    X(DISCARDS,               NOTICE,   DISCARDS)          /* their count; why, as the second text */ \
    X(NONFATAL_PCIE_ERRORS,   NOTICE,   NONFATAL_PCIE_ERRORS) /* their count */ \
    X(MODULE_WARNING,         NOTICE,   MODULE_WARNING)    /* the warnings */ \
    X(SPEED_LIMITED,          NOTICE,   SPEED_LIMITED)     /* a lane's Mb/s enabled, and supported; 1 if far */ \
    X(NEVER_LINKED,           NOTICE,   NEVER_LINKED) \
    X(UNLIKE_SETTINGS,        NOTICE,   UNLIKE_SETTINGS)   /* as SETTINGS_CHANGED */ \
    /* Of a switch's port. */ \
    X(RAIL_DOWN,              DOWN,     LINK_DOWN) \
    X(DOWN_FOR_A_REASON,      DOWN,     LINK_DOWN)         /* the reason */ \
    X(KEPT_IN_INITIALIZE,     DOWN,     NO_SUBNET_MANAGER) /* the reason */ \
    X(UNWIRED,                UNUSED,   NEVER_ACTIVE) \
    X(RAIL_WAITING,           DOWN,     NO_SUBNET_MANAGER) \
    X(SLOWER_THAN_PARALLEL,   DEGRADED, SLOWER_THAN_PEERS) /* Mb/s now, and the other cable's */ \
    X(SLOWER_THAN_HOSTS,      DEGRADED, SLOWER_THAN_PEERS) /* a lane's Mb/s now, and theirs */ \
    X(SWITCH_RESTARTING,      UNKNOWN,  STARTING) \
    X(SWITCH_AWAY,            UNUSED,   SPARE) \
    X(HOST_PARTLY_UP,         NOTICE,   HOST_PARTLY_UP) \
    X(NARROWER_THAN_HOSTS,    NOTICE,   NARROWER_THAN_PEERS) /* lanes now, and theirs */ \
    X(PLANNED_CABLE_ABSENT,   DOWN,     LINK_DOWN)         /* its far end, if that is no known switch */ \
    X(MISCABLED,              DEGRADED, MISCABLED)         /* what the plan says */ \
    X(WRONG_RAIL,             NOTICE,   WRONG_RAIL)        /* its host's device, and most others' */ \
    X(SAME_LEVEL,             NOTICE,   SAME_LEVEL)        /* the level */ \
    X(JOINED_RAILS,           NOTICE,   JOINED_RAILS) \
    /* Of a node. */ \
    X(EXPECTED_RATE_UNMATCHED, MISSING, EXPECTED_PORT)     /* the glob */ \
    X(TOO_FEW_PORTS,          MISSING,  EXPECTED_PORT)     /* found, and expected; the glob */ \
    X(DRIVERLESS_CARDS,       MISSING,  DRIVERLESS_CARD)   /* their count; the first one's address */ \
    X(NO_ACTIVE_PORT,         DOWN,     NO_ACTIVE_PORT) \
    X(PORTS_MAY_COME_UP,      UNKNOWN,  STARTING) \
    X(COLLECTOR_STARTING,     UNKNOWN,  STARTING) \
    X(CARD_WITHOUT_RDMA,      NOTICE,   CARD_WITHOUT_RDMA) \
    X(MEMORY_SET_ASIDE,       NOTICE,   MEMORY_SET_ASIDE)  /* the number of the copy; the file's name */ \
    /* Of a switch. */ \
    X(SWITCH_DEAD,            DOWN,     DEAD_SWITCH) \
    X(SWITCH_OVERHEATING,     DEGRADED, OVERHEATING)       /* degrees now, and its limit */ \
    X(FAILED_FAN,             DEGRADED, FAILED_FAN)        /* its number */ \
    X(SWITCH_REPLACED,        OK,       NONE)              /* the GUID of the new one */ \
    X(SWITCH_FORGOTTEN,       OK,       NONE) \
    X(SWITCH_OUT_OF_REACH,    UNKNOWN,  OUT_OF_REACH) \
    X(SWITCH_ANSWERS,         OK,       NONE) \
    X(FEWER_UPLINKS,          NOTICE,   FEWER_UPLINKS)     /* its own, and most peers' */ \
    X(FEWER_SPINES,           NOTICE,   FEWER_UPLINKS)     /* the same */ \
    /* Of a subnet. */ \
    X(CANNOT_WATCH,           DOWN,     CANNOT_WATCH)      /* the local port, and why */ \
    X(NO_SUBNET_MANAGER,      DOWN,     NO_SUBNET_MANAGER) \
    X(PAST_LIMIT,             DEGRADED, PAST_LIMIT) \
    X(DUPLICATE_GUID,         DEGRADED, DUPLICATE_GUID)    /* the GUID, and a port that leads to it; its switch */ \
    X(SWITCHES_OUT_OF_REACH,  DEGRADED, OUT_OF_REACH)      /* their count, and that of all */ \
    X(HIGH_LIDS,              DEGRADED, NO_COUNTERS)       /* the count of nodes */ \
    X(NO_COUNTERS,            DEGRADED, NO_COUNTERS)       /* the count of switches, and that of all */ \
    X(CANNOT_SEND,            DEGRADED, CANNOT_WATCH)      /* an errno; the local port */ \
    X(NO_MASTER,              DEGRADED, NO_MASTER)         /* the last one */ \
    X(UNREAD_LINKS,           DEGRADED, UNREAD_LINKS)      /* their count */ \
    X(NEW_MASTER,             OK,       NONE)              /* its name */ \
    X(UNUSED_PLAN_LINES,      NOTICE,   UNUSED_PLAN_LINES) /* which, and why */ \
    X(NOT_SWEPT,              UNKNOWN,  STARTING) \
    X(WATCHED,                OK,       NONE)              /* the local port */

#define FINDING_CONSTANT(kind, ...) FINDING_##kind,
enum finding_kind { NO_FINDING, FINDING_KINDS(FINDING_CONSTANT) FINDING_KIND_COUNT };
#undef FINDING_CONSTANT
// clang-format on

/* All zeros is none. */
struct finding {
    enum finding_kind kind;
    enum cause cause;
    enum health severity;
    int64_t since_ms; /* 0 if that is not known */
    uint64_t numbers[4];
    const char *texts[2]; /* only lent */
    bool is_at_far_end;   /* a host's counters have shown it to the watcher */
};

/* Gives a finding the cause and the severity of its kind. */
struct finding finding_complete(struct finding finding);

/* The first kind in the list that has this cause, or none. */
enum finding_kind finding_kind_of(enum cause cause);

static inline bool finding_is_notice(const struct finding *finding)
{
    return finding->severity == HEALTH_NOTICE;
}

/* FINDING(SLOWER_THAN_BEST, .numbers = {now, best}) */
#define FINDING(...) finding_complete((struct finding){.kind = FINDING_##__VA_ARGS__})

enum { MOST_FINDINGS = 40 };

struct verdict {
    enum health health; /* the worst finding's severity */
    size_t count;
    struct finding findings[MOST_FINDINGS]; /* the worst first; of equals, the one that was added first */
};

/* Makes it a verdict with no finding, whose health is 0. */
static inline void verdict_clear(struct verdict *verdict)
{
    verdict->health = 0;
    verdict->count = 0;
}

/* A finding of no kind, or whose cause it already has, is passed over. */
void verdict_add(struct verdict *verdict, struct finding finding);

/* NULL if it has no finding with that cause. */
const struct finding *verdict_find(const struct verdict *verdict, enum cause cause);

/* The worst finding's. */
static inline enum cause verdict_cause(const struct verdict *verdict)
{
    return verdict->health ? verdict->findings[0].cause : CAUSE_NONE;
}

/* Writes the label of each cause, such as "linkDown,flapping", but no notice's; "" if there is none. */
void verdict_list_causes(const struct verdict *verdict, char *text, size_t size);
