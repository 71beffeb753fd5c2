#include "events.h"

struct news {
    enum health health;
    struct reason reason;
};

/* A subnet may send a burst, then one in each period. */
enum { BURST = 10, PERIOD_MS = 10000 };

struct telling {
    struct events *events;
    const struct judge *judge;
    struct subnet *subnet;
    uint32_t first; /* the ring must hold all that one review adds */
};

static bool has_allowance(const struct telling *telling)
{
    return telling->subnet->rested_ms <= telling->judge->now_ms + (int64_t)(BURST - 1) * PERIOD_MS &&
           telling->events->last - telling->first < MOST_EVENTS;
}

/* What is new is news only if it is unwell. That a thing cannot be read is the subnet's news. */
static bool is_news(const struct news *verdict, uint8_t told)
{
    return verdict->health != HEALTH_UNKNOWN &&
           MAX(verdict->health, HEALTH_UNUSED) != MAX(told, HEALTH_UNUSED);
}

static void tell(struct telling *telling, const struct news *verdict, const struct ib_switch *sw,
                 unsigned port)
{
    struct event *event = &telling->events->ring[++telling->events->last % MOST_EVENTS];
    *event =
        (struct event){telling->events->last, (uint8_t)verdict->health, .time_ms = telling->judge->now_ms};
    if (sw)
        TEXT_FORMAT(event->subject, "%s%s%s", sw->name, port ? " " : "",
                    port ? far_end_port_name(port).text : "");
    else
        TEXT_FORMAT(event->subject, "subnet %u", telling->subnet->number);
    TEXT_COPY(event->context, sw ? context_name_of(sw->guid).text : "");
    TEXT_COPY(event->reason, verdict->reason.text);
    telling->subnet->rested_ms = MAX(telling->subnet->rested_ms, event->time_ms) + PERIOD_MS;
    log_line("%s is %s: %s", event->subject, health_name(verdict->health), verdict->reason.text);
}

static void review_switch(struct telling *telling, struct ib_switch *sw)
{
    struct finding finding = sw->is_dead  ? FINDING(SWITCH_DEAD)
                             : sw->misses ? FINDING(SWITCH_OUT_OF_REACH)
                                          : FINDING(SWITCH_ANSWERS);
    struct news verdict = {finding.severity, finding_reason(finding, sw)};
    if (is_news(&verdict, sw->told_health)) {
        tell(telling, &verdict, sw, 0);
        sw->told_health = (uint8_t)verdict.health;
    }
}

static struct news judge_end(const struct judge *judge, const struct ib_switch *sw,
                             const struct switch_port *port)
{
    struct far_names far;
    struct verdict verdict;
    switch_port_judge(judge, sw, port, &verdict);
    bool has_far = names_of_far_end(judge->topology, judge->map, &port->far, &far);
    return (struct news){verdict.health, switch_port_reason(sw, port, &verdict, has_far ? &far : NULL)};
}

/* A link is told of at the end with the lower GUID. Those of a switch that has fallen silent are that
 * switch's news. */
static void review_link(struct telling *telling, struct ib_switch *sw, struct switch_port *port)
{
    struct ib_switch *far_switch;
    struct switch_port *far = topology_far_port(telling->judge->topology, port, &far_switch);
    bool is_shared = far_switch && far && switch_port_leads_to(far, sw, port);
    if (MAX(port->health, is_shared ? far->health : 0) <= HEALTH_UNKNOWN &&
        port->told_health <= HEALTH_UNUSED)
        return;
    if ((far_switch && switch_is_suspect(far_switch)) ||
        (is_shared && (far_switch->guid < sw->guid || (far_switch == sw && far < port))))
        return;
    /* One end is down, and the other has not been read since: its switch may just have died. */
    if (is_shared && switch_port_is_up(port) != switch_port_is_up(far) &&
        MIN(port->link.status.state, far->link.status.state) == LINK_DOWN)
        return;
    bool is_far_worse = is_shared && far->health > port->health;
    struct news verdict =
        is_far_worse ? judge_end(telling->judge, far_switch, far) : judge_end(telling->judge, sw, port);
    if (is_news(&verdict, port->told_health)) {
        tell(telling, &verdict, is_far_worse ? far_switch : sw,
             is_far_worse ? port->far.port : switch_port_number(sw, port));
        port->told_health = (uint8_t)verdict.health;
    }
}

static void review_subnet(struct telling *telling, struct topology *topology)
{
    struct subnet *subnet = telling->subnet;
    struct subnet_census census = subnet_count(topology, subnet);
    struct finding finding = subnet_judge(telling->judge, subnet, &census);
    struct news verdict = {finding.severity, finding_reason(finding, NULL)};
    if (is_news(&verdict, subnet->told_health) && has_allowance(telling)) {
        tell(telling, &verdict, NULL, 0);
        subnet->told_health = (uint8_t)verdict.health;
    }
    for (size_t i = 0; i < topology->count && has_allowance(telling); i++)
        if (topology->switches[i]->subnet == subnet->number)
            review_switch(telling, topology->switches[i]);
    for (size_t i = 0; i < topology->count; i++) {
        struct ib_switch *sw = topology->switches[i];
        for (size_t number = 0;
             number < sw->port_count && sw->subnet == subnet->number && !switch_is_suspect(sw); number++)
            if ((switch_port_is_trunk(&sw->ports[number]) || sw->ports[number].told_health) &&
                has_allowance(telling))
                review_link(telling, sw, &sw->ports[number]);
    }
}

void events_review(struct events *events, struct topology *topology, const struct judge *judge)
{
    struct telling telling = {events, judge, .first = events->last};
    for (telling.subnet = topology->subnets; telling.subnet < topology->subnets + MAX_SUBNETS;
         telling.subnet++)
        if (telling.subnet->number)
            review_subnet(&telling, topology);
}

void events_add_rows(const struct events *events, struct snapshot *snapshot)
{
    for (const struct event *event = events->ring; event < events->ring + MOST_EVENTS; event++) {
        if (!event->number)
            continue;
        struct draft row = rows_add(snapshot_rows(snapshot, &event_table), &event->number);
        draft_set_text(row, EVENT_SUBJECT, event->subject);
        draft_set_text(row, EVENT_CONTEXT, event->context);
        draft_set(row, EVENT_HEALTH, event->health);
        draft_set_text(row, EVENT_REASON, event->reason);
        draft_set(row, EVENT_TIME, (uint64_t)event->time_ms);
    }
}

static const struct state_field fields[] = {
    STATE_FIELD("number", struct event, number),
    STATE_FIELD("health", struct event, health),
    STATE_FIELD("time", struct event, time_ms),
    STATE_FIELD("subject", struct event, subject),
    STATE_FIELD("context", struct event, context),
    STATE_FIELD("reason", struct event, reason),
    {0},
};

void events_save(const struct events *events, struct state_writer *writer)
{
    for (const struct event *event = events->ring; event < events->ring + MOST_EVENTS; event++) {
        state_begin(writer, "event");
        state_put_fields(writer, fields, event);
    }
}

void events_restore(struct events *events, struct state_record *record)
{
    struct event event;
    if (!state_is(record, "event"))
        return;
    event = (struct event){0};
    state_get_fields(record, fields, &event);
    if (event.number)
        events->ring[event.number % MOST_EVENTS] = event;
    events->last = MAX(events->last, event.number);
}
