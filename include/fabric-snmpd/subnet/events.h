/* The events of the watched subnets: what has changed of each subnet, switch, link and host. */
#pragma once

#include "fabric-snmpd/store/event_log.h"
#include "fabric-snmpd/subnet/verdicts.h"

/* Call it once, when the topology has been restored. What that has is no news. */
void subnet_events_start(struct event_log *log, struct topology *topology);

/* Logs what has changed since the last call. Every port must have been judged. */
void subnet_events_review(struct event_log *log, const struct judge *judge);

/* Adds an event about the link at a switch's port, or with a `port` of NULL about the switch. The kind is one
 * word, such as "congestion". */
void subnet_events_add(struct event_log *log, const struct judge *judge, struct place place, const char *kind,
                       const char *text);
