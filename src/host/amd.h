/* The nic collector's snapshot as one more source, so that an AMD port and its RDMA device are one port. */
#pragma once

#include "port.h"

/* Marks the sites that nicctl lists, and appends its ports that have no RDMA device. */
void amd_merge_sites(struct snapshot *nic, struct sites *sites, int64_t now_ms);

/* Whether a port that the snapshot does not list is really not there. */
bool amd_is_conclusive(struct snapshot *nic, const struct site *site, int64_t now_ms);

/* Adds nicctl's view to the link, which the RDMA device may have filled. It can bring `expires_ms` forward.
 */
void amd_merge_link(struct snapshot *nic, struct port *port, int64_t now_ms, struct link *link,
                    int64_t *expires_ms);

/* Gives the port nicctl's counters, if there is a sample that it has not had. */
void amd_take_counters(struct snapshot *nic, struct port *port, int64_t now_ms);
