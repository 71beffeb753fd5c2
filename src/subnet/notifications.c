#include "fabric-snmpd/subnet/notifications.h"

#include "fabric-snmpd/subnet/alerts.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

/* A subnet may send a burst, then one in each period. The end of the burst is kept for new faults. */
static const struct allowance_rate rate = {.burst = 10, .period_ms = 10000};
static const struct allowance_rate rate_of_old_news = {.burst = 8, .period_ms = 10000};

/* A change that has not been notified. Without `sw` it is the subnet's, and without `port` the switch's. */
struct change {
    struct fabric_switch *sw;
    struct switch_port *port;
    enum health health;
    bool is_new_fault;
    uint32_t since_s;
};

/* Of one subnet. */
struct review {
    struct notifications *notifications;
    const struct judge *judge;
    struct subnet *subnet;
    struct finding finding; /* the subnet's */
    uint32_t first;         /* the ring must hold all that is added for all subnets */
    struct change *changes;
    size_t count, capacity;
};

/* Whether it is ok or unused is no news. */
static uint8_t alarm_of(enum health health)
{
    return health > HEALTH_UNUSED ? (uint8_t)health : 0;
}

/* The subnet notifies of what cannot be read. */
static bool is_due(const struct review *review, struct unrest *unrest, enum health health,
                   enum health notified)
{
    if (health == HEALTH_UNKNOWN)
        return false;
    unrest_note(unrest, alarm_of(health), review->judge->moment.now_ms);
    return unrest_allows(unrest, alarm_of(notified));
}

static void add_change(struct review *review, struct change change, const struct unrest *unrest)
{
    change.is_new_fault = unrest->value && unrest->changes <= 1;
    change.since_s = unrest->changed_s;
    review->changes = array_grow(review->changes, review->count, &review->capacity, sizeof change);
    review->changes[review->count++] = change;
}

/* Both ends follow the link's health, since either may come to report it. */
static void look_at_link(struct review *review, struct switch_port *port)
{
    const struct switch_port *peer = switch_port_peer(port) ?: port;
    enum health health = MAX(port->health, peer->health),
                notified = MAX(port->notified_health, peer->notified_health);
    if ((!alarm_of(health) && !alarm_of(notified) && !port->unrest.changes && !port->unrest.value) ||
        alerts_must_wait(port, review->judge->settings->subnet_interval_ms, review->judge->moment.now_ms))
        return;
    if (is_due(review, &port->unrest, health, notified) && switch_port_end(port) != END_OTHER)
        add_change(review, (struct change){port->sw, port, .health = port->health}, &port->unrest);
}

static void look_at_switch(struct review *review, struct fabric_switch *sw)
{
    enum health health = verdicts_judge_switch(review->judge, sw).severity;
    if (is_due(review, &sw->unrest, health, sw->notified_health))
        add_change(review, (struct change){sw, .health = health}, &sw->unrest);
    if (sw->presence == PRESENT)
        FOR_EACH_PORT (port, sw)
            look_at_link(review, port);
}

static unsigned breadth_of(const struct change *change)
{
    return !change->sw + !change->port;
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    return compare_numbers(b->is_new_fault, a->is_new_fault)
               ?: compare_numbers(alarm_of(b->health), alarm_of(a->health))
                  ?: compare_numbers(breadth_of(b), breadth_of(a))
                     ?: compare_numbers(a->since_s, b->since_s)
                        ?: compare_numbers(a->sw->guid, b->sw->guid)
                           ?: compare_numbers((uintptr_t)a->port, (uintptr_t)b->port);
}

static bool has_room(const struct review *review, struct allowance_rate allowed)
{
    return allowance_has_room(&review->subnet->notifications, allowed, review->judge->moment.now_ms) &&
           review->notifications->last - review->first < MOST_EVENTS;
}

static void add_notification(struct review *review, const struct change *change, const char *reason)
{
    struct notifications *all = review->notifications;
    struct notification *added = &all->ring[++all->last % MOST_EVENTS];
    const struct fabric_switch *sw = change->sw;
    *added =
        (struct notification){all->last, (uint8_t)change->health, .time_ms = review->judge->moment.now_ms};
    if (change->port)
        TEXT_FORMAT(added->subject, "%s %s", sw->name,
                    panel_port_name(switch_panel(sw), change->port->number).text);
    else if (sw)
        TEXT_COPY(added->subject, sw->name);
    else
        TEXT_FORMAT(added->subject, "subnet %u", review->subnet->number);
    TEXT_COPY(added->context, sw ? context_name_of(sw->guid).text : "");
    TEXT_COPY(added->reason, reason);
    allowance_spend(&review->subnet->notifications, rate, added->time_ms);
}

static void notify(struct review *review, const struct change *change)
{
    struct fabric_switch *sw = change->sw;
    if (!change->port) {
        struct finding finding = sw ? verdicts_judge_switch(review->judge, sw) : review->finding;
        add_notification(review, change, verdicts_explain(finding, sw).text);
        *(sw ? &sw->notified_health : &review->subnet->notified_health) = (uint8_t)change->health;
        return;
    }
    struct port_verdict result;
    verdicts_explain_port(review->judge, change->port, &result);
    add_notification(review, change, result.reason.text);
    if (switch_port_peer(change->port))
        change->port->far_port->notified_health = 0;
    change->port->notified_health = (uint8_t)change->health;
}

static void review_subnet(struct review *review)
{
    const struct topology *topology = review->judge->topology;
    struct subnet *subnet = review->subnet;
    struct subnet_census census = verdicts_count(review->judge, subnet);
    review->finding = verdicts_judge_subnet(review->judge, subnet, &census);
    review->count = 0;
    const struct change own = {.health = review->finding.severity};
    if (is_due(review, &subnet->unrest, own.health, subnet->notified_health))
        add_change(review, own, &subnet->unrest);
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->subnet == subnet->number)
            look_at_switch(review, topology->switches[i]);
    if (review->count)
        qsort(review->changes, review->count, sizeof *review->changes, compare_changes);
    for (size_t i = 0; i < review->count; i++)
        if (has_room(review, review->changes[i].is_new_fault ? rate : rate_of_old_news))
            notify(review, &review->changes[i]);
    if (subnet->master.guid != subnet->master.told_guid && has_room(review, rate_of_old_news)) {
        add_notification(review, &own,
                         verdicts_explain(FINDING(NEW_MASTER, .texts = {census.master.text}), NULL).text);
        subnet->master.told_guid = subnet->master.guid;
    }
}

void notifications_review(struct notifications *notifications, const struct judge *judge)
{
    struct review review = {notifications, judge, .first = notifications->last};
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        review.subnet = &judge->topology->subnets[i];
        if (review.subnet->number)
            review_subnet(&review);
    }
    free(review.changes);
}

void notifications_add_rows(const struct notifications *notifications, struct snapshot *snapshot)
{
    for (const struct notification *each = notifications->ring; each < notifications->ring + MOST_EVENTS;
         each++) {
        if (!each->number)
            continue;
        struct draft row = rows_add(snapshot_rows(snapshot, &event_table), &each->number);
        draft_set_text(row, EVENT_SUBJECT, each->subject);
        draft_set_text(row, EVENT_CONTEXT, each->context);
        draft_set(row, EVENT_HEALTH, each->health);
        draft_set_text(row, EVENT_REASON, each->reason);
        draft_set(row, EVENT_TIME, (uint64_t)each->time_ms);
    }
}

static const struct state_field fields[] = {
    STATE_FIELD("number", struct notification, number),
    STATE_FIELD("health", struct notification, health),
    STATE_FIELD("time", struct notification, time_ms),
    STATE_FIELD("subject", struct notification, subject),
    STATE_FIELD("context", struct notification, context),
    STATE_FIELD("reason", struct notification, reason),
    {0},
};

void notifications_save(const struct notifications *notifications, struct state_writer *writer)
{
    for (const struct notification *each = notifications->ring; each < notifications->ring + MOST_EVENTS;
         each++) {
        state_begin(writer, "event");
        state_put_fields(writer, fields, each);
    }
}

void notifications_restore(struct notifications *notifications, struct state_record *record)
{
    struct notification each;
    if (!state_is(record, "event"))
        return;
    each = (struct notification){0};
    state_get_fields(record, fields, &each);
    if (each.number)
        notifications->ring[each.number % MOST_EVENTS] = each;
    notifications->last = MAX(notifications->last, each.number);
}
