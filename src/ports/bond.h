/* The members of a bond that the driver has merged into one RDMA device. Each has its own wire, and its own
 * totals. */
#pragma once

#include "fabric-snmpd/device/ethtool.h"
#include "fabric-snmpd/device/netdev.h"
#include "fabric-snmpd/link/totals.h"

struct bond {
    size_t count;
    struct bond_member {
        char name[IF_NAMESIZE];
        uint32_t netdev_index;
        bool has_carrier;
        struct totals totals;
        struct statistic_positions positions;
    } members[MOST_BOND_MEMBERS];
    bool sum_has_jumped; /* since the port last took it, as when a member comes or goes */
};

/* Finds the members and reads their carriers. Returns the bond, which it makes if it is NULL. */
struct bond *bond_review(struct bond *bond, const struct port_description *description);

/* These take NULL too. */
void bond_free(struct bond *bond);
unsigned bond_dead_members(const struct bond *bond, const char **first_name);

/*
 * Reads every member, and adds the sums of their totals to the list's last sample. A sum of readings would
 * not do, since one member may be cleared alone. Returns 0 or a negative errno.
 */
int bond_read(struct bond *bond, const struct statistic *map, struct sample_list *samples);

void bond_save(const struct bond *bond, struct state_writer *writer);

/* Takes the first record that bond_save wrote, and every record after it. False for an earlier one. */
bool bond_restore(struct bond **bond, struct state_record *record);
