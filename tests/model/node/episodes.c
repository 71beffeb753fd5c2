#include "episodes.h"

#include "folders.h"
#include "oracle.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_EPISODES = 64, MOST_KINDS = 40 };
enum deck_name { FAULTS, HARMLESS, REPAIRS, DECKS };

/*
 * The first hours of every third day are busy, so that episodes overlap, and a short run has all kinds. The
 * rest is calm, so that findings run out and ports have to be ok.
 */
static const struct deck_traits {
    const char *title;
    const struct episode_kind *kinds;
    int64_t busy_gap_s, calm_gap_s; /* the mean time between two starts */
} deck_traits[DECKS] = {
    [FAULTS] = {"faults", fault_kinds, 180, 5400},
    [HARMLESS] = {"harmless events", harmless_kinds, 100, 600},
    [REPAIRS] = {"repairs", repair_kinds, 1200, 10800},
};

static struct schedule {
    struct deck {
        int64_t next_ms;
        const struct episode_kind *waiting; /* it needs every card, so no other fault starts before it */
        uint64_t plays[MOST_KINDS];
    } decks[DECKS];
    struct episode episodes[MOST_EPISODES];
    size_t count;
    const struct episode_kind *only;
} * schedule;

static bool is_busy(void)
{
    return node->now_ms % (3 * DAY_MS) < 6 * HOUR_MS;
}

int64_t episode_reboot(struct episode *episode)
{
    if (episode->step == 0) {
        node_power_off();
        folders_wipe_run_dir();
        return random_seconds_ms(30, 240);
    }
    if (episode->step == 1) {
        node_boot();
        return random_seconds_ms(45, 200);
    }
    episode->has_power = false;
    return MAX(4 * MINUTE_MS - node_uptime_ms(), SECOND_MS);
}

int64_t episode_new_image(struct episode *episode)
{
    int64_t off_ms = episode_reboot(episode);
    folders_wipe_memory();
    oracle_note_new_image();
    return off_ms;
}

static int64_t play_first_boot(struct episode *episode)
{
    return episode->step < REBOOT_STEPS ? episode_reboot(episode) : 0;
}

bool episodes_create(const char *only)
{
    static const struct episode_kind first_boot = {"first-boot", play_first_boot, .parts = ALL_PARTS,
                                                   .other_cards = ANY_CARD};
    schedule = shared_new(sizeof *schedule);
    schedule->episodes[schedule->count++] = (struct episode){&first_boot, .has_power = true};
    for (enum deck_name deck = 0; deck < DECKS && only; deck++)
        for (const struct episode_kind *kind = deck_traits[deck].kinds; kind->name; kind++)
            schedule->only = strcmp(kind->name, only) ? schedule->only : kind;
    return !only || schedule->only;
}

static bool can_start(const struct episode_kind *kind, unsigned card)
{
    unsigned cards = 1U << card | kind->other_cards;
    for (const struct episode *other = schedule->episodes; other < schedule->episodes + schedule->count;
         other++)
        if ((kind->needs_power && other->has_power) ||
            (cards & (1U << other->card | other->kind->other_cards) && kind->parts & other->kind->parts))
            return false;
    /* A port that has never worked cannot be told from an unused one. Episodes of their own cover that. */
    for (unsigned each = 0; each < CARDS && kind->parts; each++)
        if (cards >> each & 1 && !oracle_knows_port(each))
            return false;
    return kind->cards >> card & 1 && (!kind->may_start || kind->may_start(card));
}

static bool try_start(const struct episode_kind *kind)
{
    unsigned cards[CARDS], count = 0;
    for (unsigned card = 0; card < CARDS; card++)
        if (can_start(kind, card))
            cards[count++] = card;
    if (!count || schedule->count == MOST_EPISODES)
        return false;
    int64_t length_ms = is_busy() ? random_seconds_ms(120, 1200) : random_seconds_ms(120, 4 * INT64_C(3600));
    schedule->episodes[schedule->count++] =
        (struct episode){kind, cards[random_between(0, count - 1)], .ends_ms = node->now_ms + length_ms,
                         .has_power = kind->needs_power};
    return true;
}

/* The kind that is furthest behind its weight, of those that have not been tried. NULL if there is none. */
static const struct episode_kind *draw(enum deck_name name, uint64_t *tried)
{
    const struct episode_kind *kinds = deck_traits[name].kinds, *best = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; kinds[i].name; i++) {
        uint64_t plays = schedule->decks[name].plays[i], luck = (uint64_t)random_between(0, 999);
        uint64_t turn = plays ? 1000 + (1000 * plays + 2 * luck) / kinds[i].weight : luck;
        if (turn < least && !bit_test(tried, i) && (!schedule->only || schedule->only == &kinds[i])) {
            least = turn;
            best = &kinds[i];
        }
    }
    if (best)
        bit_set(tried, (size_t)(best - kinds));
    return best;
}

static void deal(enum deck_name name)
{
    const struct deck_traits *traits = &deck_traits[name];
    struct deck *deck = &schedule->decks[name];
    uint64_t tried = 0;
    const struct episode_kind *kind = deck->waiting ?: draw(name, &tried);
    for (deck->waiting = NULL; kind && !try_start(kind); kind = draw(name, &tried)) {
        if (name == FAULTS && kind->other_cards == ANY_CARD) {
            deck->waiting = kind;
            deck->next_ms = node->now_ms + 10 * SECOND_MS;
            return;
        }
    }
    if (kind)
        deck->plays[kind - traits->kinds]++;
    deck->next_ms =
        node->now_ms + random_seconds_ms(1, 2 * (is_busy() ? traits->busy_gap_s : traits->calm_gap_s));
}

void episodes_step(void)
{
    for (enum deck_name name = 0; name < DECKS && node->is_on; name++)
        if (node->now_ms >= schedule->decks[name].next_ms)
            deal(name);
    for (size_t i = schedule->count; i-- > 0;) {
        struct episode *episode = &schedule->episodes[i];
        if (node->now_ms < episode->next_ms)
            continue;
        trace("%s, step %u, on mlx5_%u", episode->kind->name, episode->step, episode->card);
        int64_t wait_ms = episode->kind->play(episode);
        episode->step++;
        episode->next_ms = node->now_ms + wait_ms;
        if (!wait_ms)
            *episode = schedule->episodes[--schedule->count];
    }
}

void episodes_print_counts(void)
{
    for (enum deck_name name = 0; name < DECKS; name++) {
        const struct episode_kind *kinds = deck_traits[name].kinds;
        uint64_t sum = 0;
        for (size_t i = 0; kinds[i].name; i++)
            sum += schedule->decks[name].plays[i];
        printf("%" PRIu64 " %s", sum, deck_traits[name].title);
        for (size_t i = 0; kinds[i].name; i++)
            printf("%s%6" PRIu64 " %-26s", i % 3 ? "" : "\n", schedule->decks[name].plays[i], kinds[i].name);
        printf("\n");
    }
}
