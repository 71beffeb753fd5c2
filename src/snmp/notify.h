/* fabPortHealthChange notifications, limited so that a flapping port cannot flood the manager. */
#pragma once

#include "fabric-snmpd/query/view.h"
#include "fabric-snmpd/util/settings.h"

/* What the manager was last told. It is plain data, and outlives a restart. */
struct notifier {
    struct told {
        uint32_t index;
        uint32_t health;
        int64_t rested_ms; /* when the port's allowance will be whole again */
    } ports[MAX_PORTS];
    size_t count;
};

/* Notifies of each port whose health differs from what was last told, as far as the limits allow. */
void notify_changes(struct notifier *notifier, struct view *view);
