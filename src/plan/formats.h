/* The readers of each format, and what they share. Each may change the text, whose lines end in LF alone. */
#pragma once

#include "fabric-snmpd/plan/plan.h"

/* They return false, with nothing added or changed, if the text is not of their format. */
bool plan_read_discovery(struct plan *plan, char *text);
bool plan_read_csv(struct plan *plan, char *text);
