#include "fabric-snmpd/subnet/verdicts.h"

static bool is_booting(const struct judge *judge)
{
    return settings_is_booting(judge->settings, judge->moment.now_ms);
}

/* Hosts are turned off every day, and a live one reports its own link. */
static enum finding_kind excuse(const struct switch_port *port)
{
    if (switch_port_is_up(port))
        return FINDING_HOST_NOT_ACTIVE_YET;
    return port->far.kind ? FINDING_HOST_OFF : FINDING_NOT_CABLED;
}

static void judge_port(const struct judge *judge, struct switch_port *port, struct port_verdict *result)
{
    struct link *link = &port->link;
    const struct switch_port *peer = switch_port_peer(port);
    int64_t now_ms = judge->moment.now_ms;
    struct expectation expected = {
        .thresholds = &judge->settings->thresholds,
        .has_counters = true,
        .may_be_down = !switch_port_is_trunk(port),
        .excused =
            switch_port_is_settling(port, now_ms) ? CAUSE_BIT(CAUSE_SLOW) | CAUSE_BIT(CAUSE_NARROW) : 0,
        .siblings_changed_ms = NEVER_MS,
        .is_on_a_switch = true,
        .wait = is_booting(judge) ? FINDING_WATCHER_BOOTING : NO_FINDING,
    };
    if (peer && peer->link.setup.widths && peer->link.status.lanes == link->status.lanes)
        expected.far_setup = &peer->link.setup;
    /* An alarm from before the link last changed may be another cable's. */
    if (port->module && link->alarms && module_kinds(port->module->alarms) &&
        link->changed_ms <= port->module->when.read_ms) {
        module_describe_alarms(port->module, result->module_alarm, sizeof result->module_alarm);
        expected.module_alarm = result->module_alarm;
    }
    if (expected.may_be_down && link->status.state != LINK_ACTIVE && now_ms < link->status_expires_ms)
        expected.excuse = excuse(port);
    health_judge(link, &expected, now_ms, &result->verdict);
    /* The subnet's row raises that alarm, once. */
    if (link->waiting_since_ms && !port->sw->address.lid && !expected.may_be_down &&
        judge->topology->subnets[port->sw->subnet - 1].lacks_manager) {
        verdict_clear(&result->verdict);
        verdict_add(&result->verdict, FINDING(SUBNET_NOT_CONFIGURED));
    }
}

void verdicts_judge_all(const struct judge *judge)
{
    for (size_t i = 0; i < judge->topology->count; i++) {
        FOR_EACH_PORT (port, judge->topology->switches[i]) {
            struct port_verdict result;
            judge_port(judge, port, &result);
            port->health = (uint8_t)result.verdict.health;
        }
    }
}

static void advise_clearing(const void *owner, enum port_counter counter, char *text, size_t size)
{
    const struct switch_port *port = owner;
    text_format(text, size, "clear it with perfquery -R %u %u 0x%x", port->sw->address.lid, port->number,
                pma_clear_select(counter));
}

void verdicts_explain_port(const struct judge *judge, struct switch_port *port, struct port_verdict *result)
{
    char name[NODE_TEXT_SIZE + sizeof "/255"];
    struct subject subject = {
        .totals = &port->link.totals, .advise_clearing = advise_clearing, .owner = port};
    judge_port(judge, port, result);
    if (names_of_far_end(judge->topology, judge->map, port, &result->far))
        subject.far_end = result->far.both;
    /* Few ports are unwell, so only they pay for a name. */
    if (result->verdict.health >= HEALTH_DEGRADED) {
        names_for_a_shell(port->sw, name, sizeof name);
        TEXT_APPEND(name, "/%u", port->number);
        subject.name = name;
    }
    result->reason = reason_of(&result->verdict, &subject);
}

struct finding verdicts_judge_switch(const struct fabric_switch *sw)
{
    if (sw->presence == DEAD)
        return FINDING(SWITCH_DEAD);
    return sw->presence == PRESENT ? FINDING(SWITCH_ANSWERS) : FINDING(SWITCH_OUT_OF_REACH);
}

struct subnet_census verdicts_count(const struct topology *topology, const struct subnet *subnet)
{
    /* A subnet manager may take this long to route around a pulled cable. */
    enum { MOST_UNREAD_SWEEPS = 3 };
    struct subnet_census census = {0};
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        if (sw->subnet != subnet->number)
            continue;
        enum reach reach = switch_reach(sw);
        census.switches++;
        census.ports += sw->port_count;
        census.dead += reach == REACH_DEAD;
        census.out_of_reach += reach == REACH_OUT;
        census.unread += reach == REACH_ANSWERING && sw->unread > MOST_UNREAD_SWEEPS;
        FOR_EACH_PORT (port, sw)
            if (port->doubts >= SWEEPS_FOR_PROOF && reach == REACH_ANSWERING && !census.duplicate)
                census.duplicate = port;
    }
    return census;
}

static struct finding unless_booting(const struct judge *judge, struct finding finding)
{
    finding.severity = is_booting(judge) ? HEALTH_UNKNOWN : finding.severity;
    return finding;
}

struct finding verdicts_judge_subnet(const struct judge *judge, const struct subnet *subnet,
                                     const struct subnet_census *census)
{
    const struct switch_port *duplicate = census->duplicate;
    if (subnet->misses >= SWEEPS_FOR_PROOF)
        return unless_booting(judge, FINDING(CANNOT_WATCH, .texts = {subnet->port_name, subnet->problem}));
    if (!subnet->has_been_swept)
        return FINDING(NOT_SWEPT);
    if (subnet->send_failures >= SWEEPS_FOR_PROOF)
        return FINDING(CANNOT_SEND, .numbers = {(uint64_t)subnet->send_error}, .texts = {subnet->port_name});
    if (subnet->lacks_manager)
        return unless_booting(judge, FINDING(NO_SUBNET_MANAGER));
    if (subnet->is_past_limit)
        return FINDING(PAST_LIMIT, .numbers = {MAX_SWITCHES, MAX_SWITCH_PORTS});
    if (duplicate)
        return FINDING(DUPLICATE_GUID, .numbers = {duplicate->far.guid, duplicate->number},
                       .texts = {duplicate->sw->name});
    if (census->out_of_reach)
        return unless_booting(
            judge, FINDING(SWITCHES_OUT_OF_REACH, .numbers = {census->out_of_reach, census->switches}));
    if (census->unread)
        return FINDING(NO_COUNTERS, .numbers = {census->unread, census->switches});
    return FINDING(WATCHED, .texts = {subnet->port_name});
}

struct reason verdicts_explain(struct finding finding, const struct fabric_switch *sw)
{
    struct verdict verdict;
    char name[NODE_TEXT_SIZE] = "";
    if (sw)
        names_for_a_shell(sw, name, sizeof name);
    verdict_clear(&verdict);
    verdict_add(&verdict, finding);
    return reason_of(&verdict, &(struct subject){.name = name});
}
