#include "fabric-snmpd/subnet/switch_counters.h"

#include "fabric-snmpd/subnet/link_downs.h"

/* How a technology's counters are to be understood. */
struct technology_traits {
    /* LinkDowned is narrow, and stays at its maximum. */
    bool link_downs_stick;

    /* The manager clears single error counters, and so does each link-up. So it matters which have fallen. */
    bool errors_are_cleared_routinely;

    /* The state that each sweep reads does not show the speed, and the port's turn may be hours away. */
    bool speed_is_seldom_read;
};

static const struct technology_traits *traits_of(const struct switch_port *port)
{
    static const struct technology_traits traits[] = {
        [TECHNOLOGY_INFINIBAND] = {.link_downs_stick = true},
        [TECHNOLOGY_OMNI_PATH] = {.errors_are_cleared_routinely = true, .speed_is_seldom_read = true},
    };
    return &traits[port->link.technology];
}

struct activity {
    uint64_t downs, recoveries, packets, discards;
};

static struct activity activity_of(const struct totals *totals)
{
    return (struct activity){
        totals_value(totals, PORT_LINK_DOWNED), totals_value(totals, PORT_LINK_RECOVERIES),
        totals_value(totals, PORT_RCV_PACKETS), totals_value(totals, PORT_XMIT_DISCARDS)};
}

/* A clear moves no total, and so is no reason to read a port again. */
static void note_activity(struct switch_port *port, struct activity before, struct sampling last)
{
    struct activity now = activity_of(&port->link.totals);
    bool has_received = now.packets != before.packets, is_up = switch_port_is_up(port);
    int64_t read_ms = port->link.totals.events.read_ms;
    bool was_watched = read_ms < last.expires_ms && port->sw->presence == PRESENT;
    if (now.downs != before.downs) {
        link_downs_note(port, was_watched ? now.downs - before.downs : 0, read_ms);
        link_note_bounce(&port->link);
        /* Its host may have begun to boot meanwhile. */
        port->returned_ms = was_watched ? port->returned_ms : read_ms;
        switch_port_want_neighbour(port);
    } else if (port->link.status.state == LINK_ACTIVE && port->link.changed_ms <= last.read_ms &&
               was_watched && totals_serves(&port->link.totals, PORT_LINK_DOWNED)) {
        link_note_events(&port->link, CAUSE_DISCARDS, now.discards - before.discards, read_ms);
        port->sw->now.has_discarded |= port->has_discarded |= now.discards != before.discards;
    }
    if (now.downs != before.downs || now.recoveries != before.recoveries || (!is_up && has_received))
        switch_port_want(port, ASK_STATE, NEED_CHANGE);
    /* It may have gone down while its LinkDowned is stuck. One that receives again has not. */
    if (is_up && port->is_receiving && !has_received && traits_of(port)->link_downs_stick)
        switch_port_want(port, ASK_STATE, NEED_DOUBT);
    if (has_received && port->needs[ASK_STATE] == NEED_DOUBT)
        port->needs[ASK_STATE] = NEED_TURN;
    port->is_receiving = has_received;
}

static bool has_missed_a_sweep(const struct switch_port *port, const struct sample_list *list)
{
    return port->sw->presence != PRESENT || port->sw->unread ||
           list->samples[0].read_ms >= port->link.totals.events.expires_ms;
}

static bool has_fallen(const struct switch_port *port, const struct sample *sample, enum port_counter counter)
{
    const struct reading *reading = sample_find(sample, counter);
    uint64_t last;
    return reading && totals_last_reading(&port->link.totals, sample->source, counter, &last) &&
           reading->value < last;
}

/* Whether a counter has fallen that a link-up or a restart would clear. */
static bool shows_a_clear(const struct switch_port *port, const struct sample *sample)
{
    if (!traits_of(port)->errors_are_cleared_routinely)
        return totals_any_has_fallen(&port->link.totals, sample);
    return has_fallen(port, sample, PORT_RCV_PACKETS) || has_fallen(port, sample, PORT_LINK_DOWNED);
}

/* A clear can hide a link-down, or be the switch's restart. The errors since may then be those of training. A
 * link-down that follows a clear before its zero is believed moves no total. */
static bool may_have_trained_unseen(struct switch_port *port, const struct sample_list *list, bool has_missed)
{
    const struct reading *downs = sample_list_find(list, PORT_LINK_DOWNED);
    bool has_downs = downs && downs->value, has_left_zero = has_downs && port->read_no_downs;
    port->read_no_downs = downs ? !has_downs : port->read_no_downs;
    return port->sw->was_cut_off || has_left_zero ||
           ((has_missed || has_downs) && shows_a_clear(port, list->samples));
}

/* Returns whether they have been cleared as a restart would clear them. */
static bool take_samples(struct switch_port *port, const struct sample_list *list)
{
    const struct technology_traits *traits = traits_of(port);
    struct link *link = &port->link;
    const struct totals *totals = &link->totals;
    const struct sampling last = totals->events;
    const struct activity before = activity_of(totals);
    uint64_t wait = totals_value(totals, PORT_XMIT_WAIT);
    link_take_tick(link, port->sw->tick == TICK_32_BYTES_A_LANE ? 32U * link->status.lanes
                         : port->sw->tick == TICK_8_BYTES       ? 8
                                                                : 0);
    bool had_wait = totals_serves(totals, PORT_XMIT_WAIT) &&
                    totals_has_mark(totals, list->samples[list->count - 1].source, PORT_XMIT_WAIT);
    bool has_missed = has_missed_a_sweep(port, list);
    bool may_be_restart =
        !traits->errors_are_cleared_routinely || has_fallen(port, list->samples, PORT_RCV_PACKETS);
    bool may_have_trained = may_have_trained_unseen(port, list, has_missed);
    if (traits->speed_is_seldom_read && (may_have_trained || may_be_restart || has_missed))
        switch_port_want(port, ASK_STATE, may_have_trained ? NEED_CHANGE : NEED_TURN);
    if (may_have_trained) {
        link_excuse_errors(link);
        if (port->host)
            link_excuse_errors(&port->host->link);
    }
    /* Errors from a time out of sight wait a sweep, in which its state may show that it has trained again. */
    bool errors_wait = last.read_ms && has_missed;
    bool was_cleared = link_take_samples(link, list, errors_wait ? last.read_ms : NEVER_MS);
    if (errors_wait && link->history.pending_ms == totals->events.read_ms)
        switch_port_want(port, ASK_STATE, NEED_CHANGE);

    int64_t elapsed_ms = totals->events.read_ms - last.read_ms;
    if (elapsed_ms) {
        port->has_wait =
            had_wait && totals_serves(totals, PORT_XMIT_WAIT) && totals->events.read_ms < last.expires_ms;
        port->wait_per_second = (uint32_t)MIN((double)(totals_value(totals, PORT_XMIT_WAIT) - wait) *
                                                  SECOND_MS / (double)elapsed_ms,
                                              UINT32_MAX);
    }
    if (last.read_ms)
        note_activity(port, before, last);
    else
        port->is_receiving = totals_value(totals, PORT_RCV_PACKETS);
    /* A port keeps its state while its counters are fresh, unless that state is one that passes. */
    if (!link->waiting_since_ms)
        link_renew_status(link, list->expires_ms);
    return was_cleared && may_be_restart;
}

void switch_counters_take(struct fabric_switch *sw, const struct sample_list *lists)
{
    FOR_EACH_PORT (port, sw) {
        if (lists[port->number - 1].count)
            sw->now.was_cleared |= take_samples(port, &lists[port->number - 1]);
        /* It may have restarted, and then its counters tell nothing of what changed. */
        if (sw->was_cut_off) {
            switch_port_want(port, ASK_STATE, NEED_CHANGE);
            switch_port_want_neighbour(port);
        }
    }
    sw->now.has_answered = true;
}
