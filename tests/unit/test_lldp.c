/* Decoding LLDP frames, and naming a far end by them. */
#include "unit.h"

#include "ports/lldp_neighbour.h"

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/util/clock.h"

#include <string.h>

#define HEADER                                                                                               \
    "\x01\x80\xc2\x00\x00\x0e"                                                                               \
    "\xb8\xce\xf6\x00\x01\x07"                                                                               \
    "\x88\xcc"
#define CHASSIS                                                                                              \
    "\x02\x07\x04"                                                                                           \
    "\xb8\xce\xf6\x00\x00\x01"
#define PORT                                                                                                 \
    "\x04\x05\x05"                                                                                           \
    "swp7"
#define LIFETIME "\x06\x02\x00\x78"
#define NAME                                                                                                 \
    "\x0a\x05"                                                                                               \
    "leaf1"
#define DECODES(text, frame) lldp_frame_decode((const uint8_t *)(text), sizeof(text) - 1, frame)

static struct lldp_frame frame;

TEST(a_frame_gives_the_system_the_port_and_the_kind)
{
    assert_true(DECODES(HEADER CHASSIS PORT LIFETIME NAME "\x0e\x04\x00\x94\x00\x14"
                                                          "\xfe\x04\x00\x80\xc2\x01"
                                                          "\0\0"
                                                          "padding",
                        &frame));
    assert_string_equal(frame.sender.name, "leaf1");
    assert_string_equal(frame.sender.port, "swp7");
    assert_int_equal(frame.sender.kind, NODE_SWITCH);
    assert_int_equal(frame.lifetime_s, 120);
    assert_true(DECODES(HEADER CHASSIS PORT LIFETIME "\x0e\x04\x00\x94\x00\x80", &frame));
    assert_int_equal(frame.sender.kind, NODE_HOST);
    assert_true(DECODES(HEADER CHASSIS PORT LIFETIME, &frame));
    assert_int_equal(frame.sender.kind, NODE_NONE);
}

#define EXPECT_PORT(fields, more, expected)                                                                  \
    assert_true(DECODES(HEADER CHASSIS fields LIFETIME more, &frame));                                       \
    assert_string_equal(frame.sender.port, expected)

TEST(a_port_is_named_by_its_description_only_where_its_id_is_no_name)
{
    EXPECT_PORT(PORT,
                "\x08\x04"
                "gpu1",
                "swp7");
    EXPECT_PORT("\x04\x06\x07"
                "etp1\0",
                "", "etp1");
    EXPECT_PORT("\x04\x07\x03"
                "ABCDEF",
                "\x08\x04"
                "eth3",
                "eth3");
    EXPECT_PORT("\x04\x07\x03"
                "ABCDEF",
                "\x08\x07"
                "to gpu1",
                "41:42:43:44:45:46");
    EXPECT_PORT("\x04\x04\x07"
                "523",
                "\x08\x08"
                "et-0/0/1",
                "et-0/0/1");
    EXPECT_PORT("\x04\x03\x07"
                "12",
                "\x08\x04"
                "gpu1",
                "12");
    EXPECT_PORT("\x04\x06\x04\x01"
                "\x0a\x01\x02\x03",
                "", "10.1.2.3");
    EXPECT_PORT("\x04\x03\x07"
                "\x00\xff",
                "", "00:ff");
}

TEST(a_system_with_no_name_of_its_own_is_named_by_its_chassis)
{
    assert_true(DECODES(HEADER CHASSIS PORT LIFETIME, &frame));
    assert_string_equal(frame.sender.name, "b8:ce:f6:00:00:01");
    assert_true(DECODES(HEADER CHASSIS PORT LIFETIME "\x0a\x15"
                                                     "localhost.localdomain",
                        &frame));
    assert_string_equal(frame.sender.name, "b8:ce:f6:00:00:01");
    assert_true(DECODES(HEADER CHASSIS PORT LIFETIME "\x0a\x09"
                                                     "switch2\r\n",
                        &frame));
    assert_string_equal(frame.sender.name, "switch2");
}

TEST(a_damaged_frame_and_one_that_bridges_forward_are_passed_over)
{
    assert_false(DECODES(HEADER PORT CHASSIS LIFETIME, &frame));
    assert_false(DECODES(HEADER CHASSIS PORT NAME, &frame));
    assert_false(DECODES(HEADER CHASSIS PORT LIFETIME CHASSIS, &frame));
    assert_false(DECODES(HEADER CHASSIS PORT LIFETIME "\x0a\x06"
                                                      "leaf1",
                         &frame));
    assert_false(DECODES(HEADER "\x02\x01\x04" PORT LIFETIME, &frame));
    assert_false(DECODES("\x01\x80\xc2\x00\x00\x00"
                         "\xb8\xce\xf6\x00\x01\x07"
                         "\x88\xcc" CHASSIS PORT LIFETIME,
                         &frame));
}

TEST(a_long_name_is_cut_to_fit_the_alias_and_the_port_never_is)
{
    struct far_names names;
    far_end_name_by_texts(&names, "leaf-r12-u40.rail3.pod2.cluster.dc1.example.org", "Ethernet1/12/1");
    assert_string_equal(names.both, "leaf-r12-u40 port Ethernet1/12/1");
    assert_string_equal(names.node, "leaf-r12-u40.rail3.pod2.cluster.dc1.example.org");
    far_end_name_by_texts(&names, "leaf-r12-u40-rail3-pod2-cluster-dc1-example-org", "Ethernet1/12/1");
    assert_string_equal(names.both, "leaf-r12-u40-rail3-pod2-cluster-dc1-examp... port Ethernet1/12/1");
}

static struct lldp_neighbour neighbour;
static int64_t now_ms, link_id;
static bool is_up;

static const struct lldp_frame leaf1 = {{1, 7, 5, NODE_SWITCH, "leaf1", "swp7"}, true, .lifetime_s = 120},
                               leaf2 = {{2, 7, 5, NODE_SWITCH, "leaf2", "swp7"}, true, .lifetime_s = 120};

static void pass(int64_t seconds)
{
    for (; seconds > 0; seconds--)
        lldp_neighbour_follow_link(&neighbour, link_id, is_up, now_ms += SECOND_MS);
}

static void set_link(bool up)
{
    is_up = up;
    link_id = now_ms;
    pass(1);
}

static bool hear(struct lldp_frame heard)
{
    return lldp_neighbour_take(&neighbour, &heard, now_ms);
}

/* Returns whether that shows a recabling. */
static bool hear_for_a_minute(struct lldp_frame heard)
{
    for (int count = 0; count < 2; count++) {
        assert_false(hear(heard));
        pass(30);
    }
    return hear(heard);
}

static const char *named(void)
{
    return neighbour.is_named ? neighbour.far.name : "nobody";
}

static void start_on_leaf1(void)
{
    neighbour = (struct lldp_neighbour){0};
    now_ms = HOUR_MS;
    set_link(true);
    assert_false(hear(leaf1));
    assert_true(lldp_neighbour_is_confirmed(&neighbour));
}

static void bounce(void)
{
    set_link(false);
    pass(20);
    set_link(true);
}

TEST(the_name_stays_through_silence_a_shutdown_and_a_link_that_is_down)
{
    struct lldp_frame last = leaf1;
    last.lifetime_s = 0;
    start_on_leaf1();
    pass(3600);
    hear(last);
    assert_true(lldp_neighbour_is_confirmed(&neighbour));
    set_link(false);
    pass(3600);
    assert_string_equal(named(), "leaf1");
}

TEST(a_new_link_that_stays_silent_loses_the_name_but_a_recabling_still_shows)
{
    start_on_leaf1();
    bounce();
    pass(170);
    assert_string_equal(named(), "leaf1");
    assert_false(lldp_neighbour_is_confirmed(&neighbour));
    pass(20);
    assert_string_equal(named(), "nobody");
    assert_true(hear_for_a_minute(leaf2));
    assert_string_equal(named(), "leaf2");
}

TEST(another_id_or_name_of_the_port_is_a_recabling_and_another_type_of_id_is_not)
{
    struct lldp_frame other = leaf1;
    start_on_leaf1();
    bounce();
    other.sender.port_id = 8;
    other.sender.port_id_type = 7;
    assert_false(hear_for_a_minute(other));
    bounce();
    other.sender.port_id = 9;
    assert_true(hear_for_a_minute(other));
    bounce();
    strcpy(other.sender.port, "swp9");
    assert_true(hear_for_a_minute(other));
}

TEST(a_switch_that_starts_with_other_ids_is_no_recabling_and_nor_is_a_guest_that_speaks_first)
{
    struct lldp_frame early = {{1, 8, 3, NODE_SWITCH, "leaf1", "Ethernet120"}, true, .lifetime_s = 120};
    start_on_leaf1();
    bounce();
    assert_false(hear(early));
    assert_string_equal(named(), "nobody");
    pass(30);
    early.lifetime_s = 0;
    assert_false(hear(early));
    assert_false(hear(leaf1));
    assert_true(lldp_neighbour_is_confirmed(&neighbour));
    bounce();
    assert_false(hear(leaf2));
    for (int round = 0; round < 6; round++) {
        pass(30);
        assert_false(hear(leaf1));
    }
    assert_string_equal(named(), "leaf1");
}

TEST(a_bounce_of_seconds_leaves_the_far_end_sure_and_a_longer_one_does_not)
{
    start_on_leaf1();
    for (int round = 0; round < 3; round++) {
        set_link(false);
        pass(5);
        set_link(true);
        pass(20);
        assert_true(lldp_neighbour_is_sure(&neighbour));
    }
    bounce();
    assert_false(lldp_neighbour_is_sure(&neighbour));
    set_link(true);
    assert_false(lldp_neighbour_is_sure(&neighbour));
}

TEST(two_speakers_name_nobody_even_just_after_a_bounce_until_one_has_expired)
{
    start_on_leaf1();
    for (int round = 0; round < 20; round++) {
        if (round == 10)
            bounce();
        assert_false(hear(leaf2));
        assert_string_equal(named(), "nobody");
        pass(29);
        assert_false(hear(leaf1));
        assert_string_equal(named(), "nobody");
        pass(1);
    }
    pass(85);
    hear(leaf1);
    assert_string_equal(named(), "nobody");
    pass(30);
    assert_false(hear(leaf1));
    assert_string_equal(named(), "leaf1");
}

TEST(two_speakers_that_fall_silent_are_no_longer_a_crowd)
{
    start_on_leaf1();
    hear(leaf2);
    assert_true(neighbour.is_crowded);
    pass(121);
    assert_false(neighbour.is_crowded);
}

TEST(another_speaker_on_the_same_link_is_no_recabling)
{
    start_on_leaf1();
    pass(121);
    assert_false(hear(leaf2));
    assert_string_equal(named(), "leaf2");
}

TEST(a_stray_frame_that_claims_a_long_life_hides_the_switch_for_twenty_minutes)
{
    struct lldp_frame stray = leaf2;
    stray.lifetime_s = UINT16_MAX;
    start_on_leaf1();
    hear(stray);
    for (int round = 0; round < 40; round++) {
        assert_string_equal(named(), "nobody");
        pass(30);
        hear(leaf1);
    }
    assert_string_equal(named(), "leaf1");
}

TEST(a_new_name_is_taken_once_a_minute_and_the_factorys_never)
{
    struct lldp_frame renamed = leaf1;
    start_on_leaf1();
    strcpy(renamed.sender.name, "rail1");
    hear(renamed);
    hear(leaf1);
    assert_string_equal(named(), "rail1");
    pass(60);
    renamed.has_own_name = false;
    strcpy(renamed.sender.name, "b8:ce:f6:00:00:01");
    hear(renamed);
    assert_string_equal(named(), "rail1");
    hear(leaf1);
    assert_string_equal(named(), "leaf1");
}
