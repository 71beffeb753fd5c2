/* Which changes of health the manager is told of, and when. A flapping port must not flood it. */
#pragma once

#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/unrest.h"

/* What the manager was last told. All zeros is nothing. It outlives a restart. */
struct notify_limit {
    struct notified_port {
        uint32_t index;
        uint32_t health;
        struct allowance allowance;
        struct unrest unrest;
    } ports[MAX_PORTS];
    size_t count;
};

/* Whether to tell of the port's health now. If so, it counts as told. A new port is news only if it is
 * unwell. */
bool notify_limit_allows(struct notify_limit *limit, uint32_t index, enum health health, int64_t now_ms);

/* Forgets the ports that have no row. */
void notify_limit_prune(struct notify_limit *limit, const struct rows *ports);

void notify_limit_save(const struct notify_limit *limit, struct state_writer *writer);
void notify_limit_restore(struct notify_limit *limit, struct state_record *record);
