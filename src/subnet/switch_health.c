#include "switch_health.h"

#include <inttypes.h>

struct place {
    const struct ib_switch *sw;
    unsigned port;
};

static void advise_clearing(const void *owner, enum port_counter counter, char *text, size_t size)
{
    const struct place *place = owner;
    text_format(text, size, "clear it with perfquery -R %u %u 0x%x", place->sw->address.lid, place->port,
                pma_clear_select(counter));
}

/* Hosts are turned off every day, and a live one reports its own link. */
static const char *excuse(const struct switch_port *port, const struct far_names *far, char *text,
                          size_t size)
{
    if (far)
        text_format(text, size, "%s is %s", far->both,
                    switch_port_is_up(port) ? "not active yet" : "off or unplugged");
    return far ? text : switch_port_is_up(port) ? "not active yet" : "not cabled";
}

struct verdict switch_port_judge(const struct judge *judge, const struct ib_switch *sw,
                                 const struct switch_port *port, const struct far_names *far)
{
    const struct link *link = &port->link;
    const struct place place = {sw, switch_port_number(sw, port)};
    char name[NODE_TEXT_SIZE + sizeof "/255"] = "", why[MESSAGE_SIZE];
    struct expectation expected = {
        .thresholds = &judge->settings->thresholds,
        .has_counters = true,
        .may_be_down = !switch_port_is_trunk(port),
        .is_settling = switch_port_is_settling(port, judge->now_ms),
        .is_on_a_switch = true,
        .name = name,
        .far_end = far ? far->both : NULL,
        .advise_clearing = advise_clearing,
        .owner = &place,
    };
    const struct switch_port *other = topology_far_port(judge->topology, port, &(struct ib_switch *){0});
    if (other && other->link.setup.widths && other->link.status.lanes == link->status.lanes &&
        switch_port_leads_to(other, sw, port))
        expected.far_setup = &other->link.setup;
    char alarm[MESSAGE_SIZE];
    /* An alarm from before the link last changed may be another cable's. */
    if (port->module && link->alarms && module_kinds(port->module->alarms) &&
        link->changed_ms <= port->module->when.read_ms) {
        module_describe_alarms(port->module, alarm, sizeof alarm);
        expected.module_alarm = alarm;
    }
    if (expected.may_be_down && link->status.state != LINK_ACTIVE && judge->now_ms < link->status_expires_ms)
        expected.excuse = excuse(port, far, why, sizeof why);
    if (settings_is_booting(judge->settings, judge->now_ms))
        expected.wait = "the watching node has just booted, and the switches may still be coming up";
    /* The subnet's row raises that alarm, once. */
    if (link->waiting_since_ms && !sw->address.lid &&
        judge->topology->subnets[sw->subnet - 1].lacks_manager && !expected.may_be_down)
        return (struct verdict){HEALTH_UNKNOWN, "no subnet manager has configured the subnet"};
    struct verdict verdict = health_judge(link, &expected, judge->now_ms);
    if (verdict.health < HEALTH_DEGRADED)
        return verdict;
    /* Few ports get this far, so only they pay for a name. */
    names_for_a_shell(sw, name, sizeof name);
    TEXT_APPEND(name, "/%u", place.port);
    return health_judge(link, &expected, judge->now_ms);
}

bool switch_port_leads(const struct topology *topology, const struct ib_switch *sw,
                       const struct switch_port *port)
{
    struct ib_switch *far_switch;
    const struct switch_port *far = topology_far_port(topology, port, &far_switch);
    if (!far || far_switch->is_dead || !switch_port_leads_to(far, sw, port))
        return true;
    if (port->health != far->health)
        return port->health > far->health;
    return sw != far_switch ? sw->guid < far_switch->guid : port < far;
}

enum reach switch_reach(const struct ib_switch *sw)
{
    if (sw->is_dead)
        return REACH_DEAD;
    return sw->misses >= SWEEPS_FOR_PROOF ? REACH_OUT : sw->answered_ms ? REACH_ANSWERING : REACH_UNKNOWN;
}

struct verdict switch_judge_dead(const struct ib_switch *sw)
{
    struct verdict verdict = {.health = HEALTH_DOWN};
    char name[NODE_TEXT_SIZE];
    names_for_a_shell(sw, name, sizeof name);
    TEXT_FORMAT(verdict.reason, "the switch does not answer; if that is meant, run fabric-snmpd forget %s",
                name);
    return verdict;
}

struct subnet_census subnet_count(const struct topology *topology, const struct subnet *subnet)
{
    /* A subnet manager may take this long to route around a pulled cable. */
    enum { MOST_UNREAD_SWEEPS = 3 };
    struct subnet_census census = {0};
    for (size_t i = 0; i < topology->count; i++) {
        const struct ib_switch *sw = topology->switches[i];
        if (sw->subnet != subnet->number)
            continue;
        enum reach reach = switch_reach(sw);
        census.switches++;
        census.ports += sw->port_count;
        census.dead += reach == REACH_DEAD;
        census.out_of_reach += reach == REACH_OUT;
        census.unread += reach == REACH_ANSWERING && sw->unread > MOST_UNREAD_SWEEPS;
        for (const struct switch_port *port = sw->ports;
             port < sw->ports + sw->port_count && !census.duplicate; port++) {
            if (port->doubts >= SWEEPS_FOR_PROOF && reach == REACH_ANSWERING) {
                census.duplicate_seen_from = sw;
                census.duplicate = port;
            }
        }
    }
    return census;
}

#define VERDICT(verdict, its_health, ...)                                                                    \
    ((verdict).health = (its_health), TEXT_FORMAT((verdict).reason, __VA_ARGS__), (verdict))

struct verdict subnet_judge(const struct judge *judge, const struct subnet *subnet,
                            const struct subnet_census *census)
{
    struct verdict verdict;
    bool is_booting = settings_is_booting(judge->settings, judge->now_ms);
    if (subnet->misses >= SWEEPS_FOR_PROOF)
        return VERDICT(verdict, is_booting ? HEALTH_UNKNOWN : HEALTH_DOWN, "cannot watch through %s: %s",
                       subnet->port_name, subnet->problem);
    if (!subnet->has_been_swept)
        return VERDICT(verdict, HEALTH_UNKNOWN, "not swept yet");
    if (subnet->lacks_manager)
        return VERDICT(verdict, is_booting ? HEALTH_UNKNOWN : HEALTH_DOWN,
                       "no subnet manager has configured it");
    if (subnet->is_past_limit)
        return VERDICT(verdict, HEALTH_DEGRADED, "more than %d switches or %d ports: the rest are not served",
                       MAX_SWITCHES, MAX_SWITCH_PORTS);
    if (census->duplicate)
        return VERDICT(
            verdict, HEALTH_DEGRADED,
            "two switches have the GUID 0x%016" PRIx64 "; the one at %s %s is not served",
            census->duplicate->far.guid, census->duplicate_seen_from->name,
            far_end_port_name(switch_port_number(census->duplicate_seen_from, census->duplicate)).text);
    if (census->out_of_reach)
        return VERDICT(verdict, is_booting ? HEALTH_UNKNOWN : HEALTH_DEGRADED,
                       "%u of %u switches are out of reach", census->out_of_reach, census->switches);
    if (census->unread)
        return VERDICT(verdict, HEALTH_DEGRADED,
                       "%u of %u switches give no counters; the subnet manager may not route to them",
                       census->unread, census->switches);
    return VERDICT(verdict, HEALTH_OK, "watched through %s", subnet->port_name);
}
