#include "fabric-snmpd/link/link.h"

#include "sums.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>
#include <string.h>

/* The findings that another cable does not end. */
#define CARD_CAUSES                                                                                          \
    (CAUSE_BIT(CAUSE_DEAD_BOND_MEMBER) | CAUSE_BIT(CAUSE_SLOW_PCIE) | CAUSE_BIT(CAUSE_OVERHEATING) |         \
     CAUSE_BIT(CAUSE_FATAL_PCIE_ERRORS) | CAUSE_BIT(CAUSE_NONFATAL_PCIE_ERRORS) |                            \
     CAUSE_BIT(CAUSE_SETTINGS_CHANGED) | CAUSE_BIT(CAUSE_UNLIKE_SETTINGS))

void link_init(struct link *link, enum technology technology, int64_t now_ms)
{
    *link = (struct link){.wait_share = NO_SHARE, .technology = technology, .discontinuity_ms = now_ms};
    totals_init(&link->totals, counter_set_of_wire(technology));
}

void link_free(struct link *link)
{
    totals_free(&link->totals);
    history_free(&link->history);
    open_findings_free(&link->open);
}

size_t link_size(const struct link *link)
{
    return sizeof *link + totals_size(&link->totals) + history_size(&link->history) +
           link->open.count * sizeof *link->open.items;
}

static void note_change(struct link *link, int64_t when_ms)
{
    link->changed_ms = MAX(link->changed_ms, when_ms);
    history_note_change(&link->history);
}

bool link_set_missing(struct link *link, bool is_lent, int64_t now_ms)
{
    link->is_lent = is_lent;
    if (link->missing_since_ms)
        return false;
    note_change(link, now_ms);
    link->missing_since_ms = link->oper_changed_ms = now_ms;
    link->status = (struct link_status){0};
    link->waiting_since_ms = 0;
    link_expire(link);
    link->setup_is_current = false;
    link_note_new_device(link);
    return true;
}

void link_set_present(struct link *link)
{
    link->missing_since_ms = 0;
    link->is_lent = false;
}

void link_note_new_device(struct link *link)
{
    totals_note_new_device(&link->totals);
}

void link_forget_marks(struct link *link)
{
    totals_forget_marks(&link->totals);
}

void link_note_clear(struct link *link, enum counter_source source, unsigned counter, int64_t now_ms)
{
    totals_note_clear(&link->totals, source, counter, now_ms);
}

void link_note_discontinuity(struct link *link, int64_t now_ms)
{
    link->discontinuity_ms = now_ms;
}

void link_note_was_active(struct link *link)
{
    link->had_unseen_link = true;
}

void link_recall(struct link *link, const struct link_memory *memory, const struct lasting_findings *findings)
{
    link->memory = *memory;
    for (size_t i = 0; i < findings->count; i++)
        open_findings_put(&link->open, &findings->items[i]);
}

void link_list_lasting(const struct link *link, struct lasting_findings *findings)
{
    findings->count = 0;
    FOR_EACH_OPEN (finding, &link->open)
        if (open_finding_is_lasting(finding) && findings->count < COUNT_OF(findings->items))
            findings->items[findings->count++] = *finding;
}

void link_expire_counters(struct link *link)
{
    link->totals.events.expires_ms = link->totals.traffic.expires_ms = 0;
}

void link_expire(struct link *link)
{
    link->status_expires_ms = 0;
    link_expire_counters(link);
}

void link_renew_status(struct link *link, int64_t expires_ms)
{
    if (link->status.state != LINK_UNKNOWN)
        link->status_expires_ms = expires_ms;
}

void link_take_lids(struct link *link, uint32_t lid, uint32_t sm_lid)
{
    link->status.lid = lid;
    link->status.sm_lid = sm_lid;
}

void link_take_setup(struct link *link, struct link_setup setup)
{
    link->setup = setup;
    link->setup_is_current = true;
}

void link_doubt_setup(struct link *link)
{
    link->setup_is_current = false;
}

/* A card that runs its fastest speed at 2x enables 4x too, but only for older speeds. */
uint32_t link_admin_speed_mbps(const struct link *link)
{
    uint32_t two_lanes_mbps = 2 * link_enabled_lane_mbps(&link->setup);
    bool is_rated_2x = link->most_lanes == 2 && link->memory.best_rate_mbps <= two_lanes_mbps &&
                       !open_findings_find(&link->open, CAUSE_NARROW) &&
                       !open_findings_find(&link->open, CAUSE_SLOWER_THAN_PEERS);
    return is_rated_2x ? MIN(two_lanes_mbps, link->setup.admin_speed_mbps) : link->setup.admin_speed_mbps;
}

void link_take_quality(struct link *link, uint8_t quality)
{
    link->quality = quality;
}

void link_take_alarms(struct link *link, unsigned excesses, unsigned alarms)
{
    link->memory.accepted_alarms &= excesses;
    link->alarms = (uint16_t)alarms;
    link->has_alarm_reading = true;
}

void link_drop_alarms(struct link *link)
{
    link->alarms = 0;
    link->has_alarm_reading = false;
}

void link_note_bounce(struct link *link)
{
    if (link->status.state == LINK_ACTIVE)
        link->oper_changed_ms = link->totals.events.read_ms;
}

void link_excuse_errors(struct link *link)
{
    history_note_change(&link->history);
}

void link_excuse_downs(struct link *link, int64_t until_ms)
{
    link->history.downs_excused_ms = until_ms;
}

void link_add_events(struct link *link, enum watch watch, uint64_t events, int64_t now_ms)
{
    history_add(&link->history, watch, events, now_ms);
}

void link_note_events(struct link *link, enum cause cause, uint64_t events, int64_t now_ms)
{
    if (!events)
        return;
    struct open_finding *finding =
        open_findings_renew(&link->open, (struct excess){cause, now_ms, 0}, now_ms);
    finding->count += (uint32_t)MIN(events, UINT32_MAX - finding->count);
    finding->ends_a_break = now_ms >= link->totals.events.expires_ms && link->totals.events.read_ms;
}

void link_retract(struct link *link, enum cause cause, int64_t after_ms)
{
    const struct open_finding *finding = open_findings_find(&link->open, cause);
    if (finding && finding->since_ms > after_ms)
        open_findings_drop(&link->open, CAUSE_BIT(cause));
}

void link_end_cable_findings(struct link *link)
{
    history_free(&link->history);
    link_drop_alarms(link);
    open_findings_drop(&link->open, ~CARD_CAUSES);
}

void link_take_cable(struct link *link, uint32_t cable)
{
    if (link->memory.cable && link->memory.cable != cable)
        link_end_cable_findings(link);
    link->memory.cable = cable;
}

void link_uncable(struct link *link)
{
    link_end_cable_findings(link);
    link->memory = (struct link_memory){0};
    link->had_link = false;
    link->most_lanes = 0;
}

void link_review_condition(struct link *link, int64_t now_ms)
{
    bool is_known = link->missing_since_ms ? !link->is_lent : now_ms < link->status_expires_ms;
    int64_t since_ms = link->oper_changed_ms ?: link->discontinuity_ms;
    if (is_known && link_should_be_up(link) && link->status.state != LINK_ACTIVE &&
        now_ms - since_ms >= MINUTE_MS)
        link->memory.condition = link->missing_since_ms ? CONDITION_MISSING : CONDITION_DOWN;
}

void link_accept(struct link *link, struct card_faults card, int64_t now_ms)
{
    uint32_t notices = link->memory.accepted_notices;
    FOR_EACH_OPEN (finding, &link->open)
        if (finding->cause >= FIRST_NOTICE)
            notices |= 1U << (finding->cause - FIRST_NOTICE);
    /* Settings that have changed would now be a notice, since it no longer remembers that they had matched.
     */
    const struct open_finding *changed = open_findings_find(&link->open, CAUSE_SETTINGS_CHANGED);
    uint8_t matched = (uint8_t)(link->memory.matched_settings & ~(changed ? changed->count : 0));
    if (changed)
        notices |= 1U << (CAUSE_UNLIKE_SETTINGS - FIRST_NOTICE);
    open_findings_free(&link->open);
    history_free(&link->history);
    if (link->status.state == LINK_ACTIVE && now_ms < link->status_expires_ms)
        link->memory =
            (struct link_memory){.best_rate_mbps = link->status.rate_mbps,
                                 .was_active = true,
                                 .matched_settings = matched,
                                 .rate_is_accepted = link->status.rate_mbps,
                                 .accepted_quality = link->quality,
                                 .accepted_alarms = link->alarms,
                                 .accepted_pcie_mbps = card.pcie_is_below_best ? card.pcie_mbps : 0};
    else
        link->memory = (struct link_memory){.is_spare = true};
    link->memory.accepted_dead_members = card.dead_members;
    link->memory.accepted_notices = notices;
}

void link_review_accepted(struct link *link, struct card_faults card)
{
    struct link_memory *memory = &link->memory;
    if (card.has_members)
        memory->accepted_dead_members = MIN(memory->accepted_dead_members, card.dead_members);
    if (card.pcie_mbps > memory->accepted_pcie_mbps)
        memory->accepted_pcie_mbps = 0;
}

static void remember_active(struct link *link, uint32_t rate_mbps)
{
    struct link_memory *memory = &link->memory;
    memory->was_active = true;
    memory->is_spare = false;
    memory->condition = CONDITION_UP;
    memory->rate_is_accepted &= rate_mbps <= memory->best_rate_mbps;
    memory->best_rate_mbps = MAX(memory->best_rate_mbps, rate_mbps);
    if (link->quality > memory->accepted_quality)
        memory->accepted_quality = 0;
}

void link_recable(struct link *link)
{
    link_uncable(link);
    link->had_link = link->status.state > LINK_DOWN;
    if (link->status.state == LINK_ACTIVE)
        remember_active(link, link->status.rate_mbps);
}

void link_rebase(struct link *link, int64_t now_ms)
{
    link_forget_marks(link);
    link_note_discontinuity(link, now_ms);
}

void link_replace_hardware(struct link *link, bool is_same_model, int64_t now_ms)
{
    link_rebase(link, now_ms);
    history_free(&link->history);
    open_findings_free(&link->open);
    if (!is_same_model) {
        link->memory.best_rate_mbps = 0;
        link->memory.rate_is_accepted = false;
        link->memory.matched_settings = 0;
    }
    link->setup = (struct link_setup){0};
    link->most_lanes = 0;
    link_drop_alarms(link);
    link->setup_is_current = false;
}

static void note_clean_running(struct link *link, int64_t elapsed_ms)
{
    unsigned full = 0;
    for (enum watch watch = 0; watch < WATCH_COUNT && link->open.count; watch++)
        if (watch_traits[watch].counter && totals_is_full(&link->totals, watch_traits[watch].counter))
            full |= 1U << watch;
    open_findings_pass_time(&link->open, elapsed_ms, full);
}

static void note_oper_change(struct link *link, bool is_active, int64_t now_ms)
{
    if (is_active)
        link->absence_ms =
            link->oper_changed_ms ? (uint32_t)MIN(now_ms - link->oper_changed_ms, UINT32_MAX) : 0;
    link->is_on_trial = is_active && link->absence_ms >= MINUTE_MS;
    link->oper_changed_ms = now_ms;
}

/* After a time out of sight, it is not known when the link came up. */
static void start_tally(struct link *link, int64_t now_ms, bool has_just_come_up)
{
    link->tally = (struct tally){.start = 2 * (uint32_t)MAX(now_ms / SECOND_MS, 1) + has_just_come_up};
}

bool link_take_status(struct link *link, const struct link_status *status, uint64_t carrier_downs,
                      struct sampling when)
{
    const struct link_status old = link->status;
    bool is_active = status->state == LINK_ACTIVE, is_first = !link->changed_ms;
    uint64_t downs = old.state > LINK_DOWN && status->state == LINK_DOWN;
    /* A driver also drops the carrier to resize its queues, so the hardware's own count is better. */
    if (carrier_downs && !totals_serves(&link->totals, PORT_LINK_DOWNED))
        downs = carrier_downs;
    bool has_changed = downs || status->state != old.state || status->lid != old.lid ||
                       (is_active && status->rate_mbps != old.rate_mbps);
    if (has_changed)
        note_change(link, when.read_ms);
    if (is_active && (downs || old.state != LINK_ACTIVE || status->rate_mbps != old.rate_mbps))
        start_tally(link, when.read_ms, old.state != LINK_UNKNOWN && when.read_ms < link->status_expires_ms);
    if (!is_first && (is_active != (old.state == LINK_ACTIVE) || old.state == LINK_UNKNOWN))
        note_oper_change(link, is_active, when.read_ms);
    /* Without counters, its state is all that there is to watch. */
    else if (is_active && !link->totals.events.read_ms && when.read_ms < link->status_expires_ms)
        note_clean_running(link, MAX(when.expires_ms - link->status_expires_ms, 0));
    /* Until Armed, the subnet manager has not set the MTU. */
    if (status->state >= LINK_ARMED && old.state < LINK_ARMED)
        link->setup_is_current = false;
    if (!status->is_changing_hands &&
        when.read_ms - link->status_expires_ms < watch_traits[WATCH_LINK_DOWNS].window_ms)
        history_add_seen_downs(&link->history, downs, when.read_ms);

    bool is_waiting = status->state == LINK_INITIALIZE || status->state == LINK_ARMED;
    link->waiting_since_ms = is_waiting ? link->waiting_since_ms ?: when.read_ms : 0;
    link->had_link |= status->state > LINK_DOWN;
    /* A boot may try each netdev for DHCP, and turn it off again. */
    if (link->had_unseen_link && status->physical_state != PHYSICAL_DISABLED) {
        link->had_link = link->memory.was_active = true;
        link->had_unseen_link = false;
    }
    link->most_lanes = MAX(link->most_lanes, is_active ? status->lanes : 0);
    if (is_active)
        remember_active(link, status->rate_mbps);
    link->status = *status;
    link->status_expires_ms = when.expires_ms;
    return has_changed;
}

static void measure_throughput(struct link *link, const struct changes *changes, enum way way)
{
    struct data_counter data = data_counter_of(link->technology, way);
    bool is_idle =
        changes->outcomes[data.counter] != OUTCOME_NONE && !totals_value(&link->totals, data.counter);
    link->has_throughput[way] = changes->traffic_ms && totals_serves(&link->totals, data.counter) &&
                                (changes->outcomes[data.counter] == OUTCOME_RISE || is_idle);
    double kbps =
        (double)changes_events(changes, data.counter) * data.octets * 8 / (double)MAX(changes->traffic_ms, 1);
    link->throughput_kbps[way] = (uint32_t)MIN(kbps, UINT32_MAX);
}

/* For hardware with no unicast counter. The difference can dip, when its parts are read a moment apart. */
static void derive_unicast(struct totals *totals, enum way way)
{
    static const struct {
        enum port_counter unicast, packets, others[2];
    } of[] = {
        [WAY_IN] = {PORT_RCV_UNICAST, PORT_RCV_PACKETS, {PORT_RCV_MULTICAST, PORT_RCV_BROADCAST}},
        [WAY_OUT] = {PORT_XMIT_UNICAST, PORT_XMIT_PACKETS, {PORT_XMIT_MULTICAST, PORT_XMIT_BROADCAST}},
    };
    if (totals_serves(totals, of[way].unicast) || !totals_serves(totals, of[way].packets))
        return;
    uint64_t value = totals_value(totals, of[way].packets);
    for (size_t i = 0; i < COUNT_OF(of[way].others); i++) {
        uint64_t other =
            totals_value(totals, of[way].others[i]) - totals_joined_with(totals, of[way].others[i]);
        value -= MIN(value, other);
    }
    totals_derive(totals, of[way].unicast, value);
}

static void take_events(struct link *link, const struct changes *changes, struct sampling last,
                        int64_t downs_known_ms)
{
    int64_t read_ms = link->totals.events.read_ms;
    downs_known_ms = downs_known_ms == NEVER_MS ? read_ms : downs_known_ms;
    if (changes_events(changes, PORT_LINK_DOWNED)) {
        /* The link may have gone down and come back between two looks at its state. */
        if (link->changed_ms <= last.read_ms)
            link->setup_is_current = false;
        link->is_on_trial &= downs_known_ms - link->oper_changed_ms < MINUTE_MS;
        note_change(link, downs_known_ms);
    }
    bool is_steady = link->status.state > LINK_DOWN && link->changed_ms <= read_ms;
    bool is_watched = history_take(
        &link->history, link->technology, changes,
        (struct sample_span){last.read_ms, read_ms, read_ms < last.expires_ms, downs_known_ms, is_steady});
    if (is_watched && last.read_ms && link->status.state == LINK_ACTIVE && link->changed_ms <= last.read_ms)
        note_clean_running(link, read_ms - last.read_ms);
}

static void update_tally(struct link *link, struct sampling last, uint64_t errors_before, bool has_bounced)
{
    int64_t read_ms = link->totals.events.read_ms, start_ms = tally_start_ms(link->tally);
    bool is_first_reading =
        !last.read_ms || (link->changed_ms > last.read_ms && start_ms + SECOND_MS > last.read_ms);
    uint64_t errors = sums_counted_errors(&link->totals, link->technology);
    if (has_bounced)
        start_tally(link, read_ms, read_ms < last.expires_ms);
    /* A first reading that comes late may hold more than the errors of training. */
    else if (!link->tally.start || (is_first_reading && read_ms - start_ms > MINUTE_MS))
        start_tally(link, read_ms, false);
    else if (!is_first_reading && errors > errors_before)
        link->tally.errors += (uint32_t)MIN(errors - errors_before, UINT32_MAX - link->tally.errors);
}

/* A counter of 32 bits fills within a second of waiting. A port cannot wait while it sends, so a sum that is
 * well past the whole shows that the tick is not what it was taken for. */
static uint16_t measure_wait(const struct link *link, const struct sample_list *samples,
                             const struct changes *changes, struct sampling last)
{
    enum { FLIT_BYTES = 8 };
    unsigned tick_bytes = link->technology == TECHNOLOGY_OMNI_PATH ? FLIT_BYTES : link->tick_bytes;
    const struct reading *reading = tick_bytes ? sample_list_find(samples, PORT_XMIT_WAIT) : NULL;
    int64_t read_ms = link->totals.events.read_ms;
    if (!reading || reading->bits < 64 || link->status.state != LINK_ACTIVE || !link->status.rate_mbps ||
        !link->has_throughput[WAY_OUT] || read_ms <= last.read_ms || read_ms >= last.expires_ms ||
        link->changed_ms > last.read_ms ||
        (changes->outcomes[PORT_XMIT_WAIT] != OUTCOME_RISE && totals_value(&link->totals, PORT_XMIT_WAIT)))
        return NO_SHARE;
    double share = wait_share_of(changes_events(changes, PORT_XMIT_WAIT), tick_bytes, link_sending_mbps(link),
                                 read_ms - last.read_ms);
    bool is_possible =
        share + use_share_of(link->throughput_kbps[WAY_OUT], link_sending_mbps(link)) <= 1.1 * WHOLE_SHARE;
    return is_possible ? (uint16_t)MIN(share + 0.5, WHOLE_SHARE) : NO_SHARE;
}

bool link_take_samples(struct link *link, const struct sample_list *samples, int64_t downs_known_ms)
{
    struct totals *totals = &link->totals;
    struct changes changes;
    struct sampling last = totals->events;
    uint64_t downs = totals_value(totals, PORT_LINK_DOWNED),
             errors = sums_counted_errors(&link->totals, link->technology);
    uint64_t joined_downs = totals_joined_with(totals, PORT_LINK_DOWNED);
    totals_take(totals, samples, &changes);
    if (!changes.has_events && !changes.has_traffic)
        return false;
    if (changes.has_events)
        update_tally(link, last, errors,
                     last.read_ms && totals_value(totals, PORT_LINK_DOWNED) -
                                             totals_joined_with(totals, PORT_LINK_DOWNED) >
                                         downs - joined_downs);
    /* A rise from a zero that was not yet believed is not counted, but it explains the errors of training. */
    if (last.read_ms && !downs && !changes_events(&changes, PORT_LINK_DOWNED) &&
        totals_value(totals, PORT_LINK_DOWNED) > totals_joined_with(totals, PORT_LINK_DOWNED))
        note_change(link, totals->events.read_ms);
    if (changes.has_events)
        take_events(link, &changes, last, downs_known_ms);
    for (enum way way = WAY_IN; way < WAY_COUNT; way++) {
        measure_throughput(link, &changes, way);
        if (changes.has_traffic)
            derive_unicast(totals, way);
    }
    link->wait_share = measure_wait(link, samples, &changes, last);

    /* The hardware remembers a link that ended before the daemon started. */
    if (link->technology != TECHNOLOGY_ETHERNET && changes.outcomes[PORT_LINK_DOWNED] == OUTCOME_BASELINE &&
        totals_value(totals, PORT_LINK_DOWNED) && totals_value(totals, PORT_RCV_PACKETS))
        link->had_link = link->memory.was_active = true;
    return changes.was_cleared;
}
