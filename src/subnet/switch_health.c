#include "switch_health.h"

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
static enum finding_kind excuse(const struct switch_port *port)
{
    return switch_port_is_up(port) ? FINDING_HOST_NOT_ACTIVE_YET
           : port->far.kind        ? FINDING_HOST_OFF
                                   : FINDING_NOT_CABLED;
}

void switch_port_judge(const struct judge *judge, const struct ib_switch *sw, const struct switch_port *port,
                       struct verdict *verdict)
{
    const struct link *link = &port->link;
    struct expectation expected = {
        .thresholds = &judge->settings->thresholds,
        .has_counters = true,
        .may_be_down = !switch_port_is_trunk(port),
        .is_settling = switch_port_is_settling(port, judge->now_ms),
        .is_on_a_switch = true,
    };
    const struct switch_port *other = topology_far_port(judge->topology, port, &(struct ib_switch *){0});
    if (other && other->link.setup.widths && other->link.status.lanes == link->status.lanes &&
        switch_port_leads_to(other, sw, port))
        expected.far_setup = &other->link.setup;
    static char alarm[MESSAGE_SIZE];
    /* An alarm from before the link last changed may be another cable's. */
    if (port->module && link->alarms && module_kinds(port->module->alarms) &&
        link->changed_ms <= port->module->when.read_ms) {
        module_describe_alarms(port->module, alarm, sizeof alarm);
        expected.module_alarm = alarm;
    }
    if (expected.may_be_down && link->status.state != LINK_ACTIVE && judge->now_ms < link->status_expires_ms)
        expected.excuse = excuse(port);
    if (settings_is_booting(judge->settings, judge->now_ms))
        expected.wait = FINDING_WATCHER_BOOTING;
    health_judge(link, &expected, judge->now_ms, verdict);
    /* The subnet's row raises that alarm, once. */
    if (link->waiting_since_ms && !sw->address.lid &&
        judge->topology->subnets[sw->subnet - 1].lacks_manager && !expected.may_be_down) {
        verdict_clear(verdict);
        verdict_add(verdict, FINDING(SUBNET_NOT_CONFIGURED));
    }
}

struct reason switch_port_reason(const struct ib_switch *sw, const struct switch_port *port,
                                 const struct verdict *verdict, const struct far_names *far)
{
    const struct place place = {sw, switch_port_number(sw, port)};
    char name[NODE_TEXT_SIZE + sizeof "/255"] = "";
    /* Few ports are unwell, so only they pay for a name. */
    if (verdict->health >= HEALTH_DEGRADED) {
        names_for_a_shell(sw, name, sizeof name);
        TEXT_APPEND(name, "/%u", place.port);
    }
    return reason_of(verdict, &(struct subject){name, far ? far->both : NULL, false, &port->link.totals,
                                                advise_clearing, &place});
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

struct reason finding_reason(struct finding finding, const struct ib_switch *sw)
{
    struct verdict verdict;
    char name[NODE_TEXT_SIZE] = "";
    if (sw)
        names_for_a_shell(sw, name, sizeof name);
    verdict_clear(&verdict);
    verdict_add(&verdict, finding);
    return reason_of(&verdict, &(struct subject){.name = name});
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

static struct finding unless_booting(const struct judge *judge, struct finding finding)
{
    if (settings_is_booting(judge->settings, judge->now_ms))
        finding.severity = HEALTH_UNKNOWN;
    return finding;
}

struct finding subnet_judge(const struct judge *judge, const struct subnet *subnet,
                            const struct subnet_census *census)
{
    if (subnet->misses >= SWEEPS_FOR_PROOF)
        return unless_booting(judge, FINDING(CANNOT_WATCH, .texts = {subnet->port_name, subnet->problem}));
    if (!subnet->has_been_swept)
        return FINDING(NOT_SWEPT);
    if (subnet->lacks_manager)
        return unless_booting(judge, FINDING(NO_SUBNET_MANAGER));
    if (subnet->is_past_limit)
        return FINDING(PAST_LIMIT, .numbers = {MAX_SWITCHES, MAX_SWITCH_PORTS});
    if (census->duplicate)
        return FINDING(DUPLICATE_GUID,
                       .numbers = {census->duplicate->far.guid,
                                   switch_port_number(census->duplicate_seen_from, census->duplicate)},
                       .texts = {census->duplicate_seen_from->name});
    if (census->out_of_reach)
        return unless_booting(
            judge, FINDING(SWITCHES_OUT_OF_REACH, .numbers = {census->out_of_reach, census->switches}));
    if (census->unread)
        return FINDING(NO_COUNTERS, .numbers = {census->unread, census->switches});
    return FINDING(WATCHED, .texts = {subnet->port_name});
}
