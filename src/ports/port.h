/* A port of this node: what it is, its card, its link, its far end, and what is remembered of reading it. */
#pragma once

#include "adapter.h"
#include "bond.h"
#include "lldp_neighbour.h"

#include "fabric-snmpd/device/port_description.h"
#include "fabric-snmpd/link/details.h"
#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/link/link_rows.h"
#include "fabric-snmpd/link/roce_settings.h"
#include "fabric-snmpd/mad/smp.h"
#include "fabric-snmpd/mad/umad_device.h"
#include "fabric-snmpd/util/clock.h"

enum { MOST_SOURCES = 6 };

/* How an SMP to a port or its neighbour has fared. Each refusal may send the subnet manager a trap. */
struct smp_attempts {
    uint8_t silences;        /* since the link came up */
    uint8_t silent_link_ups; /* in a row */
    bool is_refused;         /* until a reboot */
};

/* What a port is cabled to, and how asking for that has fared. */
struct neighbour {
    struct far_end node;
    struct link_setup setup; /* of its port; all zeros where that was not read */
    struct smp_attempts attempts;
    bool is_due;                          /* it is yet to be asked for on the present link */
    uint8_t down_reason, far_down_reason; /* Omni-Path's */
    int64_t link_changed_ms;              /* of the Omni-Path link that was last looked at */
};

/* Those of an Ethernet port, and how they have compared with its peers'. */
struct port_settings {
    struct roce_settings values;
    unsigned awaited; /* the set of those that are not known now, but may be */
    int64_t read_ms[SETTING_COUNT];
    int64_t differs_since_ms[SETTING_COUNT]; /* 0 unless it does */
    int64_t set_up_ms[SETTING_COUNT];        /* when it last had a value that is no default */
    bool notice_is_unread;
};

/* As port_far_end_review has last worked it out. */
struct served_far_end {
    bool is_known;
    uint64_t
        cabling; /* it changes when the port is recabled. It and the rest may outlast `is_known`; else 0. */
    struct far_end node;
    struct far_names names;
};

struct lldp_access {
    int64_t link_id; /* the link, and the netdev, that it last began to listen on */
    uint32_t netdev_index;
    bool has_failed;
    bool was_up, takes_frames; /* in the last sweep */
};

/* How the port is being read. A new process starts this afresh, and so logs each fault again. */
struct port_access {
    void *source_states[MOST_SOURCES]; /* in the order of its technology's sources; each is NULL or on the
                                          heap */
    bool link_has_changed;             /* since its counters were last read */
    struct umad_device umad;
    struct lldp_access lldp;
    struct backoff state_backoff;
    struct fault state_fault, counters_fault, full_fault;
    int64_t next_clear_note_ms, next_details_ms;
    int64_t nic_details_ms; /* of the last of the nic collector's samples that gave details */
};

enum absence { ABSENCE_GONE, ABSENCE_IN_CONTAINER, ABSENCE_IN_GUEST, ABSENCE_MAY_BE_MERGING };

struct port {
    struct identity identity;
    struct port_description description;
    struct link link;
    struct totals roce; /* of an Ethernet port only */
    struct details details;
    struct adapter adapter;
    struct smp_attempts port_info;
    struct neighbour neighbour;
    struct lldp_neighbour lldp;
    struct served_far_end far;
    struct port_settings settings;
    char module_alarm[MESSAGE_SIZE]; /* the words for its link's alarms */
    struct bond *bond;               /* NULL unless it is one */
    bool has_if_mib_rows;
    bool reads_vport;      /* since it may not read the counters of its wire */
    bool netdev_was_lent;  /* and it has not been active here since */
    uint8_t working_lanes; /* of an Omni-Path link; 0 if that is not known */
    enum absence absence;  /* while it is missing */

    bool has_carrier_downs;
    uint64_t carrier_downs;       /* its netdev's count */
    int64_t device_down_ms;       /* when an AMD port's RDMA device last said that it was down */
    int64_t nic_discontinuity_ms; /* of the nic collector's totals, for an AMD port */
    int64_t nic_sample_ms;        /* of the last of its samples that was taken */

    struct port_access access;
};

/* The description must have a technology. */
void port_init(struct port *port, const struct port_description *description, int64_t now_ms);
void port_free(struct port *port);

/* Takes the latest description of a port that is there. Other hardware in its place starts a new history. */
void port_set_description(struct port *port, const struct port_description *description, int64_t now_ms);

void port_set_missing(struct port *port, enum absence absence, int64_t now_ms);

/* Takes what a link has been found to lead to. Another far end than the last ends the cable's findings. */
void port_take_neighbour(struct port *port, struct neighbour neighbour);

/* As link_rebase, for its details too. */
void port_rebase(struct port *port, int64_t now_ms);

/* Whether it is one wire, with one module, that no other port stands for. */
static inline bool port_has_own_wire(const struct port *port)
{
    const struct port_description *description = &port->description;
    return !description->is_vf && !description->is_software && !description->is_bond &&
           !*description->counted_at && !description_hides_link(description);
}

/* A device in switchdev mode has one set of RoCE counters, which its first wire shows. So have some others.
 */
static inline bool port_has_roce_counters(const struct port *port)
{
    const struct port_description *description = &port->description;
    return port->roce.set && *description->device &&
           (description->number == 1 ||
            !(description->is_uplink || description_driver(description)->ports_share_counters));
}

/* The LID at which its own PMA answers; PERMISSIVE_LID while it has none. */
static inline uint16_t port_pma_lid(const struct port *port)
{
    const struct link_status *status = &port->link.status;
    bool has_lid = status->state == LINK_ACTIVE && status->lid && status->lid < FIRST_MULTICAST_LID;
    return has_lid ? (uint16_t)status->lid : PERMISSIVE_LID;
}

/* Whether it is of a kind that the memory keeps. VFs and software devices come and go. */
static inline bool port_is_lasting(const struct port *port)
{
    return !port->description.is_vf && !port->description.is_software;
}

/* What `forget` can accept of it beyond its link. */
struct card_faults port_card_faults(const struct port *port);

/* The label only points into the port. */
struct port_label port_label(const struct port *port);

/* Writes a record of the kind "port", and then further ones. */
void port_save(const struct port *port, struct state_writer *writer);

/* Starts a port from that first record. False, with nothing to free, if this version cannot use it. */
bool port_restore_first(struct port *port, struct state_record *record);
void port_restore_further(struct port *port, struct state_record *record);
