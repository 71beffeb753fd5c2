/* Decoding a module's memory and a card's VPD, judging a module, and when a cage is read. */
#include "unit.h"

#include "modules/cage.h"

#include "fabric-snmpd/device/ethtool_netlink.h"
#include "fabric-snmpd/device/vpd.h"
#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INTERVAL_MS (5 * MINUTE_MS)

/* Pages 0 to 3 of a QSFP28 optic. */
static uint8_t memory[4][256];

static void put_words(unsigned page, unsigned offset, const uint16_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        memory[page][offset + 2 * i] = (uint8_t)(words[i] >> 8);
        memory[page][offset + 2 * i + 1] = (uint8_t)words[i];
    }
}

#define PUT(page, offset, ...)                                                                               \
    put_words(page, offset, (uint16_t[]){__VA_ARGS__}, COUNT_OF(((uint16_t[]){__VA_ARGS__})))

static void plug_in_an_optic(void)
{
    memset(memory, 0, sizeof memory);
    memory[0][0] = memory[0][128] = 0x11;
    memcpy(&memory[0][196], "S1", sizeof "S1");
    PUT(0, 22, 40 * 256, 0, 33000);
    PUT(0, 34, 9000, 9000, 9000, 9000, 3500, 3500, 3500, 3500, 8000, 8000, 8000, 8000);
    PUT(3, 128, 80 * 256, 0xf600, 70 * 256, 0);
    PUT(3, 176, 30000, 1000, 25000, 1500);
}

static struct eeprom read_memory(enum eeprom_part end)
{
    struct eeprom eeprom = {.reaches_sfp_monitors = true};
    struct eeprom_range range;
    for (enum eeprom_part part = 0; part < end; part++) {
        if (eeprom_locate(&eeprom, part, &range)) {
            memcpy(eeprom.bytes[part], &memory[range.page % 4][range.offset], range.size);
            eeprom.parts |= 1U << part;
        }
    }
    return eeprom;
}

static bool decode(enum eeprom_part end, struct module *module)
{
    struct eeprom eeprom = read_memory(end);
    return eeprom_decode(&eeprom, true, module);
}

static unsigned known_monitors(const struct module *module, bool of_limits)
{
    unsigned count = 0;
    for (size_t i = 0; i < MONITOR_COUNT; i++)
        count += of_limits ? module->monitors[i].has_alarms : module->monitors[i].is_known;
    return count;
}

TEST(a_blank_memory_is_no_module)
{
    struct module module;
    for (int fill = 0; fill <= UINT8_MAX; fill += UINT8_MAX) {
        memset(memory, fill, sizeof memory);
        assert_false(decode(PART_COUNT, &module));
        memory[0][0] = 0x11;
        assert_true(decode(PART_COUNT, &module));
        assert_string_equal(module.serial, "");
        assert_int_equal(module.medium + module.length_cm + module.lanes + known_monitors(&module, false), 0);
    }
}

TEST(a_memory_that_is_cut_short_gives_what_was_read)
{
    struct module module;
    plug_in_an_optic();
    assert_false(decode(PART_IDENTITY, &module));
    assert_true(decode(PART_MONITORS, &module));
    assert_string_equal(module.serial, "S1");
    assert_int_equal(known_monitors(&module, false), 0);
    assert_true(decode(PART_LIMITS, &module));
    assert_int_equal(known_monitors(&module, false), 5);
    assert_int_equal(known_monitors(&module, true), 0);
    assert_true(decode(PART_COUNT, &module));
    assert_int_equal(known_monitors(&module, true), 2);
}

enum { SECOND_ADDRESS = SFP_MONITORS_PAGE % 4 };

static void plug_in_an_sfp(void)
{
    memset(memory, 0, sizeof memory);
    PUT(0, 0, 0x0304, 0x0700);
    memory[0][18] = 100;
    PUT(0, 92, 0x68f0, 0x0800);
    PUT(SECOND_ADDRESS, 0, 80 * 256, 0xf600, 70 * 256, 0);
    PUT(SECOND_ADDRESS, 96, 40 * 256, 33000, 3500, 8000, 9000);
}

TEST(an_sfp_gives_only_the_monitors_that_it_vouches_for)
{
    static const struct {
        uint8_t offset, byte, values, limits;
    } cases[] = {{92, 0x68, 5, 1}, {92, 0x28, 0, 0}, {92, 0x58, 0, 0},
                 {92, 0x6c, 0, 0}, {93, 0x70, 5, 0}, {94, 0, 0, 0}};
    struct module module;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        plug_in_an_sfp();
        memory[0][cases[i].offset] = cases[i].byte;
        assert_true(decode(PART_COUNT, &module));
        assert_int_equal(known_monitors(&module, false), cases[i].values);
        assert_int_equal(known_monitors(&module, true), cases[i].limits);
    }
}

TEST(an_sfp_has_no_monitors_unless_its_second_address_is_reached)
{
    struct module module;
    plug_in_an_sfp();
    struct eeprom by_mads = read_memory(PART_MONITORS);
    by_mads.reaches_sfp_monitors = false;
    assert_false(eeprom_locate(&by_mads, PART_MONITORS, &(struct eeprom_range){0}));

    memcpy(memory[SECOND_ADDRESS], memory[0], 96);
    for (enum eeprom_part end = PART_LIMITS; end <= PART_COUNT; end++) {
        assert_true(decode(end, &module));
        assert_int_equal(known_monitors(&module, false), 0);
    }
}

TEST(a_twisted_pair_module_is_copper_with_no_light_and_its_reach_is_no_length)
{
    static const uint8_t signs[][2] = {{2, 0x22}, {6, 0x08}, {36, 0x16}, {36, 0x1c}, {36, 0x1d}, {36, 0x1e}};
    struct module module;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        plug_in_an_sfp();
        memory[0][signs[i][0]] = signs[i][1];
        assert_true(decode(PART_COUNT, &module));
        assert_int_equal(module.medium, MEDIUM_ACTIVE_COPPER);
        assert_int_equal(module.lanes + module.length_cm, 0);
        assert_int_equal(known_monitors(&module, false), 2);
    }
    memset(memory, 0, sizeof memory);
    memory[0][0] = memory[0][128] = 0x20;
    memory[0][85] = 5;
    assert_true(decode(PART_COUNT, &module));
    assert_int_equal(module.medium, MEDIUM_ACTIVE_COPPER);
}

TEST(an_active_sfp_cable_has_light_only_if_it_says_that_it_is_optical)
{
    struct module module;
    for (uint8_t is_optical = 0; is_optical <= 1; is_optical++) {
        plug_in_an_sfp();
        memory[0][2] = 0x23;
        memory[0][8] = 8;
        memory[0][36] = is_optical;
        assert_true(decode(PART_COUNT, &module));
        assert_int_equal(module.medium, is_optical ? MEDIUM_OPTICAL : MEDIUM_UNKNOWN);
        assert_int_equal(module.lanes, is_optical);
        assert_int_equal(module.length_cm, 10000);
    }
}

TEST(values_and_limits_that_cannot_be_are_absent)
{
    struct module module;
    plug_in_an_optic();
    memset(&memory[0][22], UINT8_MAX, 36);
    assert_true(decode(PART_COUNT, &module));
    assert_int_equal(known_monitors(&module, false), 0);

    /* A driver that ignores the page gives text in place of the limits. */
    plug_in_an_optic();
    memset(&memory[3][128], ' ', 72);
    memcpy(&memory[3][176], "P1", sizeof "P1");
    PUT(0, 22, 127 * 256, 0, 0);
    assert_true(decode(PART_COUNT, &module));
    assert_int_equal(known_monitors(&module, true), 0);
    assert_int_equal(known_monitors(&module, false), 3);
}

TEST(a_cable_that_reports_no_light_has_none_and_no_alarm)
{
    struct module module;
    plug_in_an_optic();
    PUT(0, 34, 0, 0, 0, 0);
    assert_true(decode(PART_COUNT, &module));
    module_judge(&module, (uint8_t[ALARM_KINDS]){15, 15, 15, 15, 15, 15, 15, 15, 15, 15}, true);
    assert_false(module.monitors[MONITOR_RX_POWER].is_known);
    assert_int_equal(module_kinds(module.excesses), 0);
}

TEST(the_reach_of_a_transceiver_is_no_length)
{
    struct module module;
    plug_in_an_optic();
    memory[0][146] = 50;
    memory[0][130] = 0x0c;
    assert_true(decode(PART_COUNT, &module));
    assert_int_equal(module.length_cm, 0);
}

TEST(text_stays_text)
{
    struct module module;
    plug_in_an_optic();
    memcpy(&memory[0][148], "  a\nb\x80%s`x` 12345overflow", 24);
    assert_true(decode(PART_COUNT, &module));
    assert_string_equal(module.vendor, "a?b?%s`x` 1234");
}

static unsigned alarms_after_a_reading(struct cage *cage, int64_t now_ms)
{
    struct module module;
    cage_take(cage, &(struct cage_reading){.eeprom = read_memory(PART_COUNT)}, now_ms, INTERVAL_MS);
    assert_true(cage_module(cage, &module));
    return module_kinds(module.alarms);
}

TEST(an_alarm_takes_the_same_lane_of_the_same_module_twice_running_with_the_link_up)
{
    enum { DIM = 1 << (2 * MONITOR_RX_POWER + 1) };
    struct cage cage = {.port = {.route = ROUTE_NETLINK, .is_up = true, .changed_ms = 1}};
    plug_in_an_optic();
    PUT(0, 34, 500, 9000);
    assert_int_equal(alarms_after_a_reading(&cage, INTERVAL_MS), 0);
    PUT(0, 34, 9000, 500);
    assert_int_equal(alarms_after_a_reading(&cage, 2 * INTERVAL_MS), 0);
    assert_int_equal(alarms_after_a_reading(&cage, 3 * INTERVAL_MS), DIM);
    memory[0][197] = '2';
    assert_int_equal(alarms_after_a_reading(&cage, 4 * INTERVAL_MS), 0);
    assert_int_equal(alarms_after_a_reading(&cage, 9 * INTERVAL_MS), 0);
    cage.port.is_up = false;
    assert_int_equal(alarms_after_a_reading(&cage, 10 * INTERVAL_MS), 0);
    cage.port.is_up = true;
    assert_int_equal(alarms_after_a_reading(&cage, 11 * INTERVAL_MS), 0);
    assert_int_equal(alarms_after_a_reading(&cage, 12 * INTERVAL_MS), DIM);
}

TEST(a_cage_that_hung_waits_an_hour_though_its_port_could_not_be_read_meanwhile)
{
    struct cage cage = {.port = {.changed_ms = 1}};
    cage_take_hang(&cage, 0, INTERVAL_MS);
    cage.port = (struct cage_port){.route = ROUTE_NETLINK, .is_up = true, .changed_ms = 1};
    assert_int_equal(cage_work(&cage, HOUR_MS - 1), CAGE_NOTHING);
    assert_int_equal(cage_work(&cage, HOUR_MS), CAGE_ALL);
    cage_take_hang(&cage, HOUR_MS, INTERVAL_MS);
    assert_int_equal(cage_work(&cage, 3 * HOUR_MS - 1), CAGE_NOTHING);
    cage.port.changed_ms = 2 * HOUR_MS;
    assert_int_equal(cage_work(&cage, 2 * HOUR_MS), CAGE_ALL);
}

TEST(a_module_that_fails_or_is_slow_is_asked_half_as_often_down_to_once_a_day)
{
    plug_in_an_optic();
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        struct cage cage = {.port = {.route = ROUTE_NETLINK, .is_up = true, .changed_ms = 1}};
        struct cage_reading reading = {read_memory(is_slow ? PART_COUNT : PART_LIMITS),
                                       .has_failed = !is_slow, .is_slow = is_slow};
        int64_t now_ms = 1, wait_ms = INTERVAL_MS;
        for (int i = 0; i < 70; i++) {
            cage_take(&cage, &reading, now_ms, INTERVAL_MS);
            wait_ms = MIN(2 * wait_ms, DAY_MS);
            now_ms += wait_ms;
            assert_int_equal(cage_work(&cage, now_ms - 1), CAGE_NOTHING);
            assert_int_equal(cage_work(&cage, now_ms), is_slow ? CAGE_MONITORS : CAGE_ALL);
            assert_false(cage_has_nothing_to_judge(&cage));
        }
        alarms_after_a_reading(&cage, now_ms);
        assert_int_equal(cage_work(&cage, now_ms + INTERVAL_MS), CAGE_MONITORS);
    }
}

TEST(sent_light_of_two_microwatts_on_a_working_link_is_not_measured)
{
    struct cage cage = {.port = {.route = ROUTE_NETLINK, .is_up = true, .changed_ms = 1}};
    plug_in_an_optic();
    PUT(3, 192, 30000, 1000, 25000, 1500);
    PUT(0, 50, 1, 1, 20, 1);
    alarms_after_a_reading(&cage, 1);
    assert_int_equal(alarms_after_a_reading(&cage, 2), 0);
    PUT(0, 50, 1, 1, 21, 1);
    alarms_after_a_reading(&cage, 3);
    assert_int_equal(alarms_after_a_reading(&cage, 4), 1 << (2 * MONITOR_TX_POWER + 1));
}

TEST(with_no_alarm_limit_a_module_is_in_alarm_ten_degrees_past_its_warning_limit)
{
    static const struct {
        struct module_heat heat;
        bool is_in_alarm;
    } cases[] = {{{79875, 70000, 0}, false},    {{80000, 70000, 0}, true}, {{84000, 70000, 85000}, false},
                 {{76000, 70000, 75000}, true}, {{95000, 0, 0}, false},    {{45000, 1000, 2000}, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct module module = {0};
        module_take_heat(&module, cases[i].heat);
        module_judge(&module, (uint8_t[ALARM_KINDS]){1}, true);
        assert_int_equal(module_kinds(module.alarms), cases[i].is_in_alarm);
    }
}

/* A bit for each of two ports that is in alarm. */
static unsigned ports_in_alarm(struct cage cages[2])
{
    unsigned ports = 0;
    for (int i = 0; i < 4; i++)
        alarms_after_a_reading(&cages[i % 2], 1 + i);
    cages_share_lanes(cages, 2);
    for (int i = 0; i < 2; i++)
        ports |= (unsigned)(alarms_after_a_reading(&cages[i], 5) != 0) << i;
    return ports;
}

TEST(a_lane_of_a_shared_cage_is_one_ports_and_its_temperature_is_boths)
{
    struct cage cages[] = {{.port = {.pci_address = "0000:74:00.1", .route = ROUTE_NETLINK, .is_up = true}},
                           {.port = {.pci_address = "0000:74:00.0", .route = ROUTE_NETLINK, .is_up = true}}};
    plug_in_an_optic();
    PUT(0, 34, 9000, 500);
    assert_int_equal(ports_in_alarm(cages), 2);

    /* The other port is down, and its lanes are off. */
    PUT(0, 34, 9000, 500, 0, 0, 3500, 3500, 0, 0, 8000, 8000, 0, 0);
    cages[0].port.is_up = false;
    assert_int_equal(ports_in_alarm(cages), 2);

    plug_in_an_optic();
    PUT(0, 34, 9000, 500);
    cages[0].port.is_up = true;
    TEXT_COPY(cages[0].port.pci_address, "0000:84:00.0");
    assert_int_equal(ports_in_alarm(cages), 3);
    struct reply reply = {
        .mad = {[REGISTER_OFFSET + 3] = 2, [REGISTER_OFFSET + 5] = 2, [REGISTER_OFFSET + 9] = 3}};
    cages[1].own_lanes = nvidia_decode_module_lanes(&reply);
    assert_int_equal(ports_in_alarm(cages), 1);
    PUT(0, 22, 90 * 256);
    assert_int_equal(ports_in_alarm(cages), 3);
}

TEST(a_cage_is_read_whole_once_a_link_up_and_its_monitors_once_an_interval)
{
    struct cage cage = {.port = {.route = ROUTE_NETLINK, .is_up = true, .changed_ms = 1}};
    plug_in_an_optic();
    assert_int_equal(cage_work(&cage, 1), CAGE_ALL);
    alarms_after_a_reading(&cage, 1);
    assert_int_equal(cage_work(&cage, INTERVAL_MS), CAGE_NOTHING);
    assert_int_equal(cage_work(&cage, INTERVAL_MS + 1), CAGE_MONITORS);
    cage.port.changed_ms = 2;
    assert_int_equal(cage_work(&cage, 2), CAGE_ALL);
}

static void save_cage(struct state_writer *writer, const void *cage)
{
    cage_save(cage, writer);
}

static void restore_cage(struct state_record *record, void *cage)
{
    cage_restore(cage, record);
}

TEST(a_successor_reads_an_sfp_whole_again_only_if_its_limits_were_left_out)
{
    const struct cage_port port = {.route = ROUTE_NETLINK, .is_up = true, .changed_ms = 1};
    char path[] = "/tmp/cage-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    plug_in_an_sfp();
    memory[0][20] = 'V';
    for (int has_limits = 0; has_limits <= 1; has_limits++) {
        struct cage cage = {.port = port};
        struct cage_reading reading = {.eeprom = read_memory(has_limits ? PART_COUNT : PART_MONITORS)};
        cage_take(&cage, &reading, MINUTE_MS, INTERVAL_MS);
        assert_true(cage.is_whole);
        assert_int_equal(state_write(path, save_cage, &cage), 0);
        assert_int_equal(state_read(path, restore_cage, &cage), 0);
        cage.port = port;
        assert_int_equal(cage_work(&cage, HOUR_MS), has_limits ? CAGE_MONITORS : CAGE_ALL);
    }
    unlink(path);
}

TEST(vpd_that_lies_about_a_length_gives_only_what_came_before)
{
    static const uint8_t good[] = "\x82\3\0CX7\x90\x0b\0PN\2p SN\3s\n1\x78";
    uint8_t bytes[sizeof good];
    assert_string_equal(vpd_decode(good, sizeof good).serial, "s?1");
    assert_string_equal(vpd_decode(good, 10).model, "CX7");
    assert_string_equal(vpd_decode(good, 10).part, "");
    memcpy(bytes, good, sizeof good);
    bytes[16] = 200;
    assert_string_equal(vpd_decode(bytes, sizeof bytes).part, "p");
    assert_string_equal(vpd_decode(bytes, sizeof bytes).serial, "");
}
