/* Which of a link's link-downs are flapping, and which belong to a host's boot or to a switch's restart. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* A link that was out for a minute is seen down in two sweeps, which may be a little under a minute apart. */
#define ABSENCE_MS (50 * SECOND_MS)

/* Notes link-downs that have just been seen. Of those from a time when it was not watched, give 0. */
void link_downs_note(struct switch_port *port, uint64_t count, int64_t now_ms);

/* Notes that a host's link is active again after an absence. */
void link_downs_note_return(struct switch_port *port, int64_t now_ms);

/* Whether it has gone down within about the last minute. */
static inline bool link_downs_are_recent(const struct switch_port *port, int64_t now_ms)
{
    return port->downs.last_ms && now_ms - port->downs.last_ms < MINUTE_MS + 10 * SECOND_MS;
}

/* Takes back those that it has just had, since its host's other links went down too. */
void link_downs_excuse_newest(struct switch_port *port);

/* Counts against the link those that nothing can explain any more. */
void link_downs_judge(struct switch_port *port, int64_t now_ms);
