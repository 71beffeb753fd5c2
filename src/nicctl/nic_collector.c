/* The nic collector: runs nicctl's commands as they fall due, and publishes the cards, ports and LIFs. */
#include "command.h"
#include "inventory_state.h"
#include "nic_decode.h"
#include "nic_rows.h"
#include "nic_schedule.h"
#include "nic_signs.h"

#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/heartbeat.h"

struct collector {
    const struct settings *settings;
    struct inventory inventory;
    struct nic_schedule schedule;
    struct publisher publisher;
    uint64_t counted_cards; /* a hash of the cards in the last port statistics */
    struct fault fault;
    int64_t round_ms;
};

static const char *decode_all_cards(struct collector *collector, enum command command, json_object *records,
                                    struct nic_reading when)
{
    static nic_decoder *const decoders[] = {
        [SHOW_PORT_STATISTICS] = nic_decode_port_statistics,
        [SHOW_LIF_STATISTICS] = nic_decode_lif_statistics,
        [SHOW_PORT_RATES] = nic_decode_port_rates,
        [SHOW_DEVICES] = nic_decode_devices,
    };
    struct inventory *inventory = &collector->inventory;
    const char *complaint = NULL;
    if (fields_count(records) > MAX_CARDS)
        return "more than 64 cards";
    for (size_t i = 0; i < inventory->card_count; i++) {
        struct card *card = &inventory->cards[i];
        json_object *record = card->missing_since_ms ? NULL : fields_find(records, card->id);
        card->jobs.absent_from &= ~(1U << command);
        if (record) {
            complaint = decoders[command](inventory, card, record, when) ?: complaint;
            card->expires_ms = command == SHOW_DEVICES ? card->expires_ms : when.expires_ms;
        } else if (command < SHOW_PORT_RATES) {
            card->jobs.absent_from |= 1U << command;
        }
    }
    return complaint;
}

/* The statistics show at once when a card comes or goes. */
static void watch_cards(struct collector *collector, json_object *records)
{
    uint64_t counted = 0, known = 0;
    char id[AMD_ID_SIZE];
    for (size_t i = 0; i < fields_count(records); i++)
        counted += fields_id(fields_item(records, i), id) ? hash_text(0, id) : 0;
    for (size_t i = 0; i < collector->inventory.card_count; i++)
        if (!collector->inventory.cards[i].missing_since_ms)
            known += hash_text(0, collector->inventory.cards[i].id);
    if (counted != known && counted != collector->counted_cards)
        collector->schedule.jobs[SHOW_CARDS].due_ms = 0;
    collector->counted_cards = counted == known ? ~counted : counted;
}

static const char *decode(struct collector *collector, struct turn turn, const struct output *output,
                          int64_t started_ms)
{
    struct inventory *inventory = &collector->inventory;
    int64_t now_ms = clock_now_ms();
    struct nic_reading when = {now_ms, nic_schedule_expiry(&collector->schedule, turn, started_ms, now_ms),
                               collector->schedule.interval_ms};
    if (turn.card)
        return (turn.command == SHOW_PORTS ? nic_decode_ports : nic_decode_lifs)(inventory, turn.card,
                                                                                 output->card, when);
    if (turn.command == SHOW_CARDS)
        return nic_decode_cards(inventory, output->cards, output->is_clean, when);
    if (turn.command == SHOW_PORT_STATISTICS)
        watch_cards(collector, output->cards);
    return decode_all_cards(collector, turn.command, output->cards, when);
}

/* Only a card that has just given its statistics is spared, so one that fails goes stale no later. */
static void spare_quiet_cards(struct collector *collector, enum command statistics)
{
    struct inventory *inventory = &collector->inventory;
    enum command command = statistics == SHOW_PORT_STATISTICS ? SHOW_PORTS : SHOW_LIFS;
    int64_t now_ms = clock_now_ms();
    for (size_t i = 0; i < inventory->card_count; i++) {
        struct card *card = &inventory->cards[i];
        struct turn turn = nic_schedule_due_on(card, command, now_ms);
        if (!turn.job)
            continue;
        bool has_answered = !(card->jobs.absent_from & 1U << statistics) && !*turn.job->error;
        uint64_t sign = has_answered ? nic_sign_read(inventory, card, command) : NO_SIGN;
        int64_t expires_ms = nic_schedule_skip(&collector->schedule, turn, sign, now_ms);
        if (expires_ms)
            nic_sign_confirm(inventory, card, command, expires_ms);
    }
}

static void run_turn(struct collector *collector, struct turn turn)
{
    int64_t started_ms = clock_now_ms();
    struct output output = {0};
    if (command_run(collector->settings, turn.command, turn.card ? turn.card->id : NULL, &output)) {
        const char *complaint = decode(collector, turn, &output, started_ms);
        turn.job->error[0] = '\0';
        if (complaint)
            TEXT_FORMAT(turn.job->error, "nicctl %s: refused %s", command_name(turn.command), complaint);
        nic_schedule_succeed(&collector->schedule, turn, started_ms, clock_now_ms(),
                             turn.command == SHOW_CARDS && (complaint || !output.is_clean));
        if (!complaint && (turn.command == SHOW_PORT_STATISTICS || turn.command == SHOW_LIF_STATISTICS))
            spare_quiet_cards(collector, turn.command);
    } else {
        TEXT_COPY(turn.job->error, output.error);
        nic_schedule_fail(&collector->schedule, turn, clock_now_ms());
    }
    splitter_free(&output.splitter);
}

/* One line for nicctl as a whole, or else one for each card, however many commands fail. */
static const char *review_faults(struct collector *collector)
{
    const char *error = NULL;
    /* Older firmware may lack `show card device`, which costs no counter. */
    for (size_t i = MIN(nic_schedule_host_jobs(&collector->schedule), SHOW_DEVICES); i-- > 0;)
        error = *collector->schedule.jobs[i].error ? collector->schedule.jobs[i].error : error;
    if (error) {
        fault_raise(&collector->fault, "%s", error);
        return error;
    }
    fault_clear(&collector->fault, "nicctl works again");
    for (size_t i = 0; i < collector->inventory.card_count; i++) {
        struct card *card = &collector->inventory.cards[i];
        struct card_jobs *jobs = &card->jobs;
        const char *cause = *jobs->ports.error ? jobs->ports.error : jobs->lifs.error;
        if (!*cause && jobs->absent_from)
            cause = "nicctl gives no statistics for it";
        if (card->missing_since_ms)
            continue;
        if (*cause)
            fault_raise(&jobs->fault, "AMD card %s: %s", card->identity.key, cause);
        else
            fault_clear(&jobs->fault, "AMD card %s: answers again", card->identity.key);
        error = *cause ? jobs->fault.text : error;
    }
    return error;
}

static void publish(struct collector *collector)
{
    struct inventory *inventory = &collector->inventory;
    struct snapshot *snapshot = &collector->publisher.snapshot;
    int64_t now_ms = clock_now_ms(), interval_ms = collector->settings->nic_interval_ms;
    inventory_settle(inventory, now_ms);
    publisher_report(&collector->publisher, nic_schedule_has_cards(&collector->schedule),
                     review_faults(collector), now_ms);
    snapshot->report.expires_ms = clock_expiry(now_ms, interval_ms, NICCTL_DEADLINE_MS);
    snapshot->report.interval_ms = snapshot->report.configured_interval_ms = interval_ms;
    snapshot->report.duration_ms = now_ms - collector->round_ms;
    nic_rows_add(snapshot, inventory, collector->settings);
    publisher_publish(&collector->publisher, inventory_save, inventory);
}

/* A slow round publishes as it goes, and a command that has been failing keeps no fresh result waiting. */
static void take_turn(struct collector *collector, struct turn turn)
{
    int64_t published_ms = collector->publisher.snapshot.report.published_ms;
    /* Before the first statistics there are cards but no ports, which would read as ports that are missing.
     */
    bool is_too_early = turn.command <= SHOW_PORT_STATISTICS && !published_ms;
    if (!is_too_early && (turn.job->backoff.delay_ms ||
                          clock_now_ms() - MAX(collector->round_ms, published_ms) > 2 * SECOND_MS)) {
        publish(collector);
        /* Publishing may forget a card, and so move the others. */
        turn = nic_schedule_next(&collector->schedule, clock_now_ms());
    }
    if (turn.job)
        run_turn(collector, turn);
}

void nic_collector_run(const struct settings *settings)
{
    static struct collector collector;
    struct nic_schedule *schedule = &collector.schedule;
    collector.settings = settings;
    collector.round_ms = clock_now_ms();
    *schedule = (struct nic_schedule){&collector.inventory, collector.round_ms,
                                      .interval_ms = settings->nic_interval_ms};
    publisher_init(&collector.publisher, tables_schema(COLLECTOR_NIC), settings->run_dir);
    publisher_restore(&collector.publisher, inventory_restore,
                      &(struct inventory_restoring){.inventory = &collector.inventory});
    for (struct presence nicctl = {0}; !command_is_gone(settings, &collector.publisher, &nicctl);) {
        int64_t now_ms = clock_now_ms();
        struct turn turn = nic_schedule_next(schedule, now_ms);
        if (nicctl.was_seen && turn.job) {
            take_turn(&collector, turn);
            continue;
        }
        if (nicctl.was_seen)
            publish(&collector);
        collector.round_ms = clock_next_tick(schedule->start_ms, schedule->interval_ms, now_ms);
        heartbeat_rest(collector.round_ms, NICCTL_DEADLINE_MS);
    }
}
