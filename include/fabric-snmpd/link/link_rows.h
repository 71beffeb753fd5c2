/* A link's rows in each table that it belongs to. */
#pragma once

#include "fabric-snmpd/link/health.h"

/* What the rows say of the port, beyond its link. Texts are "" and numbers 0 where unknown. */
struct port_label {
    uint32_t index;
    uint8_t number;
    const char *name, *driver, *firmware, *pci_address, *netdev;
    uint32_t netdev_index;
    uint32_t mtu; /* the netdev's */
    uint64_t guid, subnet_prefix;
    const uint8_t *mac; /* six bytes, or NULL */
    bool is_virtual, is_connectx;
};

struct link_rows {
    struct snapshot *snapshot;
    const struct link *link;
    const struct port_label *label;
    const struct verdict *verdict;
    uint32_t expected_mbps;
    int64_t now_ms;
    int64_t expires_ms; /* of whatever is judged now */
};

/* In fabPortTable, and in the vendors' tables that suit its technology. */
void link_rows_add(const struct link_rows *rows);

void link_rows_add_if_mib(const struct link_rows *rows);

/* Starts the link's row in a table that has its index, with its times and the counters that the table names.
 */
struct draft link_rows_begin(const struct link_rows *rows, const struct table *table);
