#include "expectation.h"

/* A source that fails is asked half as often each time. These are the longest waits that the episodes cause.
 */
#define RETRY_MS (70 * SECOND_MS)
#define OPTIC_RETRY_MS (40 * MINUTE_MS)

static struct view_of_card {
    int64_t state_hidden_ms, counters_hidden_ms, optic_hidden_ms; /* until then */
    int64_t may_be_unknown_ms;
    uint32_t registrations;
} * cards;

void oracle_create(void)
{
    cards = shared_new(CARDS * sizeof *cards);
    states_create();
    events_create();
}

static struct sight follow_sight(unsigned index)
{
    const struct card *card = card_at(index);
    struct view_of_card *view = &cards[index];
    int64_t now_ms = node->now_ms;
    if (card->reads_fail)
        view->state_hidden_ms = now_ms + RETRY_MS;
    if (card->reads_fail || card->mad_loss_percent)
        view->counters_hidden_ms = now_ms + RETRY_MS;
    if (card->reads_fail || card->optic_reads)
        view->optic_hidden_ms = now_ms + OPTIC_RETRY_MS;
    bool runs = daemon_should_run();
    return (struct sight){.of_state = runs && now_ms >= view->state_hidden_ms,
                          .of_counters = runs && now_ms >= view->counters_hidden_ms && card->is_present,
                          .of_optic = runs && now_ms >= view->optic_hidden_ms,
                          .is_hindered = now_ms < view->counters_hidden_ms};
}

/* A port is unknown after a boot, while it cannot be read, and while its symbol or receive errors are full.
 */
static void follow_unknown(unsigned card, struct sight sight)
{
    struct view_of_card *view = &cards[card];
    bool reads_narrow = card_ratings[card].has_narrow_counters || sight.is_hindered;
    bool is_full = node->counts[card][COUNT_SYMBOL] >= count_narrow_limit(COUNT_SYMBOL) ||
                   node->counts[card][COUNT_RECEIVE] >= count_narrow_limit(COUNT_RECEIVE);
    bool is_excused = node_uptime_ms() < BOOT_EXCUSE_MS && !card_is_active(card);
    if (is_excused || !sight.of_state || (reads_narrow && is_full) ||
        view->registrations != card_at(card)->registrations)
        view->may_be_unknown_ms = node->now_ms + SETTLING_MS;
    view->registrations = card_at(card)->registrations;
}

void oracle_step(void)
{
    for (unsigned card = 0; card < CARDS && node->is_on; card++) {
        struct sight sight = follow_sight(card);
        follow_unknown(card, sight);
        states_step(card, sight);
        events_step(card, sight);
    }
}

static const char *name_first(cause_set causes)
{
    for (const struct label *label = cause_labels; label->name; label++)
        if (causes & CAUSE_BIT(label->number))
            return label->name;
    return "alarm with no cause";
}

/* Returns the causes that it may have. */
static cause_set check_port(unsigned card, const struct served *served)
{
    const cause_set of_no_alarm = CAUSE_BIT(CAUSE_STARTING) | CAUSE_BIT(CAUSE_NO_FRESH_DATA) |
                                  CAUSE_BIT(CAUSE_COUNTER_FULL) | CAUSE_BIT(CAUSE_NONE);
    struct expectation expectation = {0};
    states_check(card, served, &expectation);
    events_check(card, served, &expectation);
    cause_set alarms = served->causes & ~of_no_alarm;
    if (served->health > HEALTH_UNKNOWN && (!alarms || alarms & ~expectation.allowed))
        score_add(MISTAKE_FALSE_ALARM, card, name_first(alarms & ~expectation.allowed), served);
    bool may_be_unknown = node->now_ms < cards[card].may_be_unknown_ms;
    if (served->health == HEALTH_UNKNOWN && !may_be_unknown)
        score_add(MISTAKE_FALSE_ALARM, card, "unknown", served);
    score->unwell_verdicts += expectation.is_required;
    score->well_verdicts += !expectation.allowed && !may_be_unknown;
    return expectation.allowed;
}

/* Without a UUID that it knows, only a remembered card can tell the daemon whose the memory is. */
static bool may_await_a_card(void)
{
    for (unsigned card = 0; card < CARDS; card++)
        if (card_at(card)->is_present && !card_at(card)->is_new)
            return false;
    return !node->hardware.has_uuid || node->mainboard_is_new;
}

void oracle_check(const struct served ports[CARDS], const struct served *rest)
{
    cause_set allowed = 0;
    if (rest->health == HEALTH_UNKNOWN && may_await_a_card())
        return;
    for (unsigned card = 0; card < CARDS; card++) {
        /* A card that has never had a row shows only in the node's verdict. */
        bool is_of_node = !ports[card].health && rest->health == HEALTH_MISSING && !card_at(card)->is_present;
        allowed |= check_port(card, is_of_node ? rest : &ports[card]);
    }
    if (rest->health > HEALTH_UNKNOWN && rest->causes & ~allowed)
        score_add(MISTAKE_FALSE_ALARM, CARDS, name_first(rest->causes), rest);
    if (rest->health == HEALTH_UNKNOWN && node_uptime_ms() > BOOT_EXCUSE_MS + SWEPT_WITHIN_MS)
        score_add(MISTAKE_FALSE_ALARM, CARDS, "unknown", rest);
}

void oracle_note_power_off(void)
{
    for (unsigned card = 0; card < CARDS; card++) {
        cards[card] = (struct view_of_card){0};
        states_note_power_off(card);
        events_note_power_off(card);
    }
}

void oracle_note_new_image(void)
{
    for (unsigned card = 0; card < CARDS; card++) {
        states_note_new_image(card);
        events_note_new_image(card);
    }
}
