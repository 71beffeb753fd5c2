/*
 * Compares a port with the node's other ports of its model: those with its board ID (or else its PCI IDs),
 * link layer, PCI function and port number. Its peers are those of them that are also on its subnet, and set
 * up for the same speed at both ends.
 */
#pragma once

#include "port_list.h"

struct peer_list {
    const struct port *ports[MAX_PORTS]; /* itself among them; none while it cannot be compared */
    size_t count;
    size_t absent; /* ports that have been active and may be its peers, but are not up or not read yet */
    uint32_t best_absent_mbps;
    uint32_t fewest; /* that make a comparison */
};

/* False for a port that is never compared. */
bool peers_list(struct peer_list *peers, const struct port *port, const struct port_list *list,
                const struct settings *settings, int64_t now_ms);

struct peer_rate {
    uint32_t rate_mbps; /* the least of those that are faster, if they are most of its peers; else 0 */
    bool is_unsure;     /* a faster port may be its peer, but is not up or not read yet */
};

struct peer_rate peers_compare_rate(const struct port *port, const struct peer_list *peers);

struct peer_links {
    bool are_enough; /* ports of its model, itself among them, to compare */
    bool most_are_used;
};

struct peer_links peers_compare_links(const struct port *port, const struct port_list *list,
                                      const struct settings *settings);
