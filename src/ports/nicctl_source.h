/* The nic collector's snapshot as one more source, so that an AMD port and its RDMA device are one port. */
#pragma once

#include "source.h"

extern const struct source nicctl_source;

/* Marks the descriptions that nicctl lists, and appends its ports that have no RDMA device. */
void nicctl_source_describe(struct snapshot *nic, struct descriptions *descriptions, int64_t now_ms);

/* Whether a port that the snapshot does not list is really not there. */
bool nicctl_source_is_conclusive(struct snapshot *nic, const struct port_description *description,
                                 int64_t now_ms);

/* Adds nicctl's view to a status that the RDMA device may have filled. It can bring its expiry forward. */
void nicctl_source_merge_status(struct snapshot *nic, struct port *port, struct link_status *status,
                                struct sampling *when);

/* Fills in what nicctl knows of the port's card. */
void nicctl_source_describe_card(struct snapshot *nic, const struct port *port, struct vpd *product);

/* Gives each of the port's totals under nicctl's key, and the sample their times, if there are new ones. */
void nicctl_source_visit_totals(struct visit *visit, statistic_visitor *take, void *context,
                                struct detail_sample *sample);
