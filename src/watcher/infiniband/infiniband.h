/* The parts of InfiniBand's protocol that have a file of their own. */
#pragma once

#include "../host_poll.h"
#include "../switch_poll.h"

extern const struct switch_reader infiniband_switches;
extern const struct host_reader infiniband_hosts;

/* Reads the cables, temperatures and fans that are due, if the settings ask for them. */
void infiniband_read_registers(struct sweep *sweep);

/* Asks for the ticks that are not known, and why ports have discarded in this sweep. */
void infiniband_explain_stalls(struct sweep *sweep);
