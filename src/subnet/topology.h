/* The subnets that are watched, their switches, and what each port is cabled to. Nothing here does I/O. */
#pragma once

#include "fabric-snmpd/link/health.h"
#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/mad/pma.h"
#include "fabric-snmpd/mad/smp.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/modules/module.h"
#include "fabric-snmpd/util/clock.h"

/* It is kept while the link is down, which is when it is wanted. */
struct far_end {
    uint64_t guid, port_guid;
    char *description; /* of a host or a router, on the heap; else NULL */
    uint8_t
        kind; /* an enum node_kind; NODE_NONE if the port was never cabled, or nothing has answered there */
    uint8_t port;
};

struct switch_port {
    struct link link;
    struct far_end far;
    struct module *module; /* on the heap, with --nvidia-registers; else NULL */
    uint32_t wait_per_second;
    uint32_t probe_sweep; /* a neighbour that was silent is left alone until then */
    uint8_t probe_silences;
    uint8_t doubts;      /* sweeps in a row in which its far end did not lead back to it */
    uint8_t health;      /* as last published */
    uint8_t told_health; /* in the last event about its link; 0 for none */
    bool has_wait, is_receiving;
    bool needs_state, needs_probe;
    bool is_blocked; /* a directed route through it has failed in this sweep */
};

/* After this many sweeps, a switch is dead or out of reach, and a doubted cable leads to a second switch with
 * the same GUID. */
enum { SWEEPS_FOR_PROOF = 2 };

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

struct ib_switch {
    uint64_t guid, port_guid;
    uint32_t vendor_id, device_id;
    uint32_t index; /* in fabSwitchTable */
    char description[NODE_DESCRIPTION_SIZE], name[NODE_TEXT_SIZE];
    uint8_t subnet; /* its number */
    uint8_t port_count;
    struct switch_port *ports; /* port 1 is the first */
    struct port_address address;
    struct pma_capabilities capabilities;

    int64_t epoch_ms;      /* when it was first seen, or seen to restart; it may be before this boot */
    uint32_t epoch_unix_s; /* the same by the wall clock */
    int64_t answered_ms;
    uint8_t misses;      /* sweeps in a row without an answer */
    uint8_t lone_misses; /* those in which a neighbour answered */
    uint8_t unread;      /* sweeps in a row in which it answered, but gave no counters */
    uint8_t told_health;
    bool is_dead;
    bool was_cut_off; /* its links have all been down since its counters were last read */
    bool has_address, needs_address;
    struct chassis *chassis; /* on the heap, or NULL */
    int64_t registers_due_ms;
    uint8_t lacks;             /* a bit for each register that it has refused */
    uint8_t register_silences; /* readings in a row that it has not answered at all */
    uint32_t probed_sweep;     /* when its neighbours were last asked who they are, without a cause */

    /* Of the present sweep. */
    struct {
        struct route route;
        struct ib_switch *parent;
        uint8_t parent_port, failures;
        uint32_t round; /* of the walk, in which it last got a route */
        bool is_polled, has_counters, answers_by_lid, answers_by_route, has_work;
        bool route_is_proven;
        bool is_met, is_admitted; /* of a suspect: a live cable leads to it; its turn has come */
        bool is_tried;            /* every route that the walk would take to it has been taken */
    } now;
};

struct subnet {
    uint8_t number;                 /* from 1; 0 for a free place */
    char port_name[PORT_NAME_SIZE]; /* the local port that it was last watched through */
    bool is_discovered;
    uint8_t misses; /* sweeps in a row in which no local port led to it */
    uint8_t told_health;
    bool has_been_swept, lacks_manager, is_past_limit;
    char problem[MESSAGE_SIZE / 2]; /* why that port did not */
    uint64_t next_guid;             /* the switch whose ports are next in turn to be read again */
    uint64_t next_suspect;          /* the GUID of the one that the last sweep had no time for */
    uint32_t smps;                  /* in its last sweep */
    int64_t rested_ms;              /* when its allowance of events will be whole again */
};

/* All zeros is empty. */
struct topology {
    struct subnet subnets[MAX_SUBNETS]; /* subnet N is at N - 1 */
    struct ib_switch **switches;        /* in the order of their GUIDs */
    size_t count, capacity, port_count;
    uint32_t sweep; /* the number of the present one */
};

struct ib_switch *topology_find(const struct topology *topology, uint64_t guid);

/* Every port of the new switch needs reading. NULL past the limits. */
struct ib_switch *topology_add(struct topology *topology, uint64_t guid, uint8_t port_count, uint8_t subnet,
                               int64_t now_ms);

/* Starts its ports afresh, since splitting a port renumbers them. False, with nothing changed, past the
 * limit. */
bool topology_resize(struct topology *topology, struct ib_switch *sw, uint8_t port_count, int64_t now_ms);

void topology_remove(struct topology *topology, struct ib_switch *sw);
void topology_free(struct topology *topology);

/* NULL past the limit. */
struct subnet *topology_add_subnet(struct topology *topology);

/* Two subnets have turned out to be one. Returns it; it has the first's local port, and the lower number. */
struct subnet *topology_merge(struct topology *topology, struct subnet *first, struct subnet *second);

/* The subnet has fallen apart. Moves the switch, and all silent ones that are cabled to it, to a new one.
 * NULL past the limit. */
struct subnet *topology_split(struct topology *topology, struct ib_switch *sw);

/* The port at the other end of its cable, and that port's switch. NULL unless both are known. */
struct switch_port *topology_far_port(const struct topology *topology, const struct switch_port *port,
                                      struct ib_switch **far_switch);

static inline unsigned switch_port_number(const struct ib_switch *sw, const struct switch_port *port)
{
    return (unsigned)(port - sw->ports) + 1;
}

static inline bool switch_port_is_up(const struct switch_port *port)
{
    return port->link.status.state > LINK_DOWN;
}

/* Whether it is cabled to a switch, and not to a second one with that switch's GUID. */
static inline bool switch_port_is_trunk(const struct switch_port *port)
{
    return port->far.kind == NODE_SWITCH && port->doubts < SWEEPS_FOR_PROOF;
}

static inline bool switch_port_leads_to(const struct switch_port *port, const struct ib_switch *sw,
                                        const struct switch_port *its_port)
{
    return port->far.guid == sw->guid && port->far.port == switch_port_number(sw, its_port);
}

static inline bool switch_answers(const struct ib_switch *sw)
{
    return sw->now.answers_by_lid || sw->now.answers_by_route;
}

/* Asking it will probably cost a timeout. */
static inline bool switch_is_suspect(const struct ib_switch *sw)
{
    return sw->misses || sw->is_dead;
}

/* Makes it a port that was never cabled, but for its totals. */
void switch_port_uncable(struct switch_port *port);

/* Starts its sysUpTime at 0. */
void switch_start_epoch(struct ib_switch *sw, int64_t now_ms);
