#include "fabric-snmpd/subnet/peers.h"

static bool has_rate(const struct switch_port *port)
{
    const struct link_status *status = &port->link.status;
    return status->state == LINK_ACTIVE && status->rate_mbps && status->lanes;
}

static uint32_t lane_mbps(const struct switch_port *port)
{
    return port->link.status.rate_mbps / port->link.status.lanes;
}

void peers_prepare(struct fabric_switch *sw)
{
    FOR_EACH_PORT (port, sw) {
        if (!has_rate(port))
            continue;
        if (port->host) {
            sw->now.fastest_host_lane_mbps = MAX(sw->now.fastest_host_lane_mbps, lane_mbps(port));
            sw->now.widest_host = MAX(sw->now.widest_host, port->link.status.lanes);
        } else {
            sw->now.fastest_trunk_mbps = MAX(sw->now.fastest_trunk_mbps, port->link.status.rate_mbps);
        }
    }
}

/* Returns whether every cable beside it could be compared. */
static bool judge_trunk(const struct switch_port *port, struct verdict *findings)
{
    uint32_t rate_mbps = port->link.status.rate_mbps, best_mbps = 0;
    bool is_whole = true;
    FOR_EACH_PORT (other, port->sw) {
        if (other->far.guid != port->far.guid)
            continue;
        is_whole &= has_rate(other);
        best_mbps = has_rate(other) ? MAX(best_mbps, other->link.status.rate_mbps) : best_mbps;
    }
    if (rate_mbps < best_mbps)
        verdict_add(findings, FINDING(SLOWER_THAN_PARALLEL, .numbers = {rate_mbps, best_mbps}));
    return is_whole;
}

/* Returns whether most hosts of its model could be compared. HDR100 and HDR cards share a device ID, so fewer
 * lanes are only a notice. */
static bool judge_host(const struct switch_port *port, uint32_t fewest, struct verdict *findings)
{
    uint32_t all = 0, peers = 0, faster = 0, wider = 0, their_mbps = UINT32_MAX, their_lanes = UINT32_MAX;
    FOR_EACH_PORT (other, port->sw) {
        if (!other->host || (other->host->device_id && other->host->device_id != port->host->device_id))
            continue;
        all++;
        if (!has_rate(other) || !other->host->device_id)
            continue;
        peers++;
        if (lane_mbps(other) > lane_mbps(port) && ++faster)
            their_mbps = MIN(their_mbps, lane_mbps(other));
        if (other->link.status.lanes > port->link.status.lanes && ++wider)
            their_lanes = MIN(their_lanes, other->link.status.lanes);
    }
    uint32_t enabled_mbps =
        MIN(link_enabled_lane_mbps(&port->link.setup), link_enabled_lane_mbps(&port->host->link.setup));
    if (peers >= fewest && 2 * faster > peers && lane_mbps(port) < enabled_mbps)
        verdict_add(findings, FINDING(SLOWER_THAN_HOSTS, .numbers = {lane_mbps(port), their_mbps}));
    if (peers >= fewest && 2 * wider > peers && port->link.technology == TECHNOLOGY_INFINIBAND)
        verdict_add(findings,
                    FINDING(NARROWER_THAN_HOSTS, .numbers = {port->link.status.lanes, their_lanes}));
    return peers == all && port->host->lid;
}

cause_set peers_judge(const struct switch_port *port, const struct thresholds *thresholds,
                      struct verdict *findings)
{
    const struct fabric_switch *sw = port->sw;
    const struct open_finding *open = open_findings_find(&port->link.open, CAUSE_SLOWER_THAN_PEERS);
    uint32_t fewest;
    if (!has_rate(port) || port->link.memory.rate_is_accepted ||
        !thresholds_get(thresholds, THRESHOLD_LIKE_PORTS, &fewest))
        return 0;
    bool is_whole = true;
    if (port->host && (open || lane_mbps(port) < sw->now.fastest_host_lane_mbps ||
                       port->link.status.lanes < sw->now.widest_host))
        is_whole = judge_host(port, fewest, findings);
    else if (switch_port_is_trunk(port) && (open || port->link.status.rate_mbps < sw->now.fastest_trunk_mbps))
        is_whole = judge_trunk(port, findings);
    /* That its peers are away is no evidence that it is well. */
    bool is_as_slow = open && (port->host ? lane_mbps(port) : port->link.status.rate_mbps) <= open->count;
    return is_as_slow && !is_whole ? CAUSE_BIT(CAUSE_SLOWER_THAN_PEERS) : 0;
}
