/* Sending fabPortHealthChange. */
#pragma once

#include "notify_limit.h"

#include "fabric-snmpd/query/view.h"

/* Notifies of each port whose health differs from what was last told, as far as the limits allow. */
void notify_changes(struct notify_limit *limit, struct view *view);

/* Sends the subnet collector's events that are newer than the last one sent. The collector limits them. */
void notify_events(uint64_t *last_sent, struct view *view);
