/* What a subnet's event is about: its subject in words, and the nodes by which it can be looked up. */
#pragma once

#include "fabric-snmpd/store/event.h"
#include "fabric-snmpd/subnet/verdicts.h"

/* Each of these gives the event the judge's time too. Its nodes hold until the next call. */

/* Those at its ports are named too if it stands for its links, as when it dies. */
void event_about_switch(struct event *event, const struct judge *judge, const struct fabric_switch *sw,
                        bool stands_for_links);

void event_about_link(struct event *event, const struct judge *judge, const struct switch_port *port);

/* The host at these ports. */
void event_about_host(struct event *event, const struct judge *judge, struct switch_port *const *ports,
                      size_t count);

/* With its master subnet manager, if the event is about that. */
void event_about_subnet(struct event *event, const struct judge *judge, const struct subnet *subnet,
                        bool names_master);
