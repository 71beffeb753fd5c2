/*
 * The faults that are events past a threshold. Every event that the hardware counts may open a finding, but
 * for those of link training. Only an event that the daemon was sure to read must: one just before a clear, a
 * reboot or a change of the link may be lost.
 */
#include "expectation.h"

#define TRIAL_MS (15 * MINUTE_MS)

/* The memory is written seldom, so a reboot may add this much to what is left of a finding. */
#define REBOOT_SLACK_MS (15 * MINUTE_MS)
#define SLACK_MS (2 * MINUTE_MS)

enum { JUDGED_COUNTS = COUNT_FATAL_PCIE + 1, FILLED = JUDGED_COUNTS, FINDING_KINDS, MOST_ENTRIES = 128 };

static const struct finding_traits {
    enum cause cause;
    const char *name;
    int64_t within_ms;
} traits[FINDING_KINDS] = {
    [COUNT_DOWNS] = {CAUSE_FLAPPING, "flapping", SWEPT_WITHIN_MS},
    [COUNT_SYMBOL] = {CAUSE_SYMBOL_ERRORS, "symbol errors", SWEPT_WITHIN_MS},
    [COUNT_RECEIVE] = {CAUSE_RECEIVE_ERRORS, "receive errors", SWEPT_WITHIN_MS},
    [COUNT_RECOVERIES] = {CAUSE_LINK_RECOVERIES, "link recoveries", SWEPT_WITHIN_MS},
    [COUNT_INTEGRITY] = {CAUSE_INTEGRITY_ERRORS, "integrity errors", SWEPT_WITHIN_MS},
    [COUNT_OVERRUNS] = {CAUSE_OVERRUNS, "overruns", SWEPT_WITHIN_MS},
    [COUNT_CRC] = {CAUSE_CRC_ERRORS, "CRC errors", SWEPT_WITHIN_MS},
    [COUNT_POST_FEC] = {CAUSE_POST_FEC_ERRORS, "errors after FEC", DETAIL_WITHIN_MS},
    [COUNT_FATAL_PCIE] = {CAUSE_FATAL_PCIE_ERRORS, "fatal PCIe errors", DETAIL_WITHIN_MS},
    [FILLED] = {CAUSE_COUNTER_FILLED, "filled counter", SWEPT_WITHIN_MS},
};

static const struct limit {
    enum count count;
    uint64_t most;
    int64_t window_ms;
} limits[] = {
    {COUNT_DOWNS, 2, 10 * MINUTE_MS}, {COUNT_DOWNS, 4, DAY_MS},         {COUNT_SYMBOL, 120, HOUR_MS},
    {COUNT_RECEIVE, 120, HOUR_MS},    {COUNT_RECOVERIES, 5, MINUTE_MS}, {COUNT_INTEGRITY, 0, HOUR_MS},
    {COUNT_OVERRUNS, 0, HOUR_MS},     {COUNT_CRC, 120, HOUR_MS},        {COUNT_POST_FEC, 120, HOUR_MS},
    {COUNT_FATAL_PCIE, 0, HOUR_MS},
};

struct entry {
    int64_t happened_ms, read_ms; /* the second is 0 until the daemon has had its stated time */
    int64_t waited_ms;
    uint64_t events, sure_events;
};

/* The latest events of one counter in this boot. */
struct ledger {
    struct entry entries[MOST_ENTRIES];
    size_t count, read_count;
};

struct finding_truth {
    int64_t required_until_ms;
    bool is_allowed, is_shown, may_have_returned;
    /* These run only while the daemon watches an active link. */
    int64_t window_left_ms, clean_ms, may_return_ms;
    int64_t returns_until_ms; /* if it is back before then, it must last a day */
};

static struct port_truth {
    struct ledger ledgers[JUDGED_COUNTS];
    struct finding_truth findings[FINDING_KINDS];
    struct sight sight;
    unsigned filled_counts; /* a bit for each counter that a sure excess has filled, until it is cleared */
    int64_t steady_ms;      /* watched, since the link changed or the counters were cleared */
    int64_t watched_ms;     /* since the counters last started at zero */
    bool was_cleared;       /* that was no reboot, and no new device */
    enum renewal renewal;
    int64_t renewal_ms;

    int64_t left_ms, returned_ms; /* when the link last ceased to be active, and became so */
    bool is_active, was_out_alone, is_on_trial, trial_is_clean;
    int64_t changed_ms;
} * ports;

void events_create(void)
{
    ports = shared_new(CARDS * sizeof *ports);
}

static struct entry *entry_at(struct ledger *ledger, size_t nth)
{
    return &ledger->entries[nth % MOST_ENTRIES];
}

static size_t oldest(const struct ledger *ledger)
{
    return ledger->count - MIN(ledger->count, MOST_ENTRIES);
}

/* A count may lag by a sixtieth of its window. */
static bool may_be_past(struct ledger *ledger, const struct limit *limit)
{
    int64_t start_ms = node->now_ms - limit->window_ms - limit->window_ms / 60;
    uint64_t sum = 0;
    for (size_t nth = oldest(ledger); nth < ledger->count; nth++)
        if (!entry_at(ledger, nth)->read_ms || entry_at(ledger, nth)->read_ms >= start_ms)
            sum += entry_at(ledger, nth)->events;
    return sum > limit->most;
}

/* Until when the sure events keep the count past the limit. */
static int64_t surely_past_until_ms(struct ledger *ledger, const struct limit *limit)
{
    uint64_t sum = 0;
    for (size_t nth = ledger->read_count; nth-- > oldest(ledger);)
        if ((sum += entry_at(ledger, nth)->sure_events) > limit->most)
            return entry_at(ledger, nth)->happened_ms + limit->window_ms - limit->window_ms / 60;
    return 0;
}

static void allow(struct finding_truth *finding, int64_t window_ms)
{
    /* It may end and return between two looks at it. */
    bool may_have_ended = finding->is_shown && finding->required_until_ms < node->now_ms + SLACK_MS;
    finding->may_have_returned |= may_have_ended || finding->may_return_ms > 0;
    finding->is_allowed = true;
    finding->clean_ms = 0;
    finding->window_left_ms = MAX(finding->window_left_ms, window_ms + window_ms / 60 + SLACK_MS);
}

static void require(struct finding_truth *finding, int64_t until_ms)
{
    finding->required_until_ms = MAX(finding->required_until_ms, until_ms);
}

static bool is_full(unsigned card, enum count count)
{
    return !card_is_ethernet(card) && count != COUNT_DOWNS &&
           node->counts[card][count] >= count_narrow_limit(count);
}

void oracle_note_events(unsigned card, enum count count, uint64_t events)
{
    struct port_truth *port = &ports[card];
    port->trial_is_clean = false;
    if ((unsigned)count >= JUDGED_COUNTS)
        return;
    uint64_t most = card_ratings[card].has_narrow_counters ? count_narrow_limit(count) : UINT64_MAX;
    uint64_t counted = MIN(events, most - MIN(most, node->counts[card][count]));
    bool is_sure = count == COUNT_DOWNS
                       ? node_uptime_ms() > BOOT_EXCUSE_MS + SETTLING_MS && port->sight.of_counters &&
                             port->watched_ms > SETTLING_MS
                       : port->steady_ms > traits[count].within_ms + SETTLING_MS && card_is_active(card);
    /* Nothing tells how the events of a break were spread, so they fit no short window. */
    is_sure &= count != COUNT_RECOVERIES || port->sight.of_counters;
    struct ledger *ledger = &port->ledgers[count];
    *entry_at(ledger, ledger->count++) =
        (struct entry){node->now_ms, .events = events, .sure_events = is_sure ? counted : 0};
    ledger->read_count = MAX(ledger->read_count, oldest(ledger));
    for (const struct limit *limit = limits; limit < limits + COUNT_OF(limits); limit++)
        if (limit->count == count && may_be_past(ledger, limit))
            allow(&port->findings[count], limit->window_ms);
}

static void doubt(struct ledger *ledger, size_t first)
{
    for (size_t nth = first; nth < ledger->count; nth++)
        entry_at(ledger, nth)->sure_events = 0;
}

static void doubt_unread(struct port_truth *port, enum count first)
{
    port->steady_ms = 0;
    for (unsigned count = first; count < JUDGED_COUNTS; count++)
        doubt(&port->ledgers[count], port->ledgers[count].read_count);
}

void oracle_note_new_device(unsigned card)
{
    doubt_unread(&ports[card], COUNT_DOWNS);
    ports[card].filled_counts = 0;
    ports[card].watched_ms = 0;
    ports[card].was_cleared = false;
}

void oracle_note_clear(unsigned card)
{
    oracle_note_new_device(card);
    ports[card].was_cleared = true;
}

/* A clear between two readings can hide the link-down that explains these errors. */
void oracle_note_training(unsigned card, enum count count, uint64_t events)
{
    if (!ports[card].was_cleared || ports[card].watched_ms > SETTLING_MS)
        return;
    oracle_note_events(card, count, events);
    doubt_unread(&ports[card], COUNT_DOWNS + 1);
}

static void begin_trial(unsigned card)
{
    struct port_truth *port = &ports[card];
    int64_t absence_ms = node->now_ms - port->left_ms;
    port->returned_ms = node->now_ms;
    port->is_on_trial = port->was_out_alone && absence_ms > MINUTE_MS - SETTLING_MS;
    /* A daemon that was not looking may take a short absence for a long one. */
    port->is_on_trial |= port->was_out_alone && !port->sight.of_state;
    port->trial_is_clean &= absence_ms > MINUTE_MS + SETTLING_MS;
}

void oracle_note_link_change(unsigned card)
{
    struct port_truth *port = &ports[card];
    doubt_unread(port, COUNT_DOWNS + 1);
    port->changed_ms = node->now_ms;
    if (port->is_active == card_is_active(card))
        return;
    port->is_active = card_is_active(card);
    if (port->is_active) {
        begin_trial(card);
    } else {
        port->left_ms = node->now_ms;
        port->was_out_alone = port->trial_is_clean = true;
    }
}

/* The finding no longer has to last, nor to count as having returned. */
static void release(struct port_truth *port, unsigned kind)
{
    port->findings[kind].required_until_ms = port->findings[kind].returns_until_ms = 0;
    if (kind == FILLED)
        port->filled_counts = 0;
    else
        doubt(&port->ledgers[kind], oldest(&port->ledgers[kind]));
}

static void forbid(struct finding_truth *finding)
{
    score->repairs += finding->is_allowed && finding->window_left_ms > 0;
    finding->is_allowed = false;
    finding->window_left_ms = 0;
}

static void follow_trial_conditions(unsigned card)
{
    struct port_truth *port = &ports[card];
    bool has_active_rail = false;
    for (unsigned other = 0; other < CARDS; other++) {
        has_active_rail |= other < RAILS && card_is_active(other);
        if (other != card && ports[other].changed_ms > port->left_ms - 8 * MINUTE_MS)
            port->trial_is_clean = false;
    }
    if (card < RAILS && !has_active_rail)
        port->was_out_alone = false;
    port->trial_is_clean &= port->sight.of_counters;
    for (enum count count = 0; count < COUNT_KINDS; count++)
        port->trial_is_clean &= !is_full(card, count);
}

/* A link that was out alone for a minute, and then runs clean, is repaired. That says nothing of its card. */
static void step_trial(unsigned card)
{
    struct port_truth *port = &ports[card];
    follow_trial_conditions(card);
    if (!port->is_on_trial || node->now_ms < port->returned_ms + TRIAL_MS - SETTLING_MS)
        return;
    bool is_over = port->steady_ms > SLACK_MS && node->now_ms > port->returned_ms + TRIAL_MS + MINUTE_MS &&
                   port->sight.of_counters;
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++) {
        struct finding_truth *finding = &port->findings[kind];
        if (kind == COUNT_FATAL_PCIE || (kind == FILLED && port->filled_counts))
            continue;
        release(port, kind);
        /* An outage is what a flapping link does, so it proves nothing once flapping has returned. */
        if (is_over && port->trial_is_clean && !(kind == COUNT_DOWNS && finding->may_have_returned))
            forbid(finding);
    }
    port->is_on_trial = !is_over;
}

void oracle_note_renewal(unsigned card, enum renewal renewal)
{
    ports[card].renewal = renewal;
    ports[card].renewal_ms = 0;
}

bool oracle_awaits_renewal(unsigned card)
{
    return ports[card].renewal;
}

static void step_renewal(struct port_truth *port)
{
    port->renewal_ms = port->is_active && port->sight.of_counters ? port->renewal_ms + SECOND_MS : 0;
    bool is_over = port->renewal_ms > DETAIL_WITHIN_MS;
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++) {
        if (kind == COUNT_FATAL_PCIE && port->renewal == RENEWAL_OF_LINK)
            continue;
        release(port, kind);
        if (is_over)
            forbid(&port->findings[kind]);
    }
    port->renewal = is_over ? RENEWAL_NONE : port->renewal;
}

/* The daemon has had its time to read the next events of the ledger. */
static void take_as_read(unsigned card, enum count count)
{
    struct port_truth *port = &ports[card];
    struct ledger *ledger = &port->ledgers[count];
    struct entry *entry = entry_at(ledger, ledger->read_count++);
    entry->read_ms = node->now_ms;
    for (const struct limit *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        int64_t until_ms =
            limit->count == count && entry->sure_events ? surely_past_until_ms(ledger, limit) : 0;
        if (until_ms <= node->now_ms)
            continue;
        require(&port->findings[count], until_ms);
        if (card_ratings[card].has_narrow_counters && is_full(card, count) &&
            ledger->read_count == ledger->count)
            port->filled_counts |= 1U << count;
    }
}

static void step_ledger(unsigned card, enum count count)
{
    struct ledger *ledger = &ports[card].ledgers[count];
    for (size_t nth = ledger->read_count; nth < ledger->count; nth++) {
        struct entry *entry = entry_at(ledger, nth);
        entry->waited_ms = ports[card].sight.of_counters ? entry->waited_ms + SECOND_MS : 0;
    }
}

static void review_ledger(unsigned card, enum count count)
{
    struct ledger *ledger = &ports[card].ledgers[count];
    while (ledger->read_count < ledger->count &&
           entry_at(ledger, ledger->read_count)->waited_ms > traits[count].within_ms)
        take_as_read(card, count);
}

/* A counter that has a 64-bit copy is full only in sysfs, which is read while the PMA cannot be. */
static void step_filled(unsigned card)
{
    struct port_truth *port = &ports[card];
    struct finding_truth *filled = &port->findings[FILLED];
    if (port->filled_counts)
        require(filled, node->now_ms + HOUR_MS - SLACK_MS);
    if (!card_ratings[card].has_narrow_counters && !port->sight.is_hindered && port->is_active)
        return;
    for (const struct limit *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        if (!is_full(card, limit->count))
            continue;
        if (filled->is_allowed || may_be_past(&port->ledgers[limit->count], limit))
            allow(filled, HOUR_MS);
        /* A full counter is no evidence that its events have ended. */
        port->findings[limit->count].clean_ms = MIN(port->findings[limit->count].clean_ms, 0);
    }
}

static void pass_watched_second(struct finding_truth *finding)
{
    finding->may_return_ms -= MIN(finding->may_return_ms, SECOND_MS);
    if (!finding->is_allowed)
        return;
    finding->window_left_ms -= MIN(finding->window_left_ms, SECOND_MS);
    finding->clean_ms += SECOND_MS;
    int64_t least_ms = finding->may_have_returned ? DAY_MS + DAY_MS / 60 : HOUR_MS;
    finding->is_allowed = finding->window_left_ms || finding->clean_ms < least_ms + SLACK_MS;
}

void events_step(unsigned card, struct sight sight)
{
    struct port_truth *port = &ports[card];
    port->sight = sight;
    port->watched_ms += sight.of_counters ? SECOND_MS : 0;
    port->steady_ms += sight.of_counters && port->is_active ? SECOND_MS : 0;
    for (unsigned count = 0; count < JUDGED_COUNTS; count++)
        step_ledger(card, count);
    step_filled(card);
    if (port->is_on_trial || !port->is_active)
        step_trial(card);
    if (port->renewal)
        step_renewal(port);
    if (sight.of_counters && port->steady_ms > SETTLING_MS)
        for (unsigned kind = 0; kind < FINDING_KINDS; kind++)
            pass_watched_second(&port->findings[kind]);
}

/* A finding lasts an hour from when it is first shown; and a day, if it has returned within a day. */
static void follow_shown(struct finding_truth *finding, bool is_shown)
{
    if (is_shown && !finding->is_shown) {
        require(finding,
                node->now_ms + (node->now_ms < finding->returns_until_ms ? DAY_MS : HOUR_MS) - SLACK_MS);
    } else if (!is_shown && finding->is_shown) {
        finding->may_return_ms = DAY_MS + SLACK_MS;
        finding->may_have_returned &= finding->clean_ms < SLACK_MS;
    }
    if (is_shown)
        finding->returns_until_ms = node->now_ms + DAY_MS - SLACK_MS;
    finding->is_shown = is_shown;
}

void events_check(unsigned card, const struct served *served, struct expectation *expectation)
{
    struct port_truth *port = &ports[card];
    for (unsigned count = 0; count < JUDGED_COUNTS; count++)
        review_ledger(card, count);
    bool lists_findings =
        served->health && served->health != HEALTH_UNUSED && served->health != HEALTH_MISSING;
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++) {
        struct finding_truth *finding = &port->findings[kind];
        cause_set cause = CAUSE_BIT(traits[kind].cause);
        if (lists_findings)
            follow_shown(finding, served->causes & cause);
        expectation->allowed |= finding->is_allowed ? cause : 0;
        if (node->now_ms < finding->required_until_ms)
            expect_alarm(expectation, card, served, traits[kind].name, HEALTH_DEGRADED, cause);
    }
}

void events_note_power_off(unsigned card)
{
    struct port_truth *port = &ports[card];
    for (unsigned count = 0; count < JUDGED_COUNTS; count++)
        port->ledgers[count].count = port->ledgers[count].read_count = 0;
    for (struct finding_truth *finding = port->findings; finding < port->findings + FINDING_KINDS;
         finding++) {
        finding->window_left_ms += finding->is_allowed ? REBOOT_SLACK_MS : 0;
        finding->clean_ms -= finding->is_allowed ? REBOOT_SLACK_MS : 0;
        finding->may_return_ms += finding->may_return_ms ? HOUR_MS + REBOOT_SLACK_MS : 0;
    }
    oracle_note_new_device(card);
    port->is_active = port->was_out_alone = port->is_on_trial = false;
    port->sight = (struct sight){0};
}

void events_note_new_image(unsigned card)
{
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++)
        ports[card].findings[kind] = (struct finding_truth){0};
}

bool oracle_wants_repair(unsigned card)
{
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++)
        if (ports[card].findings[kind].required_until_ms > node->now_ms + 2 * TRIAL_MS)
            return true;
    return false;
}
