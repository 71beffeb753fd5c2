#include "fabric-snmpd/subnet/alerts.h"

bool alerts_must_wait(const struct switch_port *port, int64_t interval_ms, int64_t now_ms)
{
    const struct switch_port *peer = switch_port_peer(port);
    if (!port->far_port || port->far_port->sw->is_forgotten)
        return false;
    if (port->far_port->sw->presence != PRESENT)
        return true;
    /* One end has changed, and the other has not been read since: its switch may just have died. */
    return peer && switch_port_is_up(port) != switch_port_is_up(peer) &&
           MIN(port->link.status.state, peer->link.status.state) == LINK_DOWN &&
           now_ms - MAX(port->link.changed_ms, peer->link.changed_ms) < (SWEEPS_FOR_PROOF + 1) * interval_ms;
}

/* An alert that waits keeps the health that it had, so that one which is open is not raised twice. */
static enum health alert_of(const struct switch_port *port, int64_t interval_ms, int64_t now_ms)
{
    if (port->far_port && port->far_port->sw->presence == DEAD && port->health > HEALTH_UNUSED)
        return HEALTH_OK;
    if (port->health <= HEALTH_UNUSED && port->alert_health <= HEALTH_UNUSED)
        return port->health;
    if (alerts_must_wait(port, interval_ms, now_ms))
        return port->alert_health ?: HEALTH_OK;
    return port->health > HEALTH_UNUSED && switch_port_end(port) == END_OTHER ? HEALTH_OK : port->health;
}

void alerts_review(const struct topology *topology, int64_t interval_ms, int64_t now_ms)
{
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            port->alert_health = (uint8_t)alert_of(port, interval_ms, now_ms);
}
