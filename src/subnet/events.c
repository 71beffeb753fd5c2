#include "fabric-snmpd/subnet/events.h"

#include "event_subjects.h"

#include "fabric-snmpd/link/changes.h"
#include "fabric-snmpd/subnet/alerts.h"
#include "fabric-snmpd/subnet/hosts.h"

struct review {
    struct event_log *log;
    const struct judge *judge;

    /* What is being looked at. */
    const struct subnet *subnet;
    const struct fabric_switch *sw;
    const struct switch_port *port;
    bool stands_for_links;
};

/* These keys are stored. A switch is its own port 0, and a subnet is a port of no switch. */
static uint64_t key_of(uint64_t guid, unsigned port)
{
    return guid * UINT64_C(0x9e3779b97f4a7c15) + port;
}

static struct logged last_of(const struct event_log *log, const struct switch_port *port)
{
    return logged_get(&log->logged, key_of(port->sw->guid, port->number));
}

static void note_logged(struct event_log *log, struct switch_port *port, struct logged logged)
{
    logged.key = key_of(port->sw->guid, port->number);
    logged_put(&log->logged, logged);
    port->logged.has_finding = logged.health || logged_causes(logged);
    port->logged.is_down = logged.is_down;
}

static void note_down(struct event_log *log, struct switch_port *port, bool is_down)
{
    struct logged logged = last_of(log, port);
    logged.is_down = is_down;
    note_logged(log, port, logged);
    port->logged.has_waited = false;
}

/* 0 if it has none. */
static unsigned hash_far_end(const struct switch_port *port)
{
    uint64_t hash = key_of(key_of(port->far.guid, port->far.port), 0);
    return port->far.kind ? (unsigned)(hash >> (64 - FAR_HASH_BITS)) ?: 1 : 0;
}

void subnet_events_start(struct event_log *log, struct topology *topology)
{
    /* Only what is about something that is still here is kept. */
    struct logged_set before = log->logged;
    log->logged = (struct logged_set){.gap = before.gap, .is_behind_on_disk = before.is_behind_on_disk};
    for (struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS; subnet++) {
        subnet->logged.master = subnet->master.guid;
        if (subnet->number)
            logged_put(&log->logged, logged_get(&before, key_of(0, subnet->number)));
    }
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        topology->subnets[sw->subnet - 1].logged.is_known = true;
        sw->logged = (struct switch_logged){sw->epoch_unix_s, .is_known = true, .has_known_cables = true};
        logged_put(&log->logged, logged_get(&before, key_of(sw->guid, 0)));
        FOR_EACH_PORT (port, sw) {
            port->logged.far_hash = hash_far_end(port);
            note_logged(log, port, logged_get(&before, key_of(sw->guid, port->number)));
        }
    }
    log->logged.has_changed = log->logged.count != before.count;
    logged_free(&before);
}

static void describe(struct event *event, void *context)
{
    const struct review *review = context;
    if (review->port)
        event_about_link(event, review->judge, review->port);
    else if (review->sw)
        event_about_switch(event, review->judge, review->sw, review->stands_for_links);
    else
        event_about_subnet(event, review->judge, review->subnet, false);
}

void subnet_events_add(struct event_log *log, const struct judge *judge, struct place place, const char *kind,
                       const char *text)
{
    struct event event = {0};
    describe(&event, &(struct review){log, judge, .sw = place.sw, .port = place.port});
    TEXT_COPY(event.kind, kind);
    TEXT_COPY(event.text, text);
    event_log_add(log, &event);
}

/* Of a switch or a subnet. Returns whether its health has changed. */
static bool log_finding(struct review *review, uint64_t key, struct finding finding)
{
    struct verdict verdict;
    verdict_clear(&verdict);
    verdict_add(&verdict, finding);
    if (review->sw)
        verdict_add(&verdict, verdicts_notice_of_switch(review->judge, review->sw));
    struct logged last = logged_get(&review->log->logged, key);
    /* One that has been replaced may never have been seen dead. */
    bool is_away = review->sw && review->sw->is_forgotten;
    if (is_away) {
        verdict.health = HEALTH_UNUSED;
        last.health = last.health ?: HEALTH_OK;
    }
    struct logged now =
        changes_log(&(struct change_review){review->log, &verdict, &(struct subject){.name = ""},
                                            .logs_unused = is_away, .describe = describe, .context = review},
                    last);
    logged_put(&review->log->logged, now);
    return now.health != last.health;
}

static void review_subnet(struct review review, struct subnet *subnet)
{
    struct subnet_census census = verdicts_count(review.judge, subnet);
    struct finding finding = verdicts_judge_subnet(review.judge, subnet, &census);
    review.subnet = subnet;
    if (finding.severity != HEALTH_UNKNOWN)
        log_finding(&review, key_of(0, subnet->number), finding);
    if (subnet->logged.master && subnet->master.guid && subnet->master.guid != subnet->logged.master) {
        struct event event = {.kind = "master"};
        event_about_subnet(&event, review.judge, subnet, true);
        TEXT_COPY(event.text,
                  verdicts_explain(FINDING(NEW_MASTER, .texts = {census.master.text}), NULL).text);
        event_log_add(review.log, &event);
    }
    subnet->logged.master = subnet->master.guid ?: subnet->logged.master;
}

/* Switches. */

/* One silent sweep is no change, and a subnet that cannot be watched stands for its switches. */
static bool is_reach_in_doubt(const struct judge *judge, const struct fabric_switch *sw)
{
    return switch_reach(sw) != REACH_OUT || sw->now.is_suspected ||
           judge->topology->subnets[sw->subnet - 1].misses ||
           settings_is_booting(judge->settings, judge->moment.now_ms);
}

static void review_switch(struct review review, struct fabric_switch *sw)
{
    const struct judge *judge = review.judge;
    struct finding finding = verdicts_judge_switch(judge, sw);
    uint64_t key = key_of(sw->guid, 0);
    review.sw = sw;
    review.stands_for_links =
        sw->presence == DEAD || logged_get(&review.log->logged, key).health == HEALTH_DOWN;
    if (!sw->logged.is_known && judge->topology->subnets[sw->subnet - 1].logged.is_known)
        subnet_events_add(review.log, judge, (struct place){.sw = sw}, "newSwitch", "a new switch");
    bool has_changed = (finding.severity != HEALTH_UNKNOWN || !is_reach_in_doubt(judge, sw)) &&
                       log_finding(&review, key, finding);
    if (sw->logged.is_known && sw->epoch_unix_s != sw->logged.epoch_unix_s && !has_changed) {
        struct event event = {.kind = "restart", .text = "the switch has restarted"};
        event_about_switch(&event, judge, sw, true);
        event_log_add(review.log, &event);
    }
    sw->logged.is_known = true;
    sw->logged.epoch_unix_s = sw->epoch_unix_s;
}

/* A new switch stands for the cables that it is found with, and finding them may take a few sweeps. */
static bool is_being_discovered(const struct fabric_switch *sw, int64_t now_ms)
{
    FOR_EACH_PORT (port, sw)
        if (port->needs[ASK_STATE] == NEED_CHANGE || (switch_port_is_up(port) && !port->far.kind))
            return now_ms - sw->epoch_ms < SETTLING_MS;
    return false;
}

/* Links. */

static void review_far_end(const struct review *review, struct switch_port *port)
{
    struct switch_port *peer = switch_port_peer(port);
    if (port->far_port && !peer && switch_port_is_up(port) && port->doubts < SWEEPS_FOR_PROOF)
        return; /* The other end has yet to be asked. */
    bool is_news = port->sw->logged.has_known_cables && !port->sw->is_forgotten &&
                   (!port->far_port || port->far_port->sw->logged.has_known_cables) &&
                   (port->far.kind || !port->logged.has_finding) && !switch_port_is_internal(port);
    struct switch_port *first = peer && switch_port_end(port) == END_OTHER ? peer : port;
    if (is_news)
        subnet_events_add(review->log, review->judge, (struct place){first->sw, first}, "farEnd",
                          !port->far.kind         ? "no longer cabled"
                          : port->logged.far_hash ? "recabled: the port led elsewhere before"
                                                  : "newly cabled");
    port->logged.far_hash = hash_far_end(port);
    if (peer)
        peer->logged.far_hash = hash_far_end(peer);
    note_down(review->log, port, false);
}

static bool has_notice(const struct link *link)
{
    FOR_EACH_OPEN (finding, &link->open)
        if ((int)finding->cause >= FIRST_NOTICE)
            return true;
    return false;
}

static bool may_have_changed(const struct switch_port *port)
{
    return port->health >= HEALTH_DEGRADED || port->logged.has_finding || has_notice(&port->link) ||
           (port->host && has_notice(&port->host->link));
}

/* The notices that this end could not show now, as after a reboot. */
static cause_set find_unread(const struct switch_port *port, int64_t now_ms)
{
    const struct host_end *host = port->host;
    if (!port->far.kind && !switch_port_is_up(port))
        return 0;
    if (port->link.status.state != LINK_ACTIVE)
        return host && host->may_stay_down ? ~CAUSE_BIT(CAUSE_HOST_PARTLY_UP) : ALL_NOTICES;
    cause_set unread =
        port->module && now_ms < port->module->when.expires_ms ? 0 : CAUSE_BIT(CAUSE_MODULE_WARNING);
    if (!totals_sampling(&port->link.totals).read_ms ||
        (host && !totals_sampling(&host->link.totals).read_ms))
        unread |= CAUSE_BIT(CAUSE_FULL_COUNTER);
    return unread;
}

static void add_findings(struct verdict *verdict, const struct verdict *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (more->findings[i].cause != CAUSE_NONE)
            verdict_add(verdict, more->findings[i]);
}

/* A link has the findings of both its ends. What was last logged of it is kept at either one. */
static void review_link(struct review review, struct switch_port *port)
{
    const struct judge *judge = review.judge;
    struct switch_port *peer = switch_port_peer(port);
    if (alerts_must_wait(port, judge->settings->subnet_interval_ms, judge->moment.now_ms) ||
        port->health == HEALTH_UNKNOWN || switch_port_end(port) == END_OTHER)
        return;
    struct port_verdict near, far;
    verdicts_explain_port(judge, port, &near);
    add_findings(&near.verdict, &near.host_end);
    cause_set unread = find_unread(port, judge->moment.now_ms);
    struct logged last = last_of(review.log, peer && !port->logged.has_finding ? peer : port);
    if (peer && !peer->sw->is_forgotten) {
        verdicts_explain_port(judge, peer, &far);
        add_findings(&near.verdict, &far.verdict);
        unread |= find_unread(peer, judge->moment.now_ms);
    }
    review.port = port;
    struct logged now = changes_log(&(struct change_review){review.log, &near.verdict, &near.subject, unread,
                                                            .describe = describe, .context = &review},
                                    last);
    /* This event has said whether a host's link is up. */
    if (port->host && now.health != last.health && (now.health == HEALTH_DOWN || last.health == HEALTH_DOWN))
        now.is_down = port->link.status.state != LINK_ACTIVE;
    if (peer)
        note_logged(review.log, peer, (struct logged){0});
    note_logged(review.log, port, now);
}

/* Hosts. */

static bool is_readable(const struct switch_port *port, int64_t now_ms)
{
    return port->sw->presence == PRESENT && now_ms < port->link.status_expires_ms;
}

/* A switch that restarts stands for its hosts' links. */
static bool has_gone_or_come(const struct switch_port *port, int64_t now_ms)
{
    if (port->link.status.state == LINK_ACTIVE)
        return port->logged.is_down && is_readable(port, now_ms);
    return !port->logged.is_down && port->link.memory.was_active && is_readable(port, now_ms) &&
           !switch_is_restarting(port->sw, now_ms) && !switch_port_is_internal(port);
}

/* Those links of a host that have gone down, or those that have come up. */
struct host_change {
    bool is_down;
    struct switch_port *ports[MOST_LINKS_OF_A_HOST];
    size_t count, total;
    size_t others_up, others_to_come;
    int64_t first_ms, last_ms; /* when they were seen to; 0 if that was while nobody watched */
};

static void find_host_change(struct host_change *change, struct switch_port *const *ports, int64_t now_ms)
{
    change->first_ms = NEVER_MS;
    for (size_t i = 0; i < change->total; i++) {
        struct switch_port *port = ports[i];
        bool is_active = port->link.status.state == LINK_ACTIVE;
        if (has_gone_or_come(port, now_ms) && is_active != change->is_down) {
            change->ports[change->count++] = port;
            change->first_ms = MIN(change->first_ms, port->link.oper_changed_ms);
            change->last_ms = MAX(change->last_ms, port->link.oper_changed_ms);
        } else if (is_readable(port, now_ms)) {
            change->others_up += is_active;
            change->others_to_come += !is_active && !port->host->may_stay_down && !port->host->is_rail_down;
        }
    }
}

/* A host may die in the middle of a sweep, and one that boots brings its links up one by one. */
static bool waits_for_others(const struct host_change *change, int64_t now_ms)
{
    if (!change->is_down)
        return !change->others_up && change->others_to_come && change->first_ms &&
               now_ms - change->first_ms < SETTLING_MS;
    bool has_waited = false;
    for (size_t i = 0; i < change->count; i++) {
        has_waited |= change->ports[i]->logged.has_waited;
        change->ports[i]->logged.has_waited = true;
    }
    return change->others_up && !has_waited;
}

static void log_host_change(const struct review *review, const struct host_change *change)
{
    const struct switch_port *first = change->ports[0];
    const char *verb = change->is_down ? "went down" : "came up";
    struct event event = {0};
    TEXT_COPY(event.kind, change->is_down ? "hostDown" : "hostUp");
    if (change->count == 1) {
        /* The change of its health says so. */
        if (change->is_down ? first->health == HEALTH_DOWN
                            : last_of(review->log, first).health == HEALTH_DOWN)
            return;
        event_about_link(&event, review->judge, first);
        TEXT_FORMAT(event.text, "link %s", verb);
    } else {
        event_about_host(&event, review->judge, change->ports, change->count);
        if (change->count == change->total)
            TEXT_FORMAT(event.text, "all %zu links %s", change->count, verb);
        else
            TEXT_FORMAT(event.text, "%zu of %zu links %s", change->count, change->total, verb);
    }
    event.time = change->last_ms ? changes_time(review->judge->moment, change->last_ms) : event.time;
    event_log_add(review->log, &event);
}

static void review_host_change(const struct review *review, struct switch_port *const *ports, size_t count,
                               bool is_down)
{
    struct host_change change = {is_down, .total = count};
    find_host_change(&change, ports, review->judge->moment.now_ms);
    if (!change.count || waits_for_others(&change, review->judge->moment.now_ms))
        return;
    log_host_change(review, &change);
    for (size_t i = 0; i < change.count; i++)
        note_down(review->log, change.ports[i], is_down);
}

static void review_host(struct switch_port *const *ports, size_t count, void *context)
{
    const struct review *review = context;
    /* A link that is back before it was logged as down has still been down. */
    for (size_t i = 0; i < count; i++) {
        if (ports[i]->logged.has_waited && ports[i]->link.status.state == LINK_ACTIVE) {
            subnet_events_add(review->log, review->judge, (struct place){ports[i]->sw, ports[i]}, "hostUp",
                              "link went down, and came up again");
            ports[i]->logged.has_waited = false;
        }
    }
    review_host_change(review, ports, count, true);
    review_host_change(review, ports, count, false);
}

/* Returns whether a host's link has gone down or come up. */
static bool review_cables(const struct review *review, struct fabric_switch *sw)
{
    bool has_any = false;
    FOR_EACH_PORT (port, sw) {
        if (port->logged.far_hash != hash_far_end(port))
            review_far_end(review, port);
        has_any |=
            port->host && (port->logged.has_waited || has_gone_or_come(port, review->judge->moment.now_ms));
    }
    return has_any;
}

void subnet_events_review(struct event_log *log, const struct judge *judge)
{
    struct topology *topology = judge->topology;
    struct review review = {log, .judge = judge};
    bool has_host_changed = false;
    for (unsigned i = 0; i < MAX_SUBNETS; i++) {
        if (topology->subnets[i].number)
            review_subnet(review, &topology->subnets[i]);
        else
            logged_put(&log->logged, (struct logged){.key = key_of(0, i + 1)});
    }
    for (size_t i = 0; i < topology->count; i++)
        review_switch(review, topology->switches[i]);
    for (size_t i = 0; i < topology->count; i++)
        has_host_changed |= review_cables(&review, topology->switches[i]);
    if (has_host_changed)
        hosts_visit(topology, review_host, &review);
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        topology->subnets[sw->subnet - 1].logged.is_known = true;
        sw->logged.has_known_cables =
            sw->logged.has_known_cables || !is_being_discovered(sw, judge->moment.now_ms);
        if (sw->presence == PRESENT)
            FOR_EACH_PORT (port, sw)
                if (may_have_changed(port) || (switch_port_peer(port) && may_have_changed(port->far_port)))
                    review_link(review, port);
    }
}
