/* Reads the PFC priorities and the trust of the active RoCE ports, which is as slow as reading a module. */
#pragma once

#include "cage.h"

#include "fabric-snmpd/device/dcb.h"
#include "fabric-snmpd/util/log.h"

/* What the heartbeat says that a collector is working on while it reads these. */
#define QOS_WORK "the settings of PFC"

/* One port's. All zeros has not been read. */
struct qos {
    struct dcb_settings settings;
    struct sampling when; /* of those */
    bool lacks_dcb;       /* on that link */
    int64_t link_ms;      /* when the link that it was last tried on had changed */
    int64_t tried_ms;
    struct fault fault;
};

/* Reads them if that is due. Returns whether it has tried. */
bool qos_read(struct qos *qos, const struct cage_port *port, int64_t tick_ms, int64_t interval_ms);

/* Returns whether it serves anything. */
bool qos_add_row(const struct qos *qos, const struct cage_port *port, struct snapshot *snapshot);
