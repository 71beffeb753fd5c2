/* One sweep of one subnet: its counters, then the planner's questions, and then the counters of the switches
 * that those have found. */
#pragma once

#include "protocol.h"

/* Asks one question about the local port, and waits. Unless it is answered, `problem` says why not. */
struct question_result sweep_ask(struct sweep *sweep, const struct question *question, union answer *answer,
                                 char *problem, size_t size);

/* The sweep's subnet is that of the first switch, and may have merged with another by the end. */
void sweep_subnet(struct sweep *sweep, struct fabric_switch *first);
