#include "fabric-snmpd/subnet/events.h"

/* A subnet may send a burst, then one in each period. */
static const struct allowance_rate rate = {.burst = 10, .period_ms = 10000};

/* The events of one subnet in one review. */
struct event_batch {
    struct events *events;
    const struct judge *judge;
    struct subnet *subnet;
    uint32_t first; /* the ring must hold all that one review adds */
};

static bool has_room(const struct event_batch *batch)
{
    return allowance_has_room(&batch->subnet->notifications, rate, batch->judge->moment.now_ms) &&
           batch->events->last - batch->first < MOST_EVENTS;
}

/* Notify only when health changes. A thing that is first seen as ok or unused is no change, and the subnet
 * notifies of what cannot be read. */
static bool is_a_change(enum health health, enum health notified)
{
    return health != HEALTH_UNKNOWN && MAX(health, HEALTH_UNUSED) != MAX(notified, HEALTH_UNUSED);
}

/* `sw` is NULL for the subnet, and `port` is 0 for a switch. */
static void add_event(struct event_batch *batch, enum health health, const char *reason,
                      const struct fabric_switch *sw, unsigned port)
{
    struct events *events = batch->events;
    struct event *event = &events->ring[++events->last % MOST_EVENTS];
    *event = (struct event){events->last, (uint8_t)health, .time_ms = batch->judge->moment.now_ms};
    if (sw)
        TEXT_FORMAT(event->subject, "%s%s%s", sw->name, port ? " " : "",
                    port ? far_end_port_name(port).text : "");
    else
        TEXT_FORMAT(event->subject, "subnet %u", batch->subnet->number);
    TEXT_COPY(event->context, sw ? context_name_of(sw->guid).text : "");
    TEXT_COPY(event->reason, reason);
    allowance_spend(&batch->subnet->notifications, rate, event->time_ms);
}

static void review_finding(struct event_batch *batch, struct finding finding, const struct fabric_switch *sw,
                           uint8_t *notified_health)
{
    if (!is_a_change(finding.severity, *notified_health) || !has_room(batch))
        return;
    add_event(batch, finding.severity, verdicts_explain(finding, sw).text, sw, 0);
    *notified_health = (uint8_t)finding.severity;
}

/* The links of a switch that has fallen silent wait for the verdict on that switch. */
static void review_link(struct event_batch *batch, struct switch_port *port)
{
    struct switch_port *peer = switch_port_peer(port);
    enum health notified = MAX(port->notified_health, peer ? peer->notified_health : 0);
    if (!is_a_change(port->health, notified) || !has_room(batch) || switch_port_end(port) == END_OTHER ||
        (port->far_port && port->far_port->sw->presence != PRESENT && !port->far_port->sw->is_forgotten))
        return;
    /* One end is down, and the other has not been read since: its switch may just have died. */
    if (peer && !peer->sw->is_forgotten && switch_port_is_up(port) != switch_port_is_up(peer) &&
        MIN(port->link.status.state, peer->link.status.state) == LINK_DOWN)
        return;
    struct port_verdict result;
    verdicts_explain_port(batch->judge, port, &result);
    add_event(batch, port->health, result.reason.text, port->sw, port->number);
    if (peer)
        peer->notified_health = 0;
    port->notified_health = port->health;
}

static void review_subnet(struct event_batch *batch)
{
    const struct topology *topology = batch->judge->topology;
    struct subnet *subnet = batch->subnet;
    struct subnet_census census = verdicts_count(batch->judge, subnet);
    struct finding finding = verdicts_judge_subnet(batch->judge, subnet, &census);
    review_finding(batch, finding, NULL, &subnet->notified_health);
    if (subnet->master.guid != subnet->master.told_guid && has_room(batch)) {
        add_event(batch, finding.severity,
                  verdicts_explain(FINDING(NEW_MASTER, .texts = {census.master.text}), NULL).text, NULL, 0);
        subnet->master.told_guid = subnet->master.guid;
    }
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        if (sw->subnet == subnet->number)
            review_finding(batch, verdicts_judge_switch(batch->judge, sw), sw, &sw->notified_health);
    }
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->subnet == subnet->number && topology->switches[i]->presence == PRESENT)
            FOR_EACH_PORT (port, topology->switches[i])
                if (switch_port_is_trunk(port) || port->notified_health)
                    review_link(batch, port);
}

void events_review(struct events *events, const struct judge *judge)
{
    struct event_batch batch = {events, judge, .first = events->last};
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        batch.subnet = &judge->topology->subnets[i];
        if (batch.subnet->number)
            review_subnet(&batch);
    }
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
