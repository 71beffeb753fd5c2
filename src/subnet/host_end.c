#include "fabric-snmpd/subnet/host_end.h"

void host_end_mirror_state(struct switch_port *port, struct sampling when)
{
    link_take_status(&port->host->link, &(struct link_status){.state = port->link.status.state}, 0, when);
}

void host_end_take_counters(struct switch_port *port, const struct sample_list *list, uint8_t quality)
{
    link_take_quality(&port->host->link, quality);
    port->host->silences = 0;
    host_end_mirror_state(port, (struct sampling){list->samples[0].read_ms, list->expires_ms});
    link_take_samples(&port->host->link, list, NEVER_MS);
}

/* A ConnectX card's tick is 8 bytes or 1. Taking it for 8 hides no congestion. */
void host_end_take_wait(struct switch_port *port, uint64_t wait, int64_t read_ms)
{
    enum { TICK_BYTES = 8 };
    struct host_end *host = port->host;
    uint32_t rate_mbps = port->link.status.rate_mbps;
    bool is_comparable = host->wait_ms && host->wait_ms < read_ms && wait != READING_UNKNOWN &&
                         wait >= host->wait && rate_mbps && port->link.changed_ms <= host->wait_ms;
    double share =
        is_comparable ? wait_share_of(wait - host->wait, TICK_BYTES, rate_mbps, read_ms - host->wait_ms) : 0;
    host->wait_share = is_comparable && share <= 1.1 * TICK_BYTES * WHOLE_SHARE
                           ? (uint16_t)MIN(share, WHOLE_SHARE)
                           : NO_SHARE;
    host->wait = wait;
    host->wait_ms = wait == READING_UNKNOWN ? 0 : read_ms;
}

/* One lost reply is no reason to ask for its LID again. */
void host_end_miss(const struct topology *topology, struct switch_port *port, bool is_another_node)
{
    struct host_end *host = port->host;
    host->capabilities.known = false;
    host->silences = MIN(host->silences + 1, MOST_DOUBLINGS + 1);
    host->due_sweep = topology->sweep + (1U << (host->silences - 1));
    if (is_another_node)
        switch_port_want(port, ASK_NEIGHBOUR, NEED_DOUBT);
    if (is_another_node || host->silences > 1)
        host->lid = 0;
}

void host_end_doubt_lids(const struct topology *topology, const struct subnet *subnet)
{
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            if (port->sw->subnet == subnet->number && port->host && port->host->lid)
                switch_port_want(port, ASK_HOST_END, NEED_DOUBT);
}
