#include "fabric-snmpd/subnet/verdicts.h"

#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/subnet/alerts.h"
#include "fabric-snmpd/subnet/cabling.h"
#include "fabric-snmpd/subnet/levels.h"
#include "fabric-snmpd/subnet/link_downs.h"
#include "fabric-snmpd/subnet/peers.h"

#include <inttypes.h>

static bool is_booting(const struct judge *judge)
{
    return settings_is_booting(judge->settings, judge->moment.now_ms);
}

/* Omni-Path's reasons may be at either end of a link. */
static const char *explain(const struct switch_port *port,
                           const char *(*explain_end)(const struct opa_reasons *reasons))
{
    const struct switch_port *peer = switch_port_peer(port);
    bool is_alike = peer && peer->link.status.state == port->link.status.state;
    return explain_end(&port->reasons) ?: is_alike ? explain_end(&peer->reasons) : NULL;
}

/* The fabric manager has refused it, so it is no link that is still coming up. */
static bool is_kept_in_initialize(const struct switch_port *port, int64_t now_ms)
{
    const struct link *link = &port->link;
    return link->status.state == LINK_INITIALIZE && now_ms < link->status_expires_ms &&
           !link->memory.is_spare && now_ms - link->waiting_since_ms >= MINUTE_MS &&
           explain(port, opa_explain_initialize);
}

/* Hosts are turned off every day, and a live one reports its own link. */
static enum finding_kind excuse(const struct switch_port *port)
{
    if (switch_port_leads_away(port))
        return FINDING_SWITCH_AWAY;
    if (switch_port_is_up(port))
        return FINDING_HOST_NOT_ACTIVE_YET;
    if (port->far.kind)
        return FINDING_HOST_OFF;
    return port->reasons.offline == OPA_OFFLINE_UNWIRED ? FINDING_UNWIRED : FINDING_NOT_CABLED;
}

static bool has_open_finding(const struct link *link)
{
    FOR_EACH_OPEN (finding, &link->open)
        if (finding->cause < FIRST_NOTICE && finding->phase != PHASE_SHOWN && finding->phase != PHASE_ENDED)
            return true;
    return false;
}

#define RATE_CAUSES                                                                                          \
    (CAUSE_BIT(CAUSE_SLOW) | CAUSE_BIT(CAUSE_SLOWER_THAN_PEERS) | CAUSE_BIT(CAUSE_NARROW) |                  \
     CAUSE_BIT(CAUSE_NARROWER_THAN_PEERS))

static void expect_of_host(const struct switch_port *port, int64_t now_ms, struct expectation *expected,
                           struct verdict *others)
{
    const struct host_end *host = port->host;
    const struct link *link = &port->link;
    expected->siblings_changed_ms = MAX(host->siblings_changed_ms, port->sw->restarted_ms);
    if (host->lid && host->link.setup.widths)
        expected->far_setup = &host->link.setup;
    if (!expected->may_be_down)
        expected->wait = NO_FINDING;
    else if (host->is_left_out)
        verdict_add(others, FINDING(HOST_PARTLY_UP));
    /* Only a host that is off takes its link's findings with it. */
    bool is_off = !host->has_active_sibling && !link_downs_are_recent(port, now_ms) &&
                  (!link->oper_changed_ms || now_ms - link->oper_changed_ms >= ABSENCE_MS);
    if (expected->excuse && !is_off && (has_open_finding(link) || has_open_finding(&host->link)))
        expected->excuse = FINDING_STALE_STATE;
}

static void expect_of_trunk(const struct switch_port *port, int64_t now_ms, struct expectation *expected)
{
    const struct switch_port *peer = switch_port_peer(port);
    const struct fabric_switch *far = port->far_port->sw;
    expected->siblings_changed_ms = MAX(port->sw->restarted_ms, far->restarted_ms);
    if (peer && peer->link.setup.widths && peer->link.status.lanes == port->link.status.lanes)
        expected->far_setup = &peer->link.setup;
    if (far->presence == DEAD)
        expected->wait = NO_FINDING;
    else if (switch_is_restarting(far, now_ms) || switch_is_restarting(port->sw, now_ms))
        expected->wait = FINDING_SWITCH_RESTARTING;
    if (expected->wait == FINDING_SWITCH_RESTARTING)
        expected->excused = RATE_CAUSES;
}

/* An alarm from before the link last changed may be another cable's. */
static void expect_of_module(const struct judge *judge, const struct switch_port *port,
                             struct expectation *expected, struct verdict *others,
                             struct port_verdict *result)
{
    const struct link *link = &port->link;
    bool is_read = link->technology == TECHNOLOGY_OMNI_PATH ? judge->settings->modules_interval_ms > 0
                                                            : judge->settings->nvidia_registers;
    if (!is_read || !thresholds_get(expected->thresholds, THRESHOLD_MODULE_ALARMS, &(uint32_t){0}))
        return;
    if (!link->has_alarm_reading || (port->module && link->changed_ms > port->module->when.read_ms)) {
        expected->unread |= CAUSE_BIT(CAUSE_MODULE_ALARM) | CAUSE_BIT(CAUSE_MODULE_WARNING);
    } else if (port->module && link->alarms && module_kinds(port->module->alarms)) {
        module_describe_alarms(port->module, result->module_alarm, sizeof result->module_alarm);
        expected->module_alarm = result->module_alarm;
    }
    if (!port->module || port->link.status.state != LINK_ACTIVE ||
        judge->moment.now_ms >= port->module->when.expires_ms)
        return;
    module_describe_warnings(port->module, result->module_warning, sizeof result->module_warning);
    if (*result->module_warning)
        verdict_add(others, FINDING(MODULE_WARNING, .texts = {result->module_warning}));
}

static void expect_of_cabling(const struct judge *judge, const struct switch_port *port,
                              struct expectation *expected, struct verdict *others,
                              struct port_verdict *result)
{
    result->plan[0] = '\0';
    if (port->now.oddity >= ODDITY_MISCABLED)
        plan_check_describe(judge->plan, judge->topology, judge->map, port, result->plan,
                            sizeof result->plan);
    if (port->now.oddity == ODDITY_MISCABLED)
        verdict_add(others, FINDING(MISCABLED, .texts = {result->plan}));
    else if (port->now.oddity == ODDITY_FAR_SWITCH_ABSENT && !is_booting(judge) &&
             !switch_is_restarting(port->sw, judge->moment.now_ms))
        expected->excuse = FINDING_PLANNED_CABLE_ABSENT;
    else if (port->now.oddity || port->joins_subnets)
        cabling_judge_port(port, others);
}

static const char *explain_discards(const struct switch_port *port)
{
    static const char *const words[1 << DISCARD_REASONS] = {
        [1 << DISCARD_TOO_LARGE] = ", for being over its MTU",
        [1 << DISCARD_TOO_OLD] = ", after too long in the switch",
        [1 << DISCARD_STALLED] = ", after its queue stalled",
        [1 << DISCARD_STALLED | 1 << DISCARD_TOO_OLD] = ", after its queue stalled"};
    unsigned reasons = port->sw->discards ? port->sw->discards[port->number - 1].reasons : 0;
    return !reasons ? "" : words[reasons] ?: ", some for being over its MTU and some after a stall";
}

/* The rules for any link know nothing of hosts' rails, the plan, Omni-Path's reasons, or why a switch
 * discards. */
static void refine(const struct switch_port *port, struct port_verdict *result, int64_t now_ms)
{
    struct verdict *verdict = &result->verdict;
    if (verdict->health == HEALTH_DOWN && now_ms < port->link.status_expires_ms) {
        const char *reason =
            explain(port, switch_port_is_up(port) ? opa_explain_initialize : opa_explain_down);
        if (port->is_only_planned || verdict->findings->kind == FINDING_PLANNED_CABLE_ABSENT) {
            verdict->findings->kind = FINDING_PLANNED_CABLE_ABSENT;
            verdict->findings->texts[0] = result->plan;
        } else if (reason) {
            verdict->findings->kind =
                switch_port_is_up(port) ? FINDING_KEPT_IN_INITIALIZE : FINDING_DOWN_FOR_A_REASON;
            verdict->findings->texts[0] = reason;
        } else if (port->host) {
            verdict->findings->kind = switch_port_is_up(port) ? FINDING_RAIL_WAITING : FINDING_RAIL_DOWN;
        }
    }
    for (size_t i = 0; i < verdict->count && port->sw->discards; i++)
        if (verdict->findings[i].kind == FINDING_DISCARDS)
            verdict->findings[i].texts[1] = explain_discards(port);
}

/* Only what its counters show counts, since the switch's end has the link's state. */
static void judge_host_end(const struct judge *judge, struct switch_port *port, struct verdict *verdict)
{
    const struct expectation expected = {&judge->settings->thresholds, .may_be_down = true,
                                         .is_on_a_switch = true, .excuse = FINDING_STALE_STATE,
                                         .siblings_changed_ms =
                                             MAX(port->host->siblings_changed_ms, port->sw->restarted_ms)};
    size_t kept = 0;
    health_judge(&port->host->link, &expected, judge->moment.now_ms, verdict);
    for (struct finding *finding = verdict->findings; finding < verdict->findings + verdict->count;
         finding++) {
        finding->is_at_far_end = true;
        if (finding->severity == HEALTH_DEGRADED || finding_is_notice(finding))
            verdict->findings[kept++] = *finding;
    }
    verdict->count = kept;
    verdict->health = kept ? verdict->findings[0].severity : 0;
}

static void judge_port(const struct judge *judge, struct switch_port *port, struct port_verdict *result)
{
    struct link *link = &port->link;
    int64_t now_ms = judge->moment.now_ms;
    struct verdict others;
    verdict_clear(&others);
    struct expectation expected = {
        .thresholds = &judge->settings->thresholds,
        .has_counters = true,
        .may_be_down = !switch_port_is_expected(port),
        .is_on_a_switch = true,
        .others = &others,
        .wait = is_booting(judge) ? FINDING_WATCHER_BOOTING : NO_FINDING,
        .excused = switch_is_restarting(port->sw, now_ms) ? RATE_CAUSES : 0,
        .unread = peers_judge(port, &judge->settings->thresholds, &others),
        .siblings_changed_ms = NEVER_MS,
    };
    if (expected.may_be_down && link->status.state != LINK_ACTIVE && now_ms < link->status_expires_ms)
        expected.excuse = excuse(port);
    if (!port->far_port && port->returned_ms && now_ms - port->returned_ms < SETTLING_MS)
        expected.excused = RATE_CAUSES;
    if (port->host)
        expect_of_host(port, now_ms, &expected, &others);
    else if (port->far_port)
        expect_of_trunk(port, now_ms, &expected);
    if (is_kept_in_initialize(port, now_ms))
        expected.excuse = FINDING_KEPT_IN_INITIALIZE;
    expect_of_module(judge, port, &expected, &others, result);
    expect_of_cabling(judge, port, &expected, &others, result);
    health_judge(link, &expected, now_ms, &result->verdict);
    refine(port, result, now_ms);

    /* The subnet's row raises that alarm, once. */
    if (link->waiting_since_ms && !port->sw->address.lid && !expected.may_be_down &&
        judge->topology->subnets[port->sw->subnet - 1].lacks_manager) {
        verdict_clear(&result->verdict);
        verdict_add(&result->verdict, FINDING(SUBNET_NOT_CONFIGURED));
    }
    verdict_clear(&result->host_end);
    if (!port->host || judge->settings->no_far_end || result->verdict.health == HEALTH_UNUSED)
        return;
    judge_host_end(judge, port, &result->host_end);
    for (size_t i = 0; i < result->host_end.count && !finding_is_notice(&result->host_end.findings[i]); i++)
        verdict_add(&result->verdict, result->host_end.findings[i]);
}

void verdicts_judge_all(const struct judge *judge)
{
    levels_assign(judge->topology);
    cabling_review(judge->topology);
    plan_check_review(judge->plan, judge->topology, judge->map, judge->moment.now_ms);
    for (size_t i = 0; i < judge->topology->count; i++) {
        peers_prepare(judge->topology->switches[i]);
        FOR_EACH_PORT (port, judge->topology->switches[i]) {
            struct port_verdict result;
            judge_port(judge, port, &result);
            port->health = (uint8_t)result.verdict.health;
            port->sw->now.worst_port = MAX(port->sw->now.worst_port, port->health);
            port->now.is_plainly_well = result.verdict.findings[0].kind == FINDING_ACTIVE &&
                                        result.verdict.count == 1 && !result.host_end.count;
        }
    }
    alerts_review(judge->topology, judge->settings->subnet_interval_ms, judge->moment.now_ms);
}

/* opapmaquery's mask of ports has 64 bits. */
static void write_clearing(char *text, size_t size, enum technology technology, unsigned lid, unsigned port,
                           enum port_counter counter)
{
    if (technology == TECHNOLOGY_OMNI_PATH && lid && port < 64)
        text_format(text, size, "clear it with opapmaquery -o clearportstatus -l %u -n 0x%" PRIx64 " -e 0x%x",
                    lid, UINT64_C(1) << port, opa_clear_select(counter));
    else if (technology == TECHNOLOGY_OMNI_PATH)
        text_copy(text, size, "clear it with opapmaquery -o clearportstatus");
    else if (lid)
        text_format(text, size, "clear it with perfquery -R %u %u 0x%x", lid, port,
                    pma_clear_select(counter));
    else
        text_copy(text, size, "clear it with perfquery -R");
}

static void advise_clearing(const void *owner, enum port_counter counter, char *text, size_t size)
{
    const struct switch_port *port = owner;
    write_clearing(text, size, port->link.technology, port->sw->address.lid, port->number, counter);
}

static void advise_clearing_host(const void *owner, enum port_counter counter, char *text, size_t size)
{
    const struct switch_port *port = owner;
    write_clearing(text, size, port->link.technology, port->host->lid, port->far.port, counter);
}

void verdicts_explain_port(const struct judge *judge, struct switch_port *port, struct port_verdict *result)
{
    const struct verdict *verdict = &result->verdict;
    result->subject = (struct subject){result->name, .totals = &port->link.totals,
                                       .advise_clearing = advise_clearing, .owner = port};
    if (port->now.is_plainly_well) {
        verdict_clear(&result->verdict);
        verdict_clear(&result->host_end);
        verdict_add(&result->verdict, FINDING(ACTIVE, .numbers = {port->link.status.rate_mbps}));
    } else {
        judge_port(judge, port, result);
    }
    if (names_of_far_end(judge->topology, judge->map, port, &result->far))
        result->subject.far_end = result->far.both;
    result->host_subject = result->subject;
    result->host_subject.advise_clearing = advise_clearing_host;
    /* Few ports are unwell, so only they pay for a name. */
    if (verdict->health >= HEALTH_DEGRADED || finding_is_notice(&verdict->findings[verdict->count - 1])) {
        names_for_a_shell(port->sw, result->name, sizeof result->name);
        TEXT_APPEND(result->name, "/%u", port->number);
    }
    result->reason =
        reason_of(verdict, verdict->findings[0].is_at_far_end ? &result->host_subject : &result->subject);
}

struct finding verdicts_judge_switch(const struct judge *judge, const struct fabric_switch *sw)
{
    const struct chassis_faults *faults = &sw->faults;
    unsigned fans = faults->failed_fans & ~faults->accepted_fans,
             fan = (unsigned)__builtin_ctz(fans | 1U << 15);
    if (sw->is_forgotten)
        return sw->replaced_by ? FINDING(SWITCH_REPLACED, .numbers = {sw->replaced_by})
                               : FINDING(SWITCH_FORGOTTEN);
    if (sw->presence == DEAD)
        return FINDING(SWITCH_DEAD);
    if (judge->settings->nvidia_registers && faults->limit &&
        thresholds_get(&judge->settings->thresholds, THRESHOLD_HEAT_MARGIN, &(uint32_t){0}))
        return FINDING(SWITCH_OVERHEATING, .numbers = {faults->degrees, faults->limit});
    if (judge->settings->nvidia_registers && fans)
        return FINDING(FAILED_FAN, .numbers = {fan + 1});
    return sw->presence == PRESENT ? FINDING(SWITCH_ANSWERS) : FINDING(SWITCH_OUT_OF_REACH);
}

/* The cables of a switch that has just started may not all be up yet. A plan knows better than its peers. */
struct finding verdicts_notice_of_switch(const struct judge *judge, const struct fabric_switch *sw)
{
    bool is_settled = sw->presence != DEAD && !switch_is_restarting(sw, judge->moment.now_ms);
    return is_settled && !plan_check_has_trunks_of(judge->plan, sw) ? cabling_judge_switch(sw)
                                                                    : (struct finding){0};
}

struct subnet_census verdicts_count(const struct judge *judge, const struct subnet *subnet)
{
    const struct topology *topology = judge->topology;
    struct subnet_census census = {.master = names_of_port_guid(topology, judge->map, subnet->master.guid)};
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        if (sw->subnet != subnet->number || sw->is_forgotten)
            continue;
        enum reach reach = switch_reach(sw);
        census.switches++;
        census.ports += sw->port_count;
        census.dead += reach == REACH_DEAD;
        census.out_of_reach += reach == REACH_OUT;
        census.suspects += reach == REACH_OUT && sw->now.is_suspected;
        census.unread += reach == REACH_ANSWERING && sw->unread > MOST_UNREAD_SWEEPS;
        census.high_lids += sw->address.has_high_lid && reach == REACH_ANSWERING;
        FOR_EACH_PORT (port, sw) {
            census.high_lids +=
                port->host && port->host->has_high_lid && port->link.status.state == LINK_ACTIVE;
            if (port->doubts >= SWEEPS_FOR_PROOF && reach == REACH_ANSWERING && !census.duplicate)
                census.duplicate = port;
            census.unread_links += port->unread > MOST_UNREAD_SWEEPS && reach == REACH_ANSWERING &&
                                   switch_port_end(port) >= END_ONLY && switch_port_end(port) != END_OTHER;
        }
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
    if (!census->switches)
        return FINDING(SWITCH_FORGOTTEN);
    if (subnet->misses >= SWEEPS_FOR_PROOF)
        return unless_booting(judge, FINDING(CANNOT_WATCH, .texts = {subnet->port_name, subnet->problem}));
    if (subnet->master.guid && subnet->master.silences >= MOST_UNREAD_SWEEPS && !subnet->lacks_manager &&
        (!is_booting(judge) || subnet->notified_health == HEALTH_DEGRADED))
        return FINDING(NO_MASTER, .texts = {census->master.text});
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
    /* The next sweep says of a suspect whether it is dead, and that is then the one alarm. */
    if (census->out_of_reach > census->suspects)
        return unless_booting(
            judge, FINDING(SWITCHES_OUT_OF_REACH, .numbers = {census->out_of_reach, census->switches}));
    if (census->high_lids)
        return FINDING(HIGH_LIDS, .numbers = {census->high_lids});
    if (census->unread)
        return FINDING(NO_COUNTERS, .numbers = {census->unread, census->switches});
    if (census->unread_links)
        return unless_booting(judge, FINDING(UNREAD_LINKS, .numbers = {census->unread_links}));
    if (subnet->doubted_sweeps)
        return FINDING(NOT_SWEPT);
    return FINDING(WATCHED, .texts = {subnet->port_name});
}

struct reason verdicts_explain(struct finding finding, const struct fabric_switch *sw)
{
    char name[NODE_TEXT_SIZE] = "";
    if (sw)
        names_for_a_shell(sw, name, sizeof name);
    return reason_of_finding(&finding, &(struct subject){.name = name});
}
