/*
 * What is known of each kernel driver: its names for the counters, its quirks, and what it lacks. It is all
 * data. A member that is 0 or NULL means that the driver has no such thing, or does nothing unusual.
 */
#pragma once

#include "fabric-snmpd/mib/tables.h"

enum { MOST_STATISTICS = 40 };

/* One line of a list of counters. PORT_NO_COUNTER ends the list. */
struct statistic {
    enum port_counter counter;
    const char *name;
    const char *other_name; /* in an older kernel or a vendor's build; it is tried last */
    bool wraps;             /* the driver keeps it in 32 bits */
};

/* One line of a list of bit errors and pauses. PORT_NO_COUNTER ends the list. */
struct detail_statistic {
    enum port_counter counter;
    const char *name; /* a # stands for the digit of a lane or a priority */
    uint8_t number;   /* of the detail; that digit is added to it */
};

/* The kernel shows some with 64 bits where the PMA has them and with 32 where not, and does not say which. */
enum { BITS_32_OR_64 = 1 };

/* A counter that is a file in sysfs. PORT_NO_COUNTER ends a list of them. */
struct counter_file {
    enum port_counter counter;
    const char *file;
    uint8_t bits; /* 0 for 64 */
    bool wraps;
    const char *plus;       /* a second file, to be added */
    const char *other_file; /* its name in a vendor's build */
};

struct driver {
    /* How it is recognised. */
    const char *name;        /* the start of the name that sysfs gives the PCI function's driver */
    const char *rdma_module; /* what an operator loads to get its RDMA devices */
    const char *sign;        /* a file below the RDMA device that only this driver has */
    bool is_software;        /* its devices have no PCI function, so only the sign tells */

    /* That of all its ports, where their link_layer files do not tell. */
    enum technology technology;

    /* Its ports have no link layer and no netdev, and their state and rate are constants. They are served as
     * Ethernet, and only their presence is judged. */
    bool hides_its_link;

    /* A guest cannot see a VF's physical function, but the device ID tells. The list ends with 0. */
    uint16_t pci_vendor;
    const uint16_t *vf_ids;
    bool drives_only_vfs;

    /* ethtool's counters of the wire, RDMA traffic included, in at most MOST_STATISTICS lines. A counter with
     * several lines, which must stand together, is their sum. */
    const struct statistic *wire_statistics;
    const struct statistic *vport_statistics; /* the same, of the function's own share */
    const struct detail_statistic *detail_statistics;
    uint8_t netlink_fec_bits; /* the width of its counts of FEC blocks, if only netlink has them */

    const struct statistic *roce_statistics;  /* files in hw_counters */
    const struct counter_file *counter_files; /* of its first port's traffic, below the RDMA device */
    bool ports_share_counters; /* each port shows the whole device's, so only the first serves them */

    /* Files below the RDMA device, for a card that has no VPD or no hwmon. */
    const char *model_file, *serial_file;
    const char *temperature_file; /* four numbers of degrees: now, and the low, high and critical limits */
    bool lacks_board_id;          /* that file holds something else */

    /* Its cables and optics. */
    bool logs_module_reads;     /* so the module is never read by netlink */
    uint8_t module_block_bytes; /* it reads this many at a time, whatever it is asked for */
    bool has_module_registers;  /* an InfiniBand port's module shows in NVIDIA's registers, and in hwmon */

    /* Its answers about DCB. */
    bool maps_dscp_only_if_trusted; /* so that map tells whether a port trusts DSCP or PCP */
    /* It gives no PFC priority until the host has set one. Where its firmware is in charge instead, it keeps
     * for good what it found when it was first asked, so it must not be asked. */
    bool knows_only_hosts_pfc;

    /* The private flag of ethtool's that says whether its firmware keeps LLDP frames to itself. */
    const char *lldp_flag;
    bool lldp_flag_lets_frames_in; /* when it is on; else, when it is off */

    bool has_switchdev_ports; /* in switchdev mode, each vport of the e-switch is a port of the RDMA device */
    bool may_manage_nvswitch; /* some of its cards are there only for that */
    bool is_in_mellanox_mib;  /* its Ethernet ports get a row of MELLANOX-IF-VPI-MIB */
    bool has_nicctl;          /* nicctl lists its cards, and has the names of its statistics as keys */
};

/* Every driver, and then NULL. */
extern const struct driver *const drivers[];

/*
 * The driver that sysfs calls by this name, which may be "". Failing that it is the one whose ports all have
 * this technology, which may be 0. Failing that it is one that has nothing, so it is never NULL.
 */
const struct driver *driver_find(const char *name, enum technology technology);

/* The one whose cards nicctl lists. */
const struct driver *driver_of_nicctl(void);
