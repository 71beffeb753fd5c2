/* What runs when, with the time passed in: nicctl's commands, a failing source, and notifications. */
#include "unit.h"

#include "nicctl/nic_schedule.h"
#include "nicctl/qp_schedule.h"
#include "snmp/notify_limit.h"

#include <string.h>

enum { CARDS = 8, INTERVAL_MS = 15000 };

static struct card cards[CARDS];
static struct inventory inventory = {.cards = cards, .card_count = CARDS};

/* What the fake nicctl does, and what it has been asked. A command about all cards counts under the first. */
struct nicctl {
    int64_t run_ms;
    size_t hanging_cards, failing_card; /* the first so many; and one more, unless that is 0 */
    unsigned runs[SHOW_QPS][CARDS];
    int64_t last_statistics_ms, longest_gap_ms, states_expire_ms[CARDS];
    bool has_gone_stale;
    uint64_t sign;          /* of every card, for both commands */
    int64_t sign_change_ms; /* from then on, unless it is 0, it is another at each look */
    int64_t wait_ms;        /* from then until the last card's ports have been read */
};

static void look_at_signs(struct nic_schedule *schedule, struct nicctl *nicctl, enum command command,
                          int64_t now_ms)
{
    nicctl->sign += nicctl->sign_change_ms && now_ms >= nicctl->sign_change_ms;
    for (size_t card = 0; card < CARDS; card++) {
        struct turn turn = nic_schedule_due_on(&cards[card], command, now_ms);
        int64_t expires_ms = turn.job ? nic_schedule_skip(schedule, turn, nicctl->sign, now_ms) : 0;
        if (expires_ms && command == SHOW_PORTS) {
            nicctl->has_gone_stale |= nicctl->states_expire_ms[card] <= now_ms;
            nicctl->states_expire_ms[card] = expires_ms;
        }
    }
}

static int64_t take_turn(struct nic_schedule *schedule, struct nicctl *nicctl, struct turn turn,
                         int64_t now_ms)
{
    size_t card = turn.card ? (size_t)(turn.card - cards) : 0;
    bool hangs = turn.card && card < nicctl->hanging_cards;
    int64_t ended_ms = now_ms + (hangs ? NICCTL_DEADLINE_MS : nicctl->run_ms);
    nicctl->runs[turn.command][card]++;
    if (turn.command == SHOW_PORT_STATISTICS) {
        nicctl->longest_gap_ms = MAX(nicctl->longest_gap_ms, now_ms - nicctl->last_statistics_ms);
        nicctl->last_statistics_ms = now_ms;
    }
    if (hangs || (card && card == nicctl->failing_card)) {
        nic_schedule_fail(schedule, turn, ended_ms);
        return ended_ms;
    }
    if (turn.command == SHOW_PORTS) {
        nicctl->has_gone_stale |=
            nicctl->states_expire_ms[card] && nicctl->states_expire_ms[card] <= ended_ms;
        nicctl->states_expire_ms[card] = nic_schedule_expiry(schedule, turn, now_ms, ended_ms);
    }
    if (turn.command == SHOW_PORTS && card == CARDS - 1 && nicctl->sign_change_ms &&
        now_ms >= nicctl->sign_change_ms && !nicctl->wait_ms)
        nicctl->wait_ms = ended_ms - nicctl->sign_change_ms;
    nic_schedule_succeed(schedule, turn, now_ms, ended_ms, false);
    if (turn.command == SHOW_PORT_STATISTICS || turn.command == SHOW_LIF_STATISTICS)
        look_at_signs(schedule, nicctl, turn.command == SHOW_PORT_STATISTICS ? SHOW_PORTS : SHOW_LIFS,
                      ended_ms);
    return ended_ms;
}

static void run_for(struct nicctl *nicctl, int64_t duration_ms)
{
    struct nic_schedule schedule = {&inventory, 0, .interval_ms = INTERVAL_MS};
    memset(cards, 0, sizeof cards);
    for (int64_t now_ms = 0; now_ms < duration_ms;) {
        struct turn turn = nic_schedule_next(&schedule, now_ms);
        now_ms =
            turn.job ? take_turn(&schedule, nicctl, turn, now_ms) : clock_next_tick(0, INTERVAL_MS, now_ms);
    }
}

TEST(statistics_run_each_interval_and_what_seldom_changes_less_often)
{
    struct nicctl nicctl = {.run_ms = 100};
    run_for(&nicctl, 40 * (int64_t)INTERVAL_MS);
    assert_int_equal(nicctl.runs[SHOW_PORT_STATISTICS][0], 40);
    assert_int_equal(nicctl.runs[SHOW_PORTS][7], 40);
    assert_int_equal(nicctl.runs[SHOW_LIFS][7], 10);
    assert_int_equal(nicctl.runs[SHOW_CARDS][0], 2);
}

TEST(eight_quiet_cards_take_at_most_32_runs_a_minute)
{
    struct nicctl nicctl = {.run_ms = 100, .sign = 1};
    run_for(&nicctl, HOUR_MS);
    unsigned runs = 60 * CARDS; /* for the QPs */
    for (size_t command = 0; command < SHOW_QPS; command++)
        for (size_t card = 0; card < CARDS; card++)
            runs += nicctl.runs[command][card];
    assert_in_range(runs, 30 * 60, 32 * 60);
    assert_int_equal(nicctl.runs[SHOW_PORT_STATISTICS][0], 240);
    assert_int_equal(nicctl.runs[SHOW_PORTS][7], 62); /* in the intervals 0, 1, 2, 6, 10 and so on */
    assert_int_equal(nicctl.runs[SHOW_LIFS][7], 20);
    assert_false(nicctl.has_gone_stale);
}

TEST(a_card_whose_sign_changes_is_asked_in_the_next_interval)
{
    for (int64_t change_ms = 10 * MINUTE_MS; change_ms < 11 * MINUTE_MS; change_ms += 700) {
        struct nicctl nicctl = {.run_ms = 100, .sign = 1, .sign_change_ms = change_ms};
        run_for(&nicctl, 13 * MINUTE_MS);
        assert_in_range(nicctl.wait_ms, 1, INTERVAL_MS + 2 * SECOND_MS);
    }
}

TEST(a_quiet_sign_does_not_excuse_a_card_whose_last_run_failed)
{
    struct nic_schedule schedule = {&inventory, 0, .interval_ms = INTERVAL_MS};
    memset(cards, 0, sizeof cards);
    struct turn turn = nic_schedule_due_on(cards, SHOW_PORTS, 0);
    for (int i = 0; i < READINGS_FOR_PROOF; i++) {
        assert_int_equal(nic_schedule_skip(&schedule, turn, 1, 0), 0);
        nic_schedule_succeed(&schedule, turn, 0, 0, false);
    }
    assert_int_equal(nic_schedule_skip(&schedule, turn, 1, INTERVAL_MS), 70 * SECOND_MS);
    nic_schedule_fail(&schedule, turn, INTERVAL_MS);
    assert_int_equal(nic_schedule_skip(&schedule, turn, 1, INTERVAL_MS), 0);
}

TEST(a_failing_card_is_asked_half_as_often_each_time_and_the_others_as_ever)
{
    struct nicctl nicctl = {.run_ms = 100, .failing_card = 2};
    run_for(&nicctl, 40 * (int64_t)INTERVAL_MS);
    assert_int_equal(nicctl.runs[SHOW_PORTS][2], 5); /* in the intervals 0, 2, 6, 14 and 30 */
    assert_int_equal(nicctl.runs[SHOW_PORTS][3], 40);
}

TEST(hung_cards_do_not_starve_the_statistics)
{
    struct nicctl nicctl = {.run_ms = 100, .hanging_cards = 7};
    run_for(&nicctl, HOUR_MS);
    assert_true(nicctl.longest_gap_ms <= INTERVAL_MS + NICCTL_DEADLINE_MS + SECOND_MS);
}

TEST(a_nicctl_that_is_too_slow_for_the_interval_lets_no_state_go_stale)
{
    for (int64_t run_ms = 500; run_ms <= 4 * SECOND_MS; run_ms += 500) {
        struct nicctl nicctl = {.run_ms = run_ms};
        run_for(&nicctl, HOUR_MS);
        assert_false(nicctl.has_gone_stale);
        assert_true(nicctl.runs[SHOW_PORTS][7] > 10);
        /* Nor when all its cards stop being quiet at once. */
        nicctl = (struct nicctl){.run_ms = run_ms, .sign = 1, .sign_change_ms = 30 * MINUTE_MS};
        run_for(&nicctl, HOUR_MS);
        assert_false(nicctl.has_gone_stale);
    }
}

TEST(slow_qp_listings_stretch_the_interval_and_failures_do_not)
{
    struct qp_round round = {0, .configured_interval_ms = MINUTE_MS};
    struct qp_target target = {0};
    qp_schedule_note_run(&round, &target, false, 0, 2 * MINUTE_MS);
    qp_schedule_note_run(&round, &target, true, 0, 6 * SECOND_MS);
    assert_int_equal(qp_schedule_interval_ms(&round), MINUTE_MS);
    qp_schedule_note_run(&round, &target, true, 0, 7 * SECOND_MS);
    assert_int_equal(qp_schedule_interval_ms(&round), 3 * MINUTE_MS);
}

TEST(one_slowly_failing_card_is_retried_in_a_round_and_they_take_turns)
{
    struct qp_target targets[] = {{.key = "a"}, {.key = "b"}, {.key = "healthy"}};
    char order[64] = "";
    for (int64_t minute = 0; minute < 8; minute++) {
        struct qp_round round = {minute * MINUTE_MS, .configured_interval_ms = MINUTE_MS};
        qp_schedule_sort(targets, COUNT_OF(targets));
        for (size_t i = 0; i < COUNT_OF(targets) && qp_schedule_may_run(&round, &targets[i]); i++) {
            bool is_healthy = *targets[i].key == 'h';
            if (minute)
                TEXT_APPEND(order, "%s", is_healthy ? "." : "x");
            qp_schedule_note_run(&round, &targets[i], is_healthy, round.due_ms,
                                 round.due_ms + (is_healthy ? 1 : 11000));
        }
    }
    assert_string_equal(order, "..x.x...x.x");
}

TEST(a_failing_source_is_asked_half_as_often_each_time_down_to_a_limit)
{
    static const int64_t expected_s[] = {0, 6, 18, 42, 90, 150, 210};
    struct backoff backoff = {0};
    size_t count = 0;
    for (int64_t tick_ms = 0; count < COUNT_OF(expected_s); tick_ms += 3 * SECOND_MS) {
        if (backoff_due(&backoff, tick_ms)) {
            assert_int_equal(tick_ms, expected_s[count++] * SECOND_MS);
            backoff_fail(&backoff, tick_ms, 3 * SECOND_MS, MINUTE_MS);
        }
    }
}

TEST(a_flapping_port_is_notified_once_and_its_last_state_when_it_is_steady)
{
    static struct notify_limit limit;
    unsigned sent = 0;
    assert_false(notify_limit_allows(&limit, 1, HEALTH_UNUSED, HOUR_MS));
    for (int64_t minute = 0; minute < 20; minute++)
        sent += notify_limit_allows(&limit, 2, minute % 2 ? HEALTH_OK : HEALTH_DOWN,
                                    HOUR_MS + minute * MINUTE_MS);
    assert_int_equal(sent, 3);
    assert_true(notify_limit_allows(&limit, 1, HEALTH_DOWN, HOUR_MS + 20 * MINUTE_MS));
    assert_false(notify_limit_allows(&limit, 2, HEALTH_OK, HOUR_MS + 24 * MINUTE_MS - 1));
    assert_true(notify_limit_allows(&limit, 2, HEALTH_OK, HOUR_MS + 24 * MINUTE_MS));
    assert_false(notify_limit_allows(&limit, 2, HEALTH_OK, DAY_MS));
}
