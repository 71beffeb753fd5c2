/* One reading of every port: its link, then its counters from the best source that works. */
#pragma once

#include "port_list.h"
#include "source.h"

/* The caller sets the first five. */
struct sweep {
    struct port_list *list;
    struct snapshot *nic;
    const struct settings *settings;
    const struct keys *keys;
    struct tick tick;
    struct visit *visits; /* one for each port, from sweep_start to sweep_end */
};

/* Returns whether something has changed that calls for the ports to be described again. */
bool sweep_links(struct sweep *sweep, bool are_described_anew);

/* Queues the MADs, and reads the ports that need none. */
void sweep_start(struct sweep *sweep, bool are_described_anew);

/* Takes the results that are in by `until_ms`. Returns whether that was all; if not, call it again. */
bool sweep_wait(struct sweep *sweep, int64_t until_ms);

/* Clears each InfiniBand counter that this sweep found nearly full. Returns whether there was any. */
bool sweep_clear_full(struct sweep *sweep);

void sweep_end(struct sweep *sweep);
