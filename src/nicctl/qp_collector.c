/* The QP collector: runs the QP command for each card that the nic collector knows, at a pace it can afford.
 */
#include "command.h"
#include "qp_rows.h"
#include "qp_schedule.h"
#include "qp_state.h"

#include "fabric-snmpd/util/heartbeat.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LOOK_FOR_CARDS_MS = 50 };

struct collector {
    const struct settings *settings;
    struct qp_inventory inventory;
    struct publisher publisher;
    struct snapshot nic;
    struct qp_target targets[MAX_CARDS];
    size_t target_count;
    int64_t round_ms;    /* when this round was due */
    int64_t interval_ms; /* in force: the configured one, or a multiple of it */
};

static struct qp_target *find_target(struct qp_target *targets, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (!strcmp(targets[i].key, key))
            return &targets[i];
    return NULL;
}

static void find_cards(struct collector *collector)
{
    struct qp_target before[MAX_CARDS];
    size_t before_count = collector->target_count;
    memcpy(before, collector->targets, before_count * sizeof *before);
    snapshot_refresh(&collector->nic);
    struct rows *cards = snapshot_rows(&collector->nic, &amd_card_table);
    int64_t now_ms = clock_now_ms();
    collector->target_count = 0;
    for (size_t i = 0; i < MIN(cards->summary.count, MAX_CARDS); i++) {
        struct qp_target target = {0};
        rows_text(cards, i, AMD_CARD_PCI_ADDRESS, now_ms, target.key, sizeof target.key);
        rows_text(cards, i, AMD_CARD_ID, now_ms, target.id, sizeof target.id);
        if (!*target.id || rows_number(cards, i, AMD_CARD_STATE, now_ms, CARD_UNKNOWN) == CARD_MISSING)
            continue;
        const struct qp_target *known = find_target(before, before_count, target.key);
        collector->targets[collector->target_count++] =
            known && !strcmp(known->id, target.id) ? *known : target;
    }
}

/* Returns whether nicctl gave a sample. */
static bool collect_card(struct collector *collector, struct qp_target *target)
{
    struct qp_inventory *inventory = &collector->inventory;
    struct qp_card *card = qp_inventory_card(inventory, target->key);
    if (!card) {
        fault_raise(&target->fault, "AMD card %s: refused more than 64 cards with QPs", target->key);
        return false;
    }
    struct qp_listing listing = {.room = qp_inventory_room(inventory, card)};
    struct output output = {.splitter = {.take = qp_listing_take, .context = &listing}};
    const char *error = output.error;
    if (command_run(collector->settings, SHOW_QPS, target->id, &output)) {
        listing.may_be_partial = !output.is_clean;
        error = qp_inventory_take(inventory, card, &listing, output.card, clock_now_ms());
    }
    free(listing.qps.items);
    splitter_free(&output.splitter);

    if (error) {
        fault_raise(&target->fault, "AMD card %s: %s", target->key, error);
        return false;
    }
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

/* A sum over some of the cards is not the host's number of QPs. */
static bool has_every_card(const struct collector *collector, int64_t now_ms)
{
    for (const struct qp_target *target = collector->targets;
         target < collector->targets + collector->target_count; target++)
        if (!target->listed_ms ||
            now_ms >= clock_expiry(target->listed_ms, collector->interval_ms, QP_DEADLINE_MS))
            return false;
    return true;
}

static void publish(struct collector *collector)
{
    struct qp_inventory *inventory = &collector->inventory;
    struct snapshot *snapshot = &collector->publisher.snapshot;
    int64_t now_ms = clock_now_ms();
    /* Staleness follows the interval in force, but a failing card's is not put off. */
    for (struct qp_lif *lif = inventory->lifs; lif != inventory->lifs + inventory->lif_count; lif++) {
        const struct qp_target *target =
            find_target(collector->targets, collector->target_count, lif->card_key);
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
    qp_rows_add(snapshot, inventory, &collector->nic, collector->settings->qp_rows,
                has_every_card(collector, now_ms), now_ms);
    publisher_publish(&collector->publisher, qp_state_save, inventory);
}

static void collect(struct collector *collector)
{
    struct qp_round round = {collector->round_ms,
                             .configured_interval_ms = collector->settings->qp_interval_ms};
    int64_t unpublished_since_ms = 0;
    qp_schedule_sort(collector->targets, collector->target_count);
    for (size_t i = 0; i < collector->target_count && qp_schedule_may_run(&round, &collector->targets[i]);
         i++) {
        struct qp_target *target = &collector->targets[i];
        int64_t started_ms = clock_now_ms();
        if (unpublished_since_ms &&
            (target->backoff.delay_ms || started_ms - unpublished_since_ms > NICCTL_DEADLINE_MS)) {
            collector->interval_ms = MAX(collector->interval_ms, qp_schedule_interval_ms(&round));
            publish(collector);
            unpublished_since_ms = 0;
        }
        bool has_listed = collect_card(collector, target);
        qp_schedule_note_run(&round, target, has_listed, started_ms, clock_now_ms());
        unpublished_since_ms = unpublished_since_ms ?: started_ms;
    }
    collector->interval_ms = qp_schedule_interval_ms(&round);
    publish(collector);
}

void qp_collector_run(const struct settings *settings)
{
    static struct collector collector;
    collector.settings = settings;
    collector.interval_ms = settings->qp_interval_ms;
    collector.round_ms = clock_now_ms();
    snapshot_init(&collector.nic, tables_schema(COLLECTOR_NIC), settings->run_dir);
    publisher_init(&collector.publisher, tables_schema(COLLECTOR_QP), settings->run_dir);
    publisher_restore(&collector.publisher, qp_state_restore,
                      &(struct qp_restoring){.inventory = &collector.inventory});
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
