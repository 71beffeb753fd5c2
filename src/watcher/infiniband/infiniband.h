/* The parts of InfiniBand's protocol that have a file of their own. protocol.h states their contracts. */
#pragma once

#include "../protocol.h"

void infiniband_read_counters(struct sweep *sweep);
void infiniband_read_hosts(struct sweep *sweep);
void infiniband_read_registers(struct sweep *sweep);
void infiniband_explain_stalls(struct sweep *sweep);
