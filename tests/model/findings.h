/* For the tests of the watcher's rules, which take one case at a time on the cluster, at default settings. */
#pragma once

#include "cluster.h"
#include "unit/unit.h"

enum { A_MINUTE = 2 }; /* sweeps */

static bool has_job;

static inline void sweep(unsigned count)
{
    while (count--) {
        if (!model.master_is_hung)
            model_route();
        cluster_carry_traffic(has_job);
        watching_sweep();
    }
}

static inline void start(bool has_wide_errors)
{
    cluster_build(has_wide_errors);
    has_job = true;
    sweep(6);
}

static inline size_t count_alarms(void)
{
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port)
        count += port->node->is_switch && (!port->peer->node->is_switch || port < port->peer) &&
                 watching_health(port) >= HEALTH_DEGRADED;
    return count;
}

static inline void sweep_with_no_alarm(unsigned count)
{
    while (count--) {
        sweep(1);
        assert_int_equal(count_alarms(), 0);
    }
}

static inline const struct notification *last_event(void)
{
    return &watching.notifications.ring[watching.notifications.last % MOST_EVENTS];
}

static inline void bounce(struct model_port *port)
{
    model_unplug(port);
    model_plug(port);
}

static inline void set_link(struct model_port *port, unsigned lanes, enum model_speed speed)
{
    bounce(port);
    port->lanes = port->peer->lanes = (uint8_t)lanes;
    port->speed = port->peer->speed = speed;
}

static inline void plug_all(struct model_node *node)
{
    for (unsigned number = 1; number <= node->port_count; number++)
        if (node->ports[number].peer)
            model_plug(&node->ports[number]);
}

static inline void set_host_power(unsigned host, bool is_on)
{
    for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++) {
        (is_on ? model_turn_on : model_turn_off)(cluster.rails[host][rail]->peer->node);
        (is_on ? model_plug : model_unplug)(cluster.rails[host][rail]);
    }
}

static inline bool has_notice(const struct model_port *port, enum cause cause)
{
    return verdict_find(&watching_explain(port)->verdict, cause);
}
