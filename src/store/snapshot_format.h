/* The start of a snapshot file. The rows of each table follow, in the schema's order. */
#pragma once

#include "fabric-snmpd/store/snapshot.h"

/* Raise this when the header or struct row changes its meaning. A change of columns is noticed by itself. */
enum { SNAPSHOT_FORMAT_VERSION = 1 };

struct snapshot_header {
    uint64_t checksum; /* of the rest of the header, seeded with the layout */
    struct report report;
    struct rows_summary tables[SNAPSHOT_MAX_TABLES];
};

static inline uint64_t snapshot_header_checksum(uint64_t layout, const struct snapshot_header *header)
{
    return hash_bytes(layout, &header->report, sizeof *header - offsetof(struct snapshot_header, report));
}
