/* The rule that compares a RoCE port's MTU, PFC priorities and trust with its peers'. */
#include "unit.h"

#include "ports/port_health.h"
#include "ports/settings_health.h"

#include "fabric-snmpd/util/text.h"

enum { PORTS = 8, SWEEP_MS = 3000, PRIORITY_3 = PFC_IS_KNOWN | 8 };

static const struct settings settings = {.modules_interval_ms = 5 * MINUTE_MS};
static struct port ports[PORTS];
static struct port_list list = {.ports = ports};
static struct roce_settings truth[PORTS];
static bool is_down[PORTS];
static struct verdict verdicts[PORTS];
static int64_t now_ms;

/* PFC and trust are read every 5 minutes, each port at its own time. */
static void read_port(size_t i)
{
    struct port_settings *own = &ports[i].settings;
    const struct link_status status = {is_down[i] ? LINK_DOWN : LINK_ACTIVE,
                                       .rate_mbps = is_down[i] ? 0 : 400000};
    link_take_status(&ports[i].link, &status, 0, (struct sampling){now_ms, now_ms + MINUTE_MS});
    for (enum roce_setting setting = 0; setting < SETTING_COUNT; setting++) {
        int64_t period_ms = setting == SETTING_MTU ? 33 * SECOND_MS : settings.modules_interval_ms;
        if (!own->read_ms[setting] || (now_ms + (int64_t)i * 30 * SECOND_MS) % period_ms == 0) {
            own->values.of[setting] = truth[i].of[setting];
            own->read_ms[setting] = now_ms;
        }
    }
}

static void sweep(void)
{
    now_ms += SWEEP_MS;
    for (size_t i = 0; i < list.count; i++)
        read_port(i);
    for (size_t i = 0; i < list.count; i++)
        port_judge(&ports[i], &list, &settings, now_ms, &verdicts[i]);
}

/* A letter for each port: D for degraded by its settings, n for the notice, else a dot. */
static const char *shown(void)
{
    static char letters[PORTS + 1];
    for (size_t i = 0; i < list.count; i++)
        letters[i] = (char)(verdict_find(&verdicts[i], CAUSE_SETTINGS_CHANGED)  ? 'D'
                            : verdict_find(&verdicts[i], CAUSE_UNLIKE_SETTINGS) ? 'n'
                                                                                : '.');
    letters[list.count] = '\0';
    return letters;
}

static void stays(const char *expected, int minutes)
{
    for (int64_t end_ms = now_ms + minutes * MINUTE_MS; now_ms < end_ms;) {
        sweep();
        assert_string_equal(shown(), expected);
    }
}

static void becomes(const char *expected, int minutes)
{
    for (int64_t end_ms = now_ms + minutes * MINUTE_MS; now_ms < end_ms;)
        sweep();
    assert_string_equal(shown(), expected);
}

static void set_up(size_t first, size_t end, uint32_t mtu, uint32_t pfc)
{
    for (size_t i = first; i < end; i++)
        truth[i] = (struct roce_settings){{mtu, pfc, pfc == PFC_IS_KNOWN ? TRUST_PCP : TRUST_DSCP}};
}

static void boot(bool remembers)
{
    now_ms = 0;
    for (size_t i = 0; i < PORTS; i++) {
        struct port_description description = {.number = 1,
                                               .technology = TECHNOLOGY_ETHERNET,
                                               .board_id = "MT_1",
                                               .device = "mlx5",
                                               .netdev = "eth"};
        struct link_memory memory = ports[i].link.memory;
        struct lasting_findings findings;
        link_list_lasting(&ports[i].link, &findings);
        TEXT_FORMAT(description.name, "mlx5_%zu/1", i);
        TEXT_FORMAT(description.pci_address, "0000:%02zx:00.0", i);
        port_free(&ports[i]);
        port_init(&ports[i], &description, now_ms);
        if (remembers)
            link_recall(&ports[i].link, &memory, &findings);
        is_down[i] = false;
    }
}

static void start(size_t count)
{
    list.count = count;
    boot(false);
    set_up(0, PORTS, 9000, PRIORITY_3);
}

static const char *reason(size_t i)
{
    static struct reason words;
    const struct subject subject = port_subject(&ports[i], &settings);
    words = reason_of(&verdicts[i], &subject);
    return words.text;
}

TEST(a_port_that_once_matched_is_degraded_after_two_readings_and_well_after_one)
{
    start(4);
    stays("....", 20);
    set_up(2, 3, 1500, PFC_IS_KNOWN);
    stays("....", 1);
    becomes("..D.", 10);
    assert_int_equal(verdicts[2].health, HEALTH_DEGRADED);
    assert_string_equal(reason(2),
                        "it has MTU 1500, no PFC priority set and trust pcp, while most ports like it "
                        "have MTU 9000, PFC on priority 3 and trust dscp; if that is meant, run "
                        "fabric-snmpd forget mlx5_2/1");
    set_up(2, 3, 9000, PRIORITY_3);
    becomes("....", 5);
}

TEST(one_that_never_matched_is_only_a_notice)
{
    start(4);
    set_up(3, 4, 9000, PFC_IS_KNOWN | 0x18);
    stays("....", 3);
    becomes("...n", 10);
    assert_int_equal(verdicts[3].health, HEALTH_OK);
}

TEST(a_change_of_all_ports_is_no_alarm_whenever_it_falls_between_their_readings)
{
    start(8);
    stays("........", 20);
    for (unsigned round = 1; round <= 12; round++) {
        for (size_t i = 0; i < PORTS; i++) {
            set_up(i, i + 1, 4200 + round, PFC_IS_KNOWN | round);
            sweep();
            assert_string_equal(shown(), "........");
        }
        stays("........", 12);
    }
}

TEST(two_ports_are_too_few_to_compare)
{
    start(2);
    stays("..", 20);
    set_up(0, 1, 1500, PFC_IS_KNOWN);
    stays("..", 20);
}

TEST(ports_that_are_down_have_no_vote)
{
    start(8);
    stays("........", 20);
    for (size_t i = 3; i < PORTS; i++)
        is_down[i] = true;
    set_up(3, PORTS, 1500, PFC_IS_KNOWN);
    stays("........", 20);
}

TEST(a_finding_outlasts_a_tie_peers_that_are_down_and_a_reboot)
{
    start(4);
    stays("....", 20);
    set_up(0, 1, 1500, PRIORITY_3);
    becomes("D...", 3);
    set_up(1, 2, 1500, PRIORITY_3);
    stays("D...", 10);
    set_up(1, 2, 9000, PRIORITY_3);
    is_down[2] = is_down[3] = true;
    stays("D...", 10);
    boot(true);
    stays("D...", 10);
    set_up(0, 1, 9000, PRIORITY_3);
    boot(true);
    stays("D...", 2);
    becomes("....", 2);
}

TEST(a_set_up_that_misses_one_port_after_a_reboot_degrades_it)
{
    start(4);
    stays("....", 20);
    boot(true);
    set_up(0, 1, 9000, PFC_IS_KNOWN);
    stays("....", 3);
    becomes("D...", 10);
}

TEST(a_storage_port_that_shares_only_the_defaults_of_each_boot_is_accepted_for_good)
{
    start(4);
    set_up(0, 4, 1500, PFC_IS_KNOWN);
    stays("....", 20);
    set_up(0, 3, 9000, PRIORITY_3);
    becomes("...n", 15);
    link_accept(&ports[3].link, (struct card_faults){0}, now_ms);
    stays("....", 120);
    boot(true);
    set_up(0, 4, 1500, PFC_IS_KNOWN);
    stays("....", 20);
    set_up(0, 3, 9000, PRIORITY_3);
    stays("....", 120);
}

TEST(nor_does_a_reload_of_the_driver_end_that_acceptance)
{
    start(4);
    set_up(3, 4, 1500, PFC_IS_KNOWN);
    becomes("...n", 120);
    link_accept(&ports[3].link, (struct card_faults){0}, now_ms);
    set_up(0, 3, 1500, PFC_IS_KNOWN);
    stays("....", 20);
    set_up(0, 3, 9000, PRIORITY_3);
    stays("....", 120);
}

TEST(a_port_that_is_set_up_late_in_the_wait_after_a_boot_is_no_alarm)
{
    start(4);
    stays("....", 20);
    boot(true);
    set_up(0, 4, 9000, PRIORITY_3);
    truth[0].of[SETTING_PFC] = PFC_IS_KNOWN;
    stays("....", 1);
    for (size_t i = 0; i < list.count; i++)
        ports[i].settings.read_ms[SETTING_PFC] = 0;
    stays("....", 1);
    set_up(0, 1, 9000, PRIORITY_3);
    stays("....", 20);
}

TEST(forget_of_something_else_does_not_accept_a_difference_that_it_has_not_shown)
{
    start(4);
    stays("....", 20);
    boot(true);
    set_up(0, 1, 9000, PFC_IS_KNOWN);
    stays("....", 2);
    link_accept(&ports[0].link, (struct card_faults){0}, now_ms);
    becomes("D...", 15);
}

TEST(defaults_that_have_lasted_an_hour_are_a_match)
{
    start(4);
    set_up(0, 4, 1500, PFC_IS_KNOWN);
    stays("....", 70);
    set_up(1, 2, 9000, PFC_IS_KNOWN);
    becomes(".D..", 3);
}

TEST(forget_accepts_a_changed_port_until_it_matches_again)
{
    start(4);
    stays("....", 20);
    set_up(0, 1, 1500, PRIORITY_3);
    becomes("D...", 3);
    link_accept(&ports[0].link, (struct card_faults){0}, now_ms);
    stays("....", 20);
    set_up(0, 1, 9000, PRIORITY_3);
    stays("....", 2);
    set_up(0, 1, 1500, PRIORITY_3);
    becomes("D...", 3);
}
