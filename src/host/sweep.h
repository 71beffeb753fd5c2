/* One reading of every port: its link, then its counters from the best source that works. */
#pragma once

#include "port_list.h"
#include "tick.h"

struct sweep {
    struct port_list *list;
    struct snapshot *nic;
    struct tick tick;
    struct pma_query *queries; /* one for each port, between sweep_start and the end of sweep_finish */
};

/* Returns whether something has changed that calls for the ports to be described again. */
bool sweep_links(struct sweep *sweep);

/* Sends the MADs, and reads the Ethernet ports. `are_sites_new` after the ports have been described. */
void sweep_start(struct sweep *sweep, bool are_sites_new);

/* Takes the results that are in by `until_ms`. Returns whether that was all; if not, call it again. */
bool sweep_finish(struct sweep *sweep, int64_t until_ms);

/* Clears each InfiniBand counter that this sweep found nearly full. Returns whether there was any. */
bool sweep_clear_full(struct sweep *sweep);
