/* The rules for one end of a link. They go by its history, by what is expected of it, and by the time. */
#pragma once

#include "fabric-snmpd/link/expectation.h"

/* Opens and ends the link's findings. The verdict has at least one that is no notice, and borrows the
 * expectation's texts. */
void health_judge(struct link *link, const struct expectation *expected, int64_t now_ms,
                  struct verdict *verdict);
