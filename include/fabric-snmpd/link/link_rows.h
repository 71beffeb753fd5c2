/* A link's rows in each table that it belongs to. */
#pragma once

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/link/health.h"
#include "fabric-snmpd/link/reason.h"

/* What the rows say of the port, beyond its link. Texts are "" and numbers 0 where unknown. */
struct port_label {
    uint32_t index;
    uint8_t number;
    const char *name, *driver, *firmware, *pci_address, *netdev;
    const char *device; /* the RDMA device of one of this node's ports; else NULL */
    uint32_t netdev_index;
    uint32_t mtu; /* the netdev's */
    uint64_t guid, subnet_prefix;
    const uint8_t *mac; /* six bytes, or NULL */
    bool is_virtual, is_connectx;
    bool may_be_down; /* so it is meant to be up only while it is */

    const struct far_end *far;                 /* NULL where it is not known */
    const char *far_name, *alias;              /* of that; or NULL */
    const char *far_port_name;                 /* or NULL; a far end that has one has no GUID and no number */
    const char *down_reason, *far_down_reason; /* or NULL */
    enum lldp_hearing lldp;
    bool has_own_cable; /* so the modules collector may read it */

    /* Only a switch's port has these. */
    const char *panel_name;
    enum link_end end;
    enum health alert_health;
    uint16_t far_lid; /* a host's */
    const uint32_t *wait_per_second;
};

struct link_rows {
    struct snapshot *snapshot;
    const struct link *link;
    const struct port_label *label;
    const struct verdict *verdict;
    const struct reason *reason;
    uint32_t expected_mbps;
    int64_t now_ms, boot_unix_ms;
    int64_t expires_ms;          /* of whatever is judged now */
    const struct link *host_end; /* the other end of a switch's link to a host; or NULL */
};

/* In fabPortTable, and in the vendors' tables that suit its technology. */
void link_rows_add(const struct link_rows *rows);

void link_rows_add_if_mib(const struct link_rows *rows);

/* Sets a text cell to "0002:c903:0000:0100", unless the GUID is 0. */
void link_rows_set_guid(struct draft row, size_t column, uint64_t guid);

/* Starts the link's row in a table that has its index, with its times and the counters that the table names.
 */
struct draft link_rows_begin(const struct link_rows *rows, const struct table *table);
