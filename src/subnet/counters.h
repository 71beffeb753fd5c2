/* Reading the counters of every port of a subnet's switches, by LID. */
#pragma once

#include "sweep.h"

/* Polls the switches that have a LID and have not been polled at it in this sweep. It marks the ports whose
 * counters suggest a change. */
void poll_switches(struct sweep *sweep);
