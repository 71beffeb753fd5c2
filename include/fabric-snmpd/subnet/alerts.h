/* One fault raises one alert: which end of a link raises it, and when a far switch stands for the link. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Whether it is too early to blame the link, or its far switch is dead. */
bool alerts_must_wait(const struct switch_port *port, int64_t interval_ms, int64_t now_ms);

/* Sets each port's `alert_health`. Every port must have been judged. */
void alerts_review(const struct topology *topology, int64_t interval_ms, int64_t now_ms);

/* Whether the port is unwell only because its far switch is silent. */
static inline bool alerts_is_left_to_far_switch(const struct switch_port *port)
{
    return port->far_port && port->far_port->sw->presence != PRESENT && port->health > HEALTH_UNUSED &&
           (port->health != HEALTH_DEGRADED || port->far_port->sw->presence == DEAD);
}
