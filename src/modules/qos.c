#include "qos.h"

#include "fabric-snmpd/drivers/drivers.h"
#include "fabric-snmpd/link/roce_settings.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <errno.h>
#include <string.h>

/*
 * A new link is read again soon, since DCBX or a script may set it up just after. So is a port that is
 * degraded by its settings, whose operator is waiting to see it mended.
 */
static bool is_due(const struct qos *qos, const struct cage_port *port, int64_t tick_ms, int64_t interval_ms)
{
    if (port->technology != TECHNOLOGY_ETHERNET || !port->is_up || !port->changed_ms || !*port->netdev)
        return false;
    bool is_eager = qos->tried_ms < port->changed_ms + MINUTE_MS || port->has_changed_settings;
    return qos->link_ms != port->changed_ms ||
           (!qos->lacks_dcb &&
            tick_ms >= qos->tried_ms + (is_eager ? MIN(interval_ms, MINUTE_MS) : interval_ms));
}

bool qos_read(struct qos *qos, const struct cage_port *port, int64_t tick_ms, int64_t interval_ms)
{
    if (!is_due(qos, port, tick_ms, interval_ms))
        return false;
    struct dcb_settings settings;
    heartbeat_promise(SWEEP_DEADLINE_MS);
    heartbeat_working_on(QOS_WORK);
    int error =
        dcb_read(port->netdev, driver_find(port->driver, port->technology)->knows_only_hosts_pfc, &settings);
    heartbeat_working_on("");
    int64_t now_ms = clock_now_ms();
    /* What another link had is no reading of this one, which may be another card's. */
    if (qos->link_ms != port->changed_ms)
        qos->when = (struct sampling){0};
    qos->link_ms = port->changed_ms;
    qos->tried_ms = tick_ms;
    qos->lacks_dcb = error == -EOPNOTSUPP && !qos->when.read_ms;
    if (!error) {
        qos->settings = settings;
        qos->when = (struct sampling){now_ms, clock_expiry(now_ms, interval_ms, SWEEP_DEADLINE_MS)};
        fault_clear(&qos->fault, "%s: its PFC settings are readable again", port->name);
    } else if (!qos->lacks_dcb && error != -ENODEV) {
        fault_raise(&qos->fault, "%s: cannot read the PFC settings of %s: %s", port->name, port->netdev,
                    strerror(-error));
    }
    return true;
}

bool qos_add_row(const struct qos *qos, const struct cage_port *port, struct snapshot *snapshot)
{
    if (!qos->when.read_ms && !qos->lacks_dcb)
        return false;
    const struct driver *driver = driver_find(port->driver, port->technology);
    const struct dcb_settings *settings = &qos->settings;
    struct draft row = rows_add(snapshot_rows(snapshot, &qos_table), &port->index);
    draft_set(row, QOS_LINK, (uint64_t)qos->link_ms);
    /* Such a row serves nothing. It tells the ports collector to wait for no reading. */
    if (qos->lacks_dcb)
        return false;
    draft_set_expiry(row, FRESH_STATE, qos->when.expires_ms);
    draft_set_text(row, QOS_NAME, port->name);
    draft_set(row, QOS_SAMPLE_AGE, (uint64_t)qos->when.read_ms);
    if (settings->has_pfc)
        draft_set(row, QOS_GIVEN_PFC, PFC_IS_KNOWN | settings->pfc_priorities);
    if (settings->has_pfc && (settings->pfc_priorities || !driver->knows_only_hosts_pfc))
        draft_set(row, QOS_PFC_PRIORITIES, settings->pfc_priorities);
    if (driver->maps_dscp_only_if_trusted)
        draft_set(row, QOS_TRUST, settings->has_dscp_map ? TRUST_DSCP : TRUST_PCP);
    return true;
}
