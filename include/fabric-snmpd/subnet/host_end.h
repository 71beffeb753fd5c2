/* A host's own end of its link to a switch: what is read there, and when it is asked again. Each port that
 * these take has a `host`. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Gives the host's end the state that the switch's has. */
void host_end_mirror_state(struct switch_port *port, struct sampling when);

/* Takes the error counters of the host at a port, and its link quality or 0. */
void host_end_take_counters(struct switch_port *port, const struct sample_list *list, uint8_t quality);

/* Takes its transmit wait, which is READING_UNKNOWN unless it has 64 bits. */
void host_end_take_wait(struct switch_port *port, uint64_t wait, int64_t read_ms);

/* Notes that a host gave no counters, or that another node has its LID. */
void host_end_miss(const struct topology *topology, struct switch_port *port, bool is_another_node);

/* Has each host asked for its LID again. */
void host_end_doubt_lids(const struct topology *topology, const struct subnet *subnet);
