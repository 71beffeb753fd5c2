/* The nic collector: decides which nicctl command runs next, and publishes the cards, ports and LIFs. */
#include "command.h"
#include "nic_decode.h"
#include "nic_rows.h"

#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/roles.h"

#include <string.h>

/* Raise this when a field of the inventory changes its meaning. Sizes and columns are noticed by themselves.
 */
enum { STATE_VERSION = 1 };

/* What seldom changes is read every so many intervals, and whenever the statistics show that it has. */
enum { CARDS_PERIOD = 20, CARDS_PERIOD_WITH_NONE = 4, LIFS_PERIOD = 4 };

struct collector {
    const struct settings *settings;
    struct inventory inventory;
    struct publisher publisher;
    struct snapshot ports;
    struct job jobs[SHOW_PORTS]; /* the commands about all cards */
    uint64_t counted_cards;      /* a hash of the cards in the last port statistics */
    struct fault fault;
    int64_t start_ms, round_ms;
};

static void restore(struct collector *collector)
{
    const uint64_t sizes[] = {STATE_VERSION, sizeof(struct card), sizeof(struct nic_port),
                              sizeof(struct lif)};
    uint64_t layout =
        table_layout(table_layout(hash_bytes(0, sizes, sizeof sizes), &amd_port_table), &amd_lif_table);
    publisher_init(&collector->publisher, &nic_schema, collector->settings->run_dir, layout);
    struct iovec parts[3];
    publisher_restore(&collector->publisher, parts, COUNT_OF(parts));
    collector->inventory = (struct inventory){
        .cards = parts[0].iov_base,
        .ports = parts[1].iov_base,
        .lifs = parts[2].iov_base,
        .card_count = parts[0].iov_len / sizeof(struct card),
        .port_count = parts[1].iov_len / sizeof(struct nic_port),
        .lif_count = parts[2].iov_len / sizeof(struct lif),
    };
    for (size_t i = 0; i < collector->inventory.card_count; i++)
        collector->inventory.cards[i].session = (struct card_session){0};
}

static bool has_cards(const struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->card_count; i++)
        if (!inventory->cards[i].missing_since_ms)
            return true;
    return false;
}

static const char *decode_all_cards(struct collector *collector, enum command command, json_object *records,
                                    struct moment when)
{
    static nic_decoder *const decoders[] = {
        [SHOW_PORT_STATISTICS] = nic_decode_port_statistics,
        [SHOW_LIF_STATISTICS] = nic_decode_lif_statistics,
        [SHOW_PORT_RATES] = nic_decode_port_rates,
    };
    struct inventory *inventory = &collector->inventory;
    const char *complaint = NULL;
    if (fields_count(records) > MAX_CARDS)
        return "more than 64 cards";
    for (size_t i = 0; i < inventory->card_count; i++) {
        struct card *card = &inventory->cards[i];
        json_object *record = card->missing_since_ms ? NULL : fields_find(records, card->id);
        card->session.absent_from &= ~(1U << command);
        if (record) {
            complaint = decoders[command](inventory, card, record, when) ?: complaint;
            card->expires_ms = when.expires_ms;
        } else if (command != SHOW_PORT_RATES) {
            card->session.absent_from |= 1U << command;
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
        collector->jobs[SHOW_CARDS].due_ms = 0;
    collector->counted_cards = counted == known ? ~counted : counted;
}

static int64_t period_ms(const struct collector *collector, enum command command)
{
    int64_t cards_period = has_cards(&collector->inventory) ? CARDS_PERIOD : CARDS_PERIOD_WITH_NONE;
    int64_t intervals = command == SHOW_CARDS ? cards_period : command == SHOW_LIFS ? LIFS_PERIOD : 1;
    return intervals * collector->settings->nic_interval_ms;
}

static const char *decode(struct collector *collector, enum command command, struct card *card,
                          const struct output *output, int64_t started_ms)
{
    struct inventory *inventory = &collector->inventory;
    int64_t now_ms = clock_now_ms();
    int64_t interval_ms = period_ms(collector, command == SHOW_CARDS ? SHOW_PORTS : command);
    /* Where nicctl is too slow to get round the cards in an interval, staleness follows its pace. */
    if (card)
        interval_ms = MAX(interval_ms, 3 * (int64_t)inventory->card_count * (now_ms - started_ms));
    struct moment when = {now_ms, clock_expiry(now_ms, interval_ms, NICCTL_DEADLINE_MS)};
    if (card)
        return (command == SHOW_PORTS ? nic_decode_ports : nic_decode_lifs)(inventory, card, output->card,
                                                                            when);
    if (command == SHOW_CARDS)
        return nic_decode_cards(inventory, output->cards, output->is_clean, when);
    if (command == SHOW_PORT_STATISTICS)
        watch_cards(collector, output->cards);
    return decode_all_cards(collector, command, output->cards, when);
}

/* When one command works again, those that failed with it probably do too. */
static void forgive(struct collector *collector, struct card *recovered)
{
    for (size_t i = 0; i < COUNT_OF(collector->jobs) && !recovered; i++)
        collector->jobs[i].backoff.retry_ms = 0;
    for (size_t i = 0; i < collector->inventory.card_count; i++) {
        struct card *card = &collector->inventory.cards[i];
        if (!recovered || card == recovered)
            card->session.ports_job.backoff.retry_ms = card->session.lifs_job.backoff.retry_ms = 0;
    }
}

static void run_job(struct collector *collector, struct job *job, enum command command, struct card *card)
{
    int64_t interval_ms = collector->settings->nic_interval_ms;
    int64_t started_ms = clock_now_ms();
    int64_t tick_ms = clock_next_tick(collector->start_ms, interval_ms, started_ms) - interval_ms;
    struct output output = {0};
    if (command_run(collector->settings, command, card ? card->id : NULL, &output)) {
        const char *complaint = decode(collector, command, card, &output, started_ms);
        job->error[0] = '\0';
        if (complaint)
            TEXT_FORMAT(job->error, "nicctl %s: refused %s", command_name(command), complaint);
        if (job->backoff.delay_ms)
            forgive(collector, card);
        backoff_reset(&job->backoff);
        /* An incomplete list of cards is soon asked for again. */
        bool is_doubtful = command == SHOW_CARDS && (complaint || !output.is_clean);
        job->due_ms =
            tick_ms + (is_doubtful ? CARDS_PERIOD_WITH_NONE * interval_ms : period_ms(collector, command));
    } else {
        TEXT_COPY(job->error, output.error);
        /* Counted from the end of the run, so that a hang is not followed straight by another. */
        tick_ms = clock_next_tick(collector->start_ms, interval_ms, clock_now_ms()) - interval_ms;
        backoff_fail(&job->backoff, tick_ms, interval_ms, MAX(interval_ms, NICCTL_LONGEST_BACKOFF_MS));
        job->due_ms = 0;
    }
    splitter_free(&output.splitter);
}

static int64_t due_ms(const struct job *job)
{
    return MAX(job->due_ms, job->backoff.retry_ms);
}

struct turn {
    int64_t due_ms;
    struct job *job;
    enum command command;
    struct card *card;
};

static struct turn next_card_turn(struct inventory *inventory)
{
    struct turn next = {.due_ms = NEVER_MS};
    for (size_t i = 0; i < inventory->card_count; i++) {
        struct card *card = &inventory->cards[i];
        for (enum command command = SHOW_PORTS; command <= SHOW_LIFS && !card->missing_since_ms; command++) {
            struct job *job = command == SHOW_PORTS ? &card->session.ports_job : &card->session.lifs_job;
            if (due_ms(job) < next.due_ms)
                next = (struct turn){due_ms(job), job, command, card};
        }
    }
    return next;
}

/* Without a card there are no statistics to ask for. */
static size_t host_job_count(const struct collector *collector)
{
    return has_cards(&collector->inventory) ? COUNT_OF(collector->jobs) : SHOW_CARDS + 1;
}

static int64_t next_due_ms(struct collector *collector)
{
    int64_t next_ms = next_card_turn(&collector->inventory).due_ms;
    for (size_t i = 0; i < host_job_count(collector); i++)
        next_ms = MIN(next_ms, due_ms(&collector->jobs[i]));
    return next_ms;
}

/* One line for nicctl as a whole, or else one for each card, however many commands fail. */
static const char *review_faults(struct collector *collector)
{
    const char *error = NULL;
    for (size_t i = host_job_count(collector); i-- > 0;)
        error = *collector->jobs[i].error ? collector->jobs[i].error : error;
    if (error) {
        fault_raise(&collector->fault, "%s", error);
        return error;
    }
    fault_clear(&collector->fault, "nicctl works again");
    for (size_t i = 0; i < collector->inventory.card_count; i++) {
        struct card *card = &collector->inventory.cards[i];
        struct card_session *session = &card->session;
        const char *cause = *session->ports_job.error ? session->ports_job.error : session->lifs_job.error;
        if (!*cause && session->absent_from)
            cause = "nicctl gives no statistics for it";
        if (card->missing_since_ms)
            continue;
        if (*cause)
            fault_raise(&session->fault, "AMD card %s: %s", card->identity.key, cause);
        else
            fault_clear(&session->fault, "AMD card %s: answers again", card->identity.key);
        error = *cause ? session->fault.text : error;
    }
    return error;
}

static void publish(struct collector *collector)
{
    struct inventory *inventory = &collector->inventory;
    struct snapshot *snapshot = &collector->publisher.snapshot;
    int64_t now_ms = clock_now_ms(), interval_ms = collector->settings->nic_interval_ms;
    inventory_settle(inventory, now_ms);
    publisher_report(&collector->publisher, has_cards(inventory), review_faults(collector), now_ms);
    snapshot->report.expires_ms = clock_expiry(now_ms, interval_ms, NICCTL_DEADLINE_MS);
    snapshot->report.interval_ms = snapshot->report.configured_interval_ms = interval_ms;
    snapshot->report.duration_ms = now_ms - collector->round_ms;
    snapshot_refresh(&collector->ports);
    nic_rows_add(snapshot, inventory, &collector->ports, collector->settings);
    const struct iovec parts[] = {
        {inventory->cards, inventory->card_count * sizeof(struct card)},
        {inventory->ports, inventory->port_count * sizeof(struct nic_port)},
        {inventory->lifs, inventory->lif_count * sizeof(struct lif)},
    };
    publisher_publish(&collector->publisher, parts, COUNT_OF(parts));
}

/* A slow round publishes as it goes, and a command that has been failing keeps no fresh result waiting. */
static void take_turn(struct collector *collector, struct turn turn)
{
    int64_t unpublished_since_ms =
        MAX(collector->round_ms, collector->publisher.snapshot.report.published_ms);
    /* Before the first statistics there are cards but no ports, which would read as ports that are missing.
     */
    bool is_too_early =
        turn.command <= SHOW_PORT_STATISTICS && !collector->publisher.snapshot.report.published_ms;
    if (!is_too_early &&
        (turn.job->backoff.delay_ms || clock_now_ms() - unpublished_since_ms > 2 * SECOND_MS))
        publish(collector);
    /* Publishing may forget a card, and so move the others. */
    if (turn.card)
        turn = next_card_turn(&collector->inventory);
    if (turn.job)
        run_job(collector, turn.job, turn.command, turn.card);
}

/* The statistics get their turn between any two cards, so hung cards cannot starve them, nor they the cards.
 */
static void run_due_jobs(struct collector *collector)
{
    for (enum command command = SHOW_CARDS; command < host_job_count(collector); command++)
        if (due_ms(&collector->jobs[command]) <= clock_now_ms())
            take_turn(collector, (struct turn){.job = &collector->jobs[command], .command = command});
    struct turn turn = next_card_turn(&collector->inventory);
    if (turn.job && turn.due_ms <= clock_now_ms())
        take_turn(collector, turn);
}

void nic_collector_run(const struct settings *settings)
{
    static struct collector collector;
    collector.settings = settings;
    collector.start_ms = collector.round_ms = clock_now_ms();
    snapshot_init(&collector.ports, &ports_schema, settings->run_dir);
    restore(&collector);
    for (struct presence nicctl = {0}; !command_is_gone(settings, &collector.publisher, &nicctl);) {
        if (nicctl.was_seen) {
            run_due_jobs(&collector);
            if (next_due_ms(&collector) <= clock_now_ms())
                continue;
            publish(&collector);
        }
        collector.round_ms = clock_next_tick(collector.start_ms, settings->nic_interval_ms, clock_now_ms());
        heartbeat_rest(collector.round_ms, NICCTL_DEADLINE_MS);
    }
}
