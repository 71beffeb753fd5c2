/* The QP collector: runs the QP command for each card that the nic collector knows, at a pace it can afford.
 */
#include "command.h"
#include "qp_rows.h"

#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/roles.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Raise this when a field of the inventory changes its meaning. Sizes and columns are noticed by themselves.
 */
enum { STATE_VERSION = 1 };
enum { CARDS_PART, LIFS_PART, FIRST_QPS_PART, PART_COUNT = FIRST_QPS_PART + MAX_CARDS };

/* The commands run for at most one part in this many of the time. */
enum { DUTY_DIVISOR = 10 };
enum { FIRST_LOOK_FOR_CARDS_MS = 50 };

struct target {
    char key[AMD_ID_SIZE], id[AMD_ID_SIZE];
    struct backoff backoff;
    struct fault fault;
};

struct collector {
    const struct settings *settings;
    struct qp_inventory inventory;
    struct publisher publisher;
    struct snapshot nic;
    struct target targets[MAX_CARDS];
    size_t target_count;
    int64_t round_ms;    /* when this round was due */
    int64_t interval_ms; /* in force: the configured one, or a multiple of it */
};

static void restore(struct collector *collector)
{
    struct qp_inventory *inventory = &collector->inventory;
    const uint64_t sizes[] = {STATE_VERSION, sizeof(struct qp), sizeof(struct qp_lif),
                              sizeof inventory->cards};
    publisher_init(&collector->publisher, &qp_schema, collector->settings->run_dir,
                   table_layout(hash_bytes(0, sizes, sizeof sizes), &amd_qp_table));
    struct iovec parts[PART_COUNT];
    if (!publisher_restore(&collector->publisher, parts, PART_COUNT))
        return;
    memcpy(inventory->cards, parts[CARDS_PART].iov_base,
           MIN(sizeof inventory->cards, parts[CARDS_PART].iov_len));
    free(parts[CARDS_PART].iov_base);
    inventory->lifs = parts[LIFS_PART].iov_base;
    inventory->lif_count = parts[LIFS_PART].iov_len / sizeof(struct qp_lif);
    for (size_t i = 0; i < MAX_CARDS; i++) {
        const struct iovec *part = &parts[FIRST_QPS_PART + i];
        inventory->cards[i].qps = (struct qp_list){part->iov_base, part->iov_len / sizeof(struct qp)};
    }
}

static struct target *find_target(struct target *targets, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (!strcmp(targets[i].key, key))
            return &targets[i];
    return NULL;
}

static void find_cards(struct collector *collector)
{
    struct target before[MAX_CARDS];
    size_t before_count = collector->target_count;
    memcpy(before, collector->targets, before_count * sizeof *before);
    snapshot_refresh(&collector->nic);
    struct rows *cards = snapshot_rows(&collector->nic, &amd_card_table);
    int64_t now_ms = clock_now_ms();
    collector->target_count = 0;
    for (size_t i = 0; i < MIN(cards->summary.count, MAX_CARDS); i++) {
        struct target target = {0};
        rows_text(cards, i, AMD_CARD_PCI_ADDRESS, now_ms, target.key, sizeof target.key);
        rows_text(cards, i, AMD_CARD_ID, now_ms, target.id, sizeof target.id);
        if (!*target.id || rows_number(cards, i, AMD_CARD_STATE, now_ms, CARD_UNKNOWN) == CARD_MISSING)
            continue;
        const struct target *known = find_target(before, before_count, target.key);
        collector->targets[collector->target_count++] =
            known && !strcmp(known->id, target.id) ? *known : target;
    }
}

/* Returns whether nicctl gave a sample. */
static bool collect_card(struct collector *collector, struct target *target)
{
    struct qp_inventory *inventory = &collector->inventory;
    struct qp_card *card = qp_inventory_card(inventory, target->key);
    if (!card) {
        fault_raise(&target->fault, "AMD card %s: refused more than 64 cards with QPs", target->key);
        return false;
    }
    struct qp_listing listing = {.room =
                                     MAX_QPS - MIN(MAX_QPS, qp_inventory_count(inventory) - card->qps.count)};
    struct output output = {.splitter = {.take = qp_listing_take, .context = &listing}};
    const char *error = output.error;
    if (command_run(collector->settings, SHOW_QPS, target->id, &output)) {
        listing.may_be_partial = !output.is_clean;
        error = qp_inventory_take(inventory, card, &listing, output.card, clock_now_ms());
    }
    free(listing.qps.items);
    splitter_free(&output.splitter);

    if (error) {
        int64_t interval_ms = collector->settings->qp_interval_ms;
        /* Counted from the end of the run, so that a hang is not followed straight by another. */
        int64_t tick_ms = clock_next_tick(collector->round_ms, interval_ms, clock_now_ms()) - interval_ms;
        backoff_fail(&target->backoff, tick_ms, interval_ms, NICCTL_LONGEST_BACKOFF_MS);
        fault_raise(&target->fault, "AMD card %s: %s", target->key, error);
        return false;
    }
    backoff_reset(&target->backoff);
    if (listing.without_number)
        fault_raise(&target->fault, "AMD card %s: %zu QPs have no valid number, and are left out",
                    target->key, listing.without_number);
    else
        fault_clear(&target->fault, "AMD card %s: its QPs are readable again", target->key);
    return true;
}

static const char *current_error(const struct collector *collector)
{
    for (size_t i = 0; i < collector->target_count; i++)
        if (fault_active(&collector->targets[i].fault))
            return collector->targets[i].fault.text;
    bool cannot_know = !collector->target_count && collector->nic.report.state == REPORT_FAILING;
    return cannot_know ? "no list of cards: the nic collector is failing" : NULL;
}

static void publish(struct collector *collector)
{
    struct qp_inventory *inventory = &collector->inventory;
    struct snapshot *snapshot = &collector->publisher.snapshot;
    int64_t now_ms = clock_now_ms();
    /* Staleness follows the interval in force, but a failing card's is not put off. */
    for (struct qp_lif *lif = inventory->lifs; lif != inventory->lifs + inventory->lif_count; lif++) {
        const struct target *target = find_target(collector->targets, collector->target_count, lif->card_key);
        if (lif->is_listed && target && !target->backoff.delay_ms)
            lif->expires_ms = clock_expiry(lif->sampled_ms, collector->interval_ms, QP_DEADLINE_MS);
        else if (!target)
            lif->expires_ms = MIN(lif->expires_ms, now_ms);
    }
    qp_inventory_settle(inventory, now_ms);
    publisher_report(&collector->publisher, collector->target_count > 0, current_error(collector), now_ms);
    snapshot->report.expires_ms = clock_expiry(now_ms, collector->interval_ms, QP_DEADLINE_MS);
    snapshot->report.interval_ms = collector->interval_ms;
    snapshot->report.configured_interval_ms = collector->settings->qp_interval_ms;
    snapshot->report.duration_ms = now_ms - collector->round_ms;
    snapshot_refresh(&collector->nic);
    qp_rows_add(snapshot, inventory, &collector->nic, collector->settings->qp_rows, now_ms);

    struct iovec parts[PART_COUNT] = {
        [CARDS_PART] = {inventory->cards, sizeof inventory->cards},
        [LIFS_PART] = {inventory->lifs, inventory->lif_count * sizeof(struct qp_lif)},
    };
    for (size_t i = 0; i < MAX_CARDS; i++)
        parts[FIRST_QPS_PART + i] =
            (struct iovec){inventory->cards[i].qps.items, inventory->cards[i].qps.count * sizeof(struct qp)};
    publisher_publish(&collector->publisher, parts, PART_COUNT);
}

static int64_t affordable_interval_ms(const struct collector *collector, int64_t busy_ms)
{
    int64_t configured_ms = collector->settings->qp_interval_ms;
    return MAX(1, howmany(DUTY_DIVISOR * busy_ms, configured_ms)) * configured_ms;
}

/* Healthy cards first, then the failing one that has waited longest. */
static int compare_urgency(const void *a, const void *b)
{
    return compare_numbers((uint64_t)((const struct target *)a)->backoff.retry_ms,
                           (uint64_t)((const struct target *)b)->backoff.retry_ms);
}

static void collect(struct collector *collector)
{
    int64_t busy_ms = 0, wasted_ms = 0, unpublished_since_ms = 0;
    qsort(collector->targets, collector->target_count, sizeof *collector->targets, compare_urgency);
    for (size_t i = 0; i < collector->target_count; i++) {
        struct target *target = &collector->targets[i];
        bool is_retry = target->backoff.delay_ms;
        /* One hang a round leaves the healthy cards' samples fresh. Several would not. */
        if (!backoff_due(&target->backoff, collector->round_ms) ||
            (is_retry && wasted_ms > NICCTL_DEADLINE_MS))
            break;
        int64_t started_ms = clock_now_ms();
        if (unpublished_since_ms && (is_retry || started_ms - unpublished_since_ms > NICCTL_DEADLINE_MS)) {
            collector->interval_ms = MAX(collector->interval_ms, affordable_interval_ms(collector, busy_ms));
            publish(collector);
            unpublished_since_ms = 0;
        }
        /* A failure has its own backoff, and must not stretch the other cards' interval. */
        int64_t *account_ms = collect_card(collector, target) ? &busy_ms : &wasted_ms;
        *account_ms += clock_now_ms() - started_ms;
        unpublished_since_ms = unpublished_since_ms ?: started_ms;
    }
    collector->interval_ms = affordable_interval_ms(collector, busy_ms);
    publish(collector);
}

void qp_collector_run(const struct settings *settings)
{
    static struct collector collector;
    collector.settings = settings;
    collector.interval_ms = settings->qp_interval_ms;
    collector.round_ms = clock_now_ms();
    snapshot_init(&collector.nic, &nic_schema, settings->run_dir);
    restore(&collector);
    struct backoff search = {0};
    for (struct presence nicctl = {0}; !command_is_gone(settings, &collector.publisher, &nicctl);) {
        find_cards(&collector);
        if (nicctl.was_seen && collector.nic.report.state != REPORT_STARTING)
            collect(&collector);
        if (collector.target_count) {
            backoff_reset(&search);
            collector.round_ms = clock_next_tick(collector.round_ms, collector.interval_ms, clock_now_ms());
        } else {
            /* At the start the nic collector is about to list the cards, so the first looks come quickly. */
            backoff_fail(&search, clock_now_ms(), FIRST_LOOK_FOR_CARDS_MS, settings->qp_interval_ms);
            collector.round_ms = search.retry_ms;
        }
        /* Each round replaces every list of QPs, and malloc would keep the holes resident. */
        malloc_trim(0);
        heartbeat_rest(collector.round_ms, NICCTL_DEADLINE_MS);
    }
}
