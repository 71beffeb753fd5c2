/* The local ports that --subnet names: which subnet is behind each, and sweeping each subnet once. */
#pragma once

#include "fabric-snmpd/device/port_description.h"
#include "fabric-snmpd/mad/keys.h"
#include "fabric-snmpd/subnet/topology.h"

/* All zeros is none. */
struct entrances {
    struct entrance *items; /* the local ports that have been tried */
    size_t count;
    struct fault fault;           /* why something that should be watched is not */
    struct fault send_fault;      /* an error of this node's */
    char unwatched[MESSAGE_SIZE]; /* the ports through which nothing is watched, and why; or "" */
};

void entrances_sweep(struct entrances *entrances, const struct descriptions *ports, struct topology *topology,
                     struct keys *keys, const struct settings *settings);

void entrances_free(struct entrances *entrances);

/* Why the port cannot watch a subnet, as far as sysfs tells; else NULL. */
const char *entrances_refusal(const struct port_description *port);

/* Whether it is of a kind that could, were its link up. A glob may match others without meaning them. */
bool entrances_is_candidate(const struct port_description *port);

/* Whether it is an Omni-Path port that its switch does not allow to manage. */
bool entrances_lacks_management_key(const struct port_description *port);
