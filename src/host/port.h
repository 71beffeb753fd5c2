/* A port of this node: what it is, its link, and what is remembered of reading it. */
#pragma once

#include "bond.h"

#include "fabric-snmpd/host/port_description.h"
#include "fabric-snmpd/link/link_rows.h"
#include "fabric-snmpd/util/clock.h"

enum { MOST_SOURCES = 6 };

/* How the port is being read. A new process starts this afresh, and so logs each fault again. */
struct port_access {
    void *source_states[MOST_SOURCES]; /* in the order of the list of sources; each is NULL or on the heap */
    bool link_has_changed;             /* since its counters were last read */
    struct backoff state_backoff;
    struct fault state_fault, counters_fault, full_fault;
    enum health logged_health;
    int64_t next_clear_note_ms;
};

/* Asking a port for PortInfo, where a refusal may send the subnet manager a trap. */
struct smp_attempts {
    uint8_t silences;        /* since the link came up */
    uint8_t silent_link_ups; /* in a row */
    bool is_refused;         /* until a reboot */
};

enum absence { ABSENCE_GONE, ABSENCE_IN_CONTAINER, ABSENCE_IN_GUEST, ABSENCE_MAY_BE_MERGING };

struct port {
    struct identity identity;
    struct port_description description;
    struct link link;
    struct totals roce; /* of an Ethernet port only */
    struct smp_attempts port_info;
    struct bond *bond; /* NULL unless it is one */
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

/* Whether it is of a kind that the memory keeps. VFs and software devices come and go. */
static inline bool port_is_lasting(const struct port *port)
{
    return !port->description.is_vf && !port->description.is_software;
}

/* The label only points into the port. */
struct port_label port_label(const struct port *port);

/* Writes a record of the kind "port", and then further ones. */
void port_save(const struct port *port, struct state_writer *writer);

/* Starts a port from that first record. False, with nothing to free, if this version cannot use it. */
bool port_restore_first(struct port *port, struct state_record *record);
void port_restore_further(struct port *port, struct state_record *record);
