/*
 * The subnets that are watched, their switches, and the links between them. The two ends of a link are paired
 * here, and nowhere else.
 */
#pragma once

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/link/health.h"
#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/mad/opa_smp.h"
#include "fabric-snmpd/mad/pma.h"
#include "fabric-snmpd/mad/smp.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/modules/module.h"
#include "fabric-snmpd/subnet/presence.h"
#include "fabric-snmpd/util/unrest.h"

/* After this many sweeps a subnet cannot be watched, and a doubted cable leads to a second switch with the
 * same GUID. */
enum { SWEEPS_FOR_PROOF = 2 };

/* A standby subnet manager takes over, and a master routes around a pulled cable, in fewer sweeps. */
enum { MOST_UNREAD_SWEEPS = 3 };

/* What can be asked by directed route. The first four are about a port, and the others about a switch. */
enum question_kind {
    ASK_STATE,
    ASK_NEIGHBOUR,
    ASK_NEIGHBOUR_NAME,
    ASK_HOST_END,
    PORT_QUESTIONS,
    ASK_ADDRESS = PORT_QUESTIONS,
    ASK_NAME,
    ASK_IDENTITY,
};
enum { SWITCH_QUESTIONS = ASK_IDENTITY - PORT_QUESTIONS };

/* Why a question waits to be asked, in rising order of haste. These numbers are saved. */
enum need {
    NEED_NONE,
    NEED_TURN,   /* only because its turn has come */
    NEED_DOUBT,  /* something may have changed */
    NEED_CHANGE, /* something has */
};

/* The planner's queues, in the order in which they are served. */
enum queue {
    QUEUE_SILENT_SWITCHES,
    QUEUE_CHANGED_TRUNKS,
    QUEUE_CHANGED_OTHERS,
    QUEUE_DOUBTED_TRUNKS,
    QUEUE_DOUBTED_OTHERS,
    QUEUE_DEAD_SWITCHES,
    QUEUE_SILENT_NEIGHBOURS,
    QUEUE_TRUNKS_IN_TURN,
    QUEUE_OTHERS_IN_TURN,
    QUEUE_COUNT,
};

/* Whether a port or a switch can be asked something now. */
enum turn { TURN_READY, TURN_ASKED, TURN_DEFERRED /* to the next sweep */ };

/* A link's link-downs that may yet turn out to be a host's boot, or a switch's restart. */
struct unjudged_downs {
    int64_t first_ms, last_ms; /* the second is kept when they have been judged */
    uint16_t count;
    uint16_t newest;  /* those of the last sweep that had any */
    uint8_t absences; /* of a minute or more among them */
};

/* The host at a switch's port. */
struct host_end {
    struct link link; /* the host's own port, with its error counters only */
    struct pma_capabilities capabilities;
    uint64_t errors_hash; /* of the readings that were last believed; 0 before the first */
    uint32_t due_sweep;   /* its counters are left alone until then */
    uint32_t lid_sweep;   /* in which its LID was last read */
    uint16_t lid;         /* 0 until it has been read on the present link */
    uint16_t device_id;
    uint16_t wait_share; /* up to `wait_ms`, or NO_SHARE. Its tick is guessed, so it is never served. */
    uint8_t silences;    /* sweeps in a row that gave no counters */

    uint64_t wait;   /* its last reading of 64 bits */
    int64_t wait_ms; /* when that was read, or 0 */

    int64_t siblings_changed_ms; /* as in struct expectation */
    int64_t left_out_ms;         /* since when another link of the host has been active, and this one not */
    uint64_t sibling_words;      /* what those had sent by then */
    uint8_t quiet_readings;      /* in a row, with no news */
    bool has_high_lid;           /* so it cannot be read */
    bool has_sibling;
    bool has_active_sibling;
    bool is_left_out;   /* for long enough that it is no boot */
    bool is_rail_down;  /* and the host has sent meanwhile; it lasts until the link is active */
    bool may_stay_down; /* `forget` has accepted that */
};

/* What the events have last said of a port. Its findings are in the event log's own set. */
enum { FAR_HASH_BITS = 29 };
struct port_logged {
    unsigned far_hash : FAR_HASH_BITS;
    unsigned has_finding : 1;
    unsigned is_down : 1;    /* a host's link */
    unsigned has_waited : 1; /* for the host's other links to go down too */
};

/* The same of a switch. */
struct switch_logged {
    uint32_t epoch_unix_s;
    bool is_known, has_known_cables;
};

struct switch_port {
    struct link link;
    struct fabric_switch *sw;
    struct far_end far;
    struct switch_port *far_port; /* the one that `far` names, if that is a watched switch's; else NULL */
    struct module *module;        /* on the heap once it has been read; else NULL */
    struct host_end *host;        /* on the heap if its far end is a host; else NULL */
    struct unjudged_downs downs;
    int64_t returned_ms;  /* when a link that is no trunk last came back from a minute or more away */
    struct unrest unrest; /* of its link's alarm */
    struct port_logged logged;
    uint32_t wait_per_second;
    uint32_t probe_sweep;   /* a neighbour that was silent is left alone until then */
    uint8_t probe_silences; /* in a row */
    uint8_t key_attempt;    /* which of the keys that its neighbour may have is tried next */
    uint8_t number;
    uint8_t needs[PORT_QUESTIONS]; /* an enum need for each */
    uint8_t doubts;                /* sweeps in a row in which its far end did not lead back to it */
    uint8_t health;                /* as last judged */
    uint8_t alert_health;          /* its fabPortAlertHealth */
    uint8_t notified_health;       /* in the last notification that named this end; 0 for none */
    uint8_t unread;                /* sweeps in a row in which its switch answered, and it was not read */
    struct opa_reasons reasons;    /* all zeros on InfiniBand */
    bool has_wait, is_receiving;
    bool is_only_planned; /* it has its far end from the plan, and has never been up */
    bool joins_subnets;   /* its cable was new, and made two of them one */
    bool has_discarded;   /* packets while it stayed up, and has not been asked why */
    bool read_no_downs;   /* its LinkDowned was zero when last read */

    /* Of the present sweep. */
    struct {
        uint8_t turn;         /* an enum turn */
        bool is_plainly_well; /* its last verdict, and its host's, had nothing more to say */
        uint8_t oddity;       /* an enum oddity */
        bool carries_route;
        bool has_gone_down; /* and is not back */
        bool is_blocked;    /* a directed route through it has failed */
    } now;
};

/* How a port is cabled otherwise than the plan says, or than its like are. */
enum oddity { ODDITY_NONE, ODDITY_WRONG_RAIL, ODDITY_SAME_LEVEL, ODDITY_MISCABLED, ODDITY_FAR_SWITCH_ABSENT };

/* Why a port that stays up discards packets. */
enum discard_reason { DISCARD_TOO_LARGE, DISCARD_TOO_OLD, DISCARD_STALLED, DISCARD_REASONS };

struct discards {
    uint16_t counts[DISCARD_REASONS]; /* as last read */
    bool has_counts;
    uint8_t reasons; /* a bit for each that its last discards had */
};

/* How the reading of an Omni-Path port's cable stands. */
struct cable {
    int64_t link_ms;       /* the `changed_ms` of the link on which it was last tried */
    int64_t due_ms;        /* on that link */
    struct eeprom *eeprom; /* on the heap, if it has monitors; else NULL */
    uint8_t failures;      /* in a row */
};

/* The size of a switch's tick of transmit wait. These numbers are saved. */
enum wait_tick { TICK_NOT_ASKED, TICK_UNKNOWN, TICK_8_BYTES, TICK_32_BYTES_A_LANE };

/* Of a leaf's cables to its spines. */
struct leaf_cabling {
    uint8_t uplinks, spines;
};

/* What NVIDIA's registers say of a switch. */
struct chassis {
    struct nvidia_general_info general;
    struct nvidia_product product;
    int32_t temperature, temperature_limit; /* 0 is unknown */
    uint16_t fans, slow_fans, fast_fans;    /* a bit for each; the last two hold if `has_fan_faults` */
    bool has_fan_faults;
    uint16_t rpm[MOST_FANS];
    struct sampling when;
};

/* What is wrong with a switch itself. Each lasts until a reading says otherwise. */
struct chassis_faults {
    uint32_t degrees, limit; /* both 0 unless it is too hot */
    uint16_t failed_fans;    /* a bit for each */
    uint16_t accepted_fans;  /* by `forget` */
};

/* What came of reading a switch's counters by its LID. */
enum poll_result {
    POLL_NOT_TRIED,
    POLL_NOT_SENT, /* by an error of this node's */
    POLL_FAILED,   /* nothing answered there, or another switch did */
    POLL_READ,
};

/* A directed route is proven once the switch at its end has said who it is. */
enum route_state { ROUTE_NONE, ROUTE_FOUND, ROUTE_DOUBTED, ROUTE_BEING_PROVEN, ROUTE_PROVEN };

struct fabric_switch {
    uint64_t guid, port_guid;
    uint32_t vendor_id, device_id;
    uint32_t index; /* in fabSwitchTable */
    char description[NODE_TEXT_SIZE], name[NODE_TEXT_SIZE];
    uint8_t subnet; /* its number */
    uint8_t port_count;
    struct switch_port *ports; /* port 1 is the first */
    struct port_address address;
    struct pma_capabilities capabilities;
    uint8_t needs[SWITCH_QUESTIONS]; /* an enum need for ASK_ADDRESS and for ASK_NAME */

    int64_t epoch_ms;      /* when it was first seen, or seen to restart; it may be before this boot */
    uint32_t epoch_unix_s; /* the same by the wall clock */
    int64_t answered_ms;   /* 0 if it has not since this boot */
    int64_t restarted_ms;  /* when it last came back after all its links were down; or 0 */
    uint64_t replaced_by;  /* the GUID of the switch that has taken over its cabling, or 0 */
    bool is_forgotten;     /* it is dead, and not served until it answers again */
    enum presence presence;
    enum poll_result last_poll; /* of the last sweep that tried */
    uint8_t unread;             /* sweeps in a row in which it answered, but gave no counters */
    uint8_t level;              /* 1 for a leaf, 2 for a spine; 0 where no host is known */
    uint8_t notified_health;
    struct unrest unrest;
    struct switch_logged logged;
    bool has_address;
    bool was_cut_off;        /* its links have all been down since its counters were last read */
    struct chassis *chassis; /* on the heap, or NULL */
    struct chassis_faults faults;
    struct discards *discards;                  /* for each port, on the heap; NULL until one has discarded */
    struct cable *cables;                       /* for each port, on the heap; or NULL */
    const struct planned_port *planned;         /* for each port, lent by the plan; or NULL */
    struct leaf_cabling cabling, usual_cabling; /* its own, and that of most leaves on its spines */
    struct leaf_cabling accepted_cabling;       /* by `forget` */
    uint8_t tick;                               /* an enum wait_tick */
    uint8_t tick_silences;
    uint32_t masks_due_sweep; /* until then an Omni-Path switch is read port by port */
    int64_t registers_due_ms;
    uint8_t lacks;             /* a bit for each register that it has refused */
    uint8_t register_silences; /* readings in a row that it has not answered at all */

    /* Of the present sweep. */
    struct {
        enum poll_result poll;
        bool has_answered; /* by LID or by directed route */
        bool is_suspected; /* it was silent by every route, while a neighbour answered */
        bool was_cleared;  /* some of its counters have fallen */
        uint32_t fastest_trunk_mbps, fastest_host_lane_mbps; /* of its active links */
        uint8_t widest_host;
        uint16_t position;          /* among the switches */
        uint32_t first_port;        /* the place of its port 1 among all switches' ports */
        bool is_spine_with_servers; /* so many that only its cabling shows it to be no leaf */
        bool has_discarded;
        bool has_states;    /* it has told those of all its ports at once */
        uint8_t worst_port; /* the worst health that a port of it has been judged to have */
        uint8_t turn;       /* an enum turn, for its own questions */
        uint8_t silences;   /* of its questions, once its route was proven */
        struct switch_route {
            enum route_state state;
            struct fabric_switch *parent; /* NULL for the first switch */
            uint8_t parent_port, hops, failures;
            uint32_t number; /* it changes with the route */
        } route;
        uint16_t queues; /* a bit for each that it waits in */
        struct fabric_switch *next[QUEUE_COUNT];
    } now;
};

/* A place in the order of the switches' GUIDs and of their ports. */
struct cursor {
    uint64_t guid;
    uint8_t port;
};

/* The first discovery is not limited, and is made again when the subnet first has a manager. These numbers
 * are saved. */
enum discovery_stage { UNDISCOVERED, DISCOVERED, DISCOVERED_WITHOUT_MANAGER };

struct subnet {
    uint8_t number;                 /* from 1; 0 for a free place */
    char port_name[PORT_NAME_SIZE]; /* the local port that it was last watched through */
    bool is_omni_path;
    enum discovery_stage stage;
    uint8_t misses; /* sweeps in a row in which no local port led to it */
    uint8_t notified_health;
    uint8_t doubted_sweeps; /* left until an alarm from before a reboot would have come up again */
    bool has_been_swept, lacks_manager, is_past_limit;
    char problem[MESSAGE_SIZE / 2]; /* why that port did not */
    int send_error;                 /* the errno of a MAD that could not be sent in the last sweep, or 0 */
    uint8_t send_failures;          /* sweeps in a row that had one */
    uint32_t smps;                  /* in its last sweep */
    struct allowance notifications;
    struct unrest unrest;

    /* What the events have last said of it. */
    struct {
        uint64_t master;
        bool is_known; /* so a switch that is added is news */
    } logged;

    /* The master subnet manager. */
    struct master {
        uint64_t guid;      /* of its port; 0 if none has ever answered */
        uint64_t told_guid; /* in the last notification, or the first that was seen */
        uint32_t due_sweep; /* while none has ever answered */
        uint8_t silences;   /* sweeps in a row */
    } master;

    struct cursor cursors[QUEUE_COUNT]; /* where each queue stopped */
    uint64_t next_silent_poll;          /* the GUID with which the polls of silent switches go on */
    uint64_t next_host_poll;            /* and that of the switch with which the polls of hosts do */
    bool is_turn_under_way;
    uint8_t probe_rounds;  /* since one that asked the neighbours of every port */
    uint32_t probed_sweep; /* when a turn last began that asks each neighbour who it is */
};

static inline enum technology subnet_technology(const struct subnet *subnet)
{
    return subnet->is_omni_path ? TECHNOLOGY_OMNI_PATH : TECHNOLOGY_INFINIBAND;
}

static inline enum technology switch_technology(const struct fabric_switch *sw)
{
    return sw->ports->link.technology;
}

/* Whether its transmit wait can be told as a share of time. */
static inline bool switch_tells_wait(const struct fabric_switch *sw)
{
    return sw->tick > TICK_UNKNOWN || switch_technology(sw) == TECHNOLOGY_OMNI_PATH;
}

/* All zeros is empty. */
struct topology {
    struct subnet subnets[MAX_SUBNETS]; /* subnet N is at N - 1 */
    struct fabric_switch **switches;    /* in the order of their GUIDs */
    size_t count, capacity, port_count;
    uint32_t sweep; /* the number of the present one */
};

/* The position of the first switch whose GUID is not lower. */
size_t topology_position(const struct topology *topology, uint64_t guid);

struct fabric_switch *topology_find(const struct topology *topology, uint64_t guid);

/* A switch, or with a `port` the host there. */
struct place {
    struct fabric_switch *sw; /* NULL for none */
    struct switch_port *port;
};

/* By the LIDs as they were last read. */
struct place topology_find_lid(const struct topology *topology, const struct subnet *subnet, uint16_t lid);

/* All of the new switch needs reading. NULL past the limits. */
struct fabric_switch *topology_add(struct topology *topology, uint64_t guid, uint8_t port_count,
                                   uint8_t subnet, struct moment moment);

/* Splitting a port renumbers the others, so they keep only their totals. False, with nothing changed, past
 * the limit. */
bool topology_resize(struct topology *topology, struct fabric_switch *sw, uint8_t port_count, int64_t now_ms);

void topology_remove(struct topology *topology, struct fabric_switch *sw);
void topology_free(struct topology *topology);

/* Starts the next sweep of every subnet. */
void topology_begin_sweep(struct topology *topology);

/* NULL past the limit. */
struct subnet *topology_add_subnet(struct topology *topology);

/* Two subnets have turned out to be one. Returns it; it has the first's local port, and the lower number. */
struct subnet *topology_merge(struct topology *topology, struct subnet *first, struct subnet *second);

/* The subnet has fallen apart. Moves the switch, and all silent ones that are cabled to it, to a new one.
 * NULL past the limit. */
struct subnet *topology_split(struct topology *topology, struct fabric_switch *sw);

/* Points the port at the one that its far end names. */
void topology_connect(const struct topology *topology, struct switch_port *port);

/* The same for every port, as after they have been restored. */
void topology_connect_all(const struct topology *topology);

/* Gives it a far end, and connects it. */
void switch_port_set_far(const struct topology *topology, struct switch_port *port, const struct far_end *far,
                         int64_t now_ms);

/* Makes it a port that was never cabled, but for its totals. */
void switch_port_uncable(struct switch_port *port);

/* The other end of its link: a switch's port that leads back to it. Else NULL. */
static inline struct switch_port *switch_port_peer(const struct switch_port *port)
{
    return port->far_port && port->far_port->far_port == port && port->far_port != port ? port->far_port
                                                                                        : NULL;
}

/* Which end stands for its link in `links`, in fabBadLinkTable and in notifications. Both must be judged. */
enum link_end switch_port_end(const struct switch_port *port);

static inline bool switch_port_is_up(const struct switch_port *port)
{
    return port->link.status.state > LINK_DOWN;
}

/* Whether it is cabled to a switch, and not to a second one with that switch's GUID. */
static inline bool switch_port_is_trunk(const struct switch_port *port)
{
    return port->far.kind == NODE_SWITCH && port->doubts < SWEEPS_FOR_PROOF;
}

/* Whether it leads to a switch that `forget` has accepted as away. */
static inline bool switch_port_leads_away(const struct switch_port *port)
{
    return port->far_port && port->far_port->sw->is_forgotten && port->link.status.state != LINK_ACTIVE;
}

/* Whether it is meant to be up. Hosts are turned off every day. */
static inline bool switch_port_is_expected(const struct switch_port *port)
{
    if (port->host)
        return port->host->is_rail_down && port->host->has_active_sibling;
    return switch_port_is_trunk(port) && !switch_port_leads_away(port);
}

/* Whether it leads to SHARP's aggregation node, which is inside the switch. */
bool switch_port_is_internal(const struct switch_port *port);

/* Raises a need, and never lowers one. While the planner runs, planner_want does this. */
static inline void switch_port_want(struct switch_port *port, enum question_kind kind, enum need need)
{
    port->needs[kind] = (uint8_t)MAX(port->needs[kind], need);
}

/* Its link may have been away. Has its neighbour asked for at once, and a host's end read afresh. */
void switch_port_want_neighbour(struct switch_port *port);

static inline uint8_t *switch_need(struct fabric_switch *sw, enum question_kind kind)
{
    return &sw->needs[kind - PORT_QUESTIONS];
}

static inline enum panel switch_panel(const struct fabric_switch *sw)
{
    return panel_of(sw->device_id, sw->port_count, sw->description);
}

/* Starts its sysUpTime at 0. */
void switch_start_epoch(struct fabric_switch *sw, struct moment moment);

/* A switch's links get this long to come up, and a host's to reach their speed. */
#define SETTLING_MS (3 * MINUTE_MS)

static inline bool switch_is_restarting(const struct fabric_switch *sw, int64_t now_ms)
{
    return sw->restarted_ms && now_ms - sw->restarted_ms < SETTLING_MS;
}

/* Its fabSwitchReach. */
static inline enum reach switch_reach(const struct fabric_switch *sw)
{
    enum reach reach = presence_reach(sw->presence);
    return reach == REACH_ANSWERING && !sw->answered_ms ? REACH_UNKNOWN : reach;
}

/* The longest that the watcher waits before it asks something again: about a day. */
enum { MOST_DOUBLINGS = 11 };

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable.
#define FOR_EACH_PORT(port, sw)                                                                              \
    for (struct switch_port *port = (sw)->ports; port < (sw)->ports + (sw)->port_count; port++)
// NOLINTEND(bugprone-macro-parentheses)
