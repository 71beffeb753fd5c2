/* The history's file, and the times that people type. */
#include "unit.h"

#include "fabric-snmpd/link/changes.h"
#include "fabric-snmpd/store/event_log.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/past_time.h"
#include "fabric-snmpd/util/text.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static char folder[64];
static struct event_log one, other;
static struct {
    size_t count;
    uint32_t first, last;
    bool has_hole;
    char texts[1024];
} seen;

static int remove_one(const char *path, UNUSED const struct stat *facts, UNUSED int type,
                      UNUSED struct FTW *at)
{
    return remove(path);
}

static void clean(void)
{
    event_log_close(&one);
    event_log_close(&other);
    nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

static void start(void)
{
    log_mute();
    if (*folder)
        clean();
    else
        atexit(clean);
    TEXT_COPY(folder, "/dev/shm/fab-events-XXXXXX");
    assert_non_null(mkdtemp(folder));
    event_log_open(&one, "ports", folder, folder);
    event_log_open(&other, "subnet", folder, folder);
}

static void add(struct event_log *log, uint32_t time, const char *text)
{
    struct event event = {time, "health", .subject = "leaf1"};
    TEXT_COPY(event.text, text);
    event_log_add(log, &event);
}

static void take(const struct event *event, UNUSED void *context)
{
    seen.has_hole |= seen.count && event->time != seen.last + 1;
    seen.first = seen.count++ ? seen.first : event->time;
    seen.last = event->time;
    if (seen.count < 10)
        TEXT_APPEND(seen.texts, "%s|", event->text);
}

static struct event_reading read_all(int64_t since)
{
    memset(&seen, 0, sizeof seen);
    return event_log_read(folder, since, take, NULL);
}

static size_t size_of(const char *suffix)
{
    struct stat facts;
    assert_int_equal(stat(run_dir_path(folder, "events", suffix).text, &facts), 0);
    return (size_t)facts.st_size;
}

static void append_bytes(const char *bytes, size_t size)
{
    FILE *file = fopen(run_dir_path(folder, "events", "jsonl").text, "a");
    assert_non_null(file);
    fwrite(bytes, 1, size, file);
    fclose(file);
}

TEST(a_line_that_is_torn_anywhere_costs_only_itself)
{
    static const char line[] = "{\"version\":1,\"time\":5,\"text\":\"torn\",\"nodes\":[{\"name\":\"a\"}]}";
    for (size_t length = 1; length < strlen(line); length++) {
        start();
        add(&one, 1, "before");
        event_log_flush(&one);
        append_bytes(line, length);
        assert_int_equal(read_all(0).damaged, 1);
        add(&other, 2, "after");
        event_log_flush(&other);
        assert_int_equal(read_all(0).damaged, 1);
        assert_string_equal(seen.texts, "before|after|");
    }
}

#define GLUED "\n{\"version\":1,\"time\":5,\"text\":\"d\"}\r{\"version\":1,\"time\":6,\"text\":\"e\"}"

TEST(unknown_keys_other_line_ends_and_a_crashs_zeros_are_read_and_a_later_version_is_counted)
{
    static const char text[] = "\xef\xbb\xbf{\"version\":1,\"time\":1,\"text\":\"a\",\"new\":[{}]}\r\n\r\n"
                               "\0\0\0{\"version\":1,\"time\":2,\"kind\":\"new\",\"text\":\"b\\u001b\\n\"}\n"
                               "{\"version\":2,\"time\":3,\"text\":\"later\"}\n"
                               "{ \"text\": \"c\", \"time\": 4, \"version\": 1 }";
    start();
    append_bytes(text, sizeof text - 1);
    struct event_reading reading = read_all(0);
    assert_string_equal(seen.texts, "a|b?"
                                    "?|c|");
    assert_true(reading.later_version == 1 && !reading.damaged);
    read_all(2);
    assert_int_equal(seen.first, 2);
    append_bytes(GLUED, strlen(GLUED));
    assert_int_equal(read_all(5).damaged, 0);
    assert_string_equal(seen.texts, "d|e|");
    read_all(7);
    assert_int_equal(seen.count, 0);
}

TEST(a_line_of_ours_is_read_without_json_c_unless_it_has_an_escape)
{
    static struct event_node nodes[MOST_EVENT_NODES];
    static const struct event_node written[] = {{"switch", "leaf1", "MF0;leaf1:MQM8700/U1", "ib0",
                                                 "0000:3b:00.0", UINT64_MAX, 1, UINT16_MAX, 54000, 255, 40},
                                                {.lid = 7}};
    struct event event = {UINT32_MAX,     "health",       "down",  "linkDown",
                          "leaf1 port 7", "link is down", written, 2},
                 found;
    char *line = event_format(&event);
    assert_true(event_parse_plain(line, strlen(line), &found, nodes));
    char *again = event_format(&found);
    assert_string_equal(again, line);
    for (size_t length = 0; length < strlen(line); length++)
        assert_false(event_parse_plain(line, length, &found, nodes));
    free(again);
    free(line);

    TEXT_COPY(event.text, "a \"quoted\" name");
    line = event_format(&event);
    assert_false(event_parse_plain(line, strlen(line), &found, nodes));
    assert_int_equal(event_parse(line, strlen(line), 0, &found, nodes), EVENT_LINE_GOOD);
    assert_string_equal(found.text, event.text);
    free(line);
}

TEST(two_writers_fill_two_files_and_only_the_oldest_events_go)
{
    char text[MESSAGE_SIZE];
    uint32_t time = 0;
    TEXT_FORMAT(text, "%250d", 0);
    start();
    for (size_t round = 0; round < 3 * EVENT_FILE_BYTES / 300 / 100; round++) {
        for (size_t i = 0; i < 100; i++)
            add(round % 2 ? &one : &other, ++time, text);
        event_log_flush(round % 2 ? &one : &other);
    }
    assert_int_equal(read_all(0).damaged, 0);
    assert_true(seen.first > 1 && seen.last == time && !seen.has_hole);
    assert_in_range(size_of("jsonl.1"), EVENT_FILE_BYTES - 100000, EVENT_FILE_BYTES);
    assert_in_range(size_of("jsonl"), 1, EVENT_FILE_BYTES);
}

TEST(what_a_full_disk_has_cost_is_a_gap_also_after_a_restart)
{
    struct rlimit before;
    start();
    for (uint32_t time = 1; time <= 3; time++)
        add(&one, time, "kept");
    event_log_flush(&one);
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_of("jsonl") * 3 / 2, before.rlim_max});
    for (uint32_t time = 4; time <= 7; time++) {
        add(&one, time, "more");
        if (time % 2)
            event_log_flush(&one);
    }
    setrlimit(RLIMIT_FSIZE, &before);
    assert_true(fault_active(&one.fault));
    read_all(0);
    event_log_read_gap("ports", folder, 0, take, NULL);
    assert_non_null(strstr(seen.texts, "kept|more|gap: 3 events since"));

    event_log_close(&one);
    event_log_open(&one, "ports", folder, folder);
    add(&one, 8, "again");
    event_log_flush(&one);
    read_all(0);
    event_log_read_gap("ports", folder, 0, take, NULL);
    assert_non_null(strstr(seen.texts, "more|gap: 3 events since"));
    assert_non_null(strstr(seen.texts, "|again|"));
    assert_int_equal(seen.count, 6);
}

/* A subject in a sample of NAME.logged. The samples are a stored format, and are never written again. */
struct sampled {
    uint64_t key;
    enum health health;
    enum cause cause; /* or 0 */
    uint32_t detail;
    bool is_down;
};

static struct event_gap expect_sample(const char *name, const struct sampled *subjects, size_t count)
{
    struct logged_set set = {0};
    logged_load(&set, name, "/nonexistent", SAMPLES);
    assert_int_equal(set.count, count);
    for (const struct sampled *subject = subjects; subject < subjects + count; subject++) {
        struct logged found = logged_get(&set, subject->key);
        assert_int_equal(found.health, subject->health);
        assert_true(logged_causes(found) == (subject->cause ? CAUSE_BIT(subject->cause) : 0));
        assert_int_equal(found.detail, subject->detail);
        assert_int_equal(found.is_down, subject->is_down);
    }
    struct event_gap gap = set.gap;
    logged_free(&set);
    return gap;
}

TEST(the_first_version_of_ports_logged_is_read_whole)
{
    const struct sampled subjects[] = {
        {1, HEALTH_MISSING, .cause = CAUSE_EXPECTED_PORT},
        {hash_text(0, "0000:10:00.0/1"), .health = HEALTH_OK},
        {hash_text(0, "0000:11:00.0/1"), HEALTH_DOWN, .cause = CAUSE_LINK_DOWN},
        {hash_text(0, "0000:12:00.0/1"), HEALTH_DEGRADED, CAUSE_SLOW, .detail = 400000},
        {hash_text(0, "0000:13:00.0/1"), HEALTH_MISSING, .cause = CAUSE_VANISHED},
    };
    struct event_gap gap = expect_sample("ports-1", subjects, COUNT_OF(subjects));
    assert_true(gap.count == 4 && gap.first == 1798786557 && gap.last == 1798786564);
    assert_string_equal(gap.error, "Is a directory");
}

TEST(the_first_version_of_subnet_logged_is_read_whole)
{
    static const struct sampled subjects[] = {
        {1, HEALTH_DEGRADED, .cause = CAUSE_NO_MASTER},
        {0xa93367a905068b00, HEALTH_DOWN, .cause = CAUSE_DEAD_SWITCH},
        {0xb5ebe22f66a9ce06, .is_down = true},
        {0xb5ebe22f66a9ce0a, HEALTH_DOWN, .cause = CAUSE_LINK_DOWN},
        {0xc2a45cb5c84d1102, HEALTH_DEGRADED, .cause = CAUSE_SYMBOL_ERRORS},
        {0xc2a45cb5c84d1106, .is_down = true},
        {0xc2a45cb5c84d1109, .cause = CAUSE_DISCARDS},
        {0xcf5cd73c29f05406, .is_down = true},
    };
    assert_int_equal(expect_sample("subnet-1", subjects, COUNT_OF(subjects)).count, 0);
}

static const char *read_time(const char *text)
{
    static char shown[32];
    const time_t now = 1806226200; /* 2027-03-28 11:30:00 in summer time, which began that night */
    time_t time;
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    if (!past_time_read(text, now, &time))
        return "refused";
    strftime(shown, sizeof shown, "%F %T", localtime(&time));
    return shown;
}

static void describe(struct event *event, UNUSED void *context)
{
    event->time = 1;
    TEXT_COPY(event->subject, "mlx5_0/1");
}

TEST(an_event_says_once_what_two_findings_share)
{
    struct verdict verdict;
    start();
    verdict_clear(&verdict);
    verdict_add(&verdict, FINDING(SLOWER_THAN_BEST, .numbers = {56000, 100000}));
    verdict_add(&verdict, FINDING(SLOWER_THAN_PEERS, .numbers = {56000, 200000}));
    verdict_add(&verdict, FINDING(ONE_LANE, .numbers = {1, 4}));
    changes_log(&(struct change_review){&one, &verdict, &(struct subject){.name = ""}, .describe = describe},
                (struct logged){0});
    event_log_flush(&one);
    read_all(0);
    assert_string_equal(seen.texts, "running at 56 Gb/s, was 100, while most ports like it run at 200, "
                                    "running at 1x, with 4x enabled|");
}

TEST(times_are_read_as_people_type_them)
{
    static const char *const cases[][8] = {
        {"2027-03-28 11:30:00", "0s", "11:30"},
        {"2027-03-28 09:30:00", "2h", " 2 Hours ago\r\n", "-2h", "120min", "1h60m", "9:30", "07:30Z"},
        {"2027-03-28 10:00:00", "1.5h", "1h 30m", "10am", "today 10:00", "Mar 28 10:00", "@1806220800"},
        {"2027-03-27 22:45:00", "22:45", "10:45 PM", "yesterday 22:45", "27 march 22:45:00",
         "27.3.2027 22:45"},
        {"2027-03-27 00:00:00", "Yesterday", "2027-03-27", "2027/3/27", "Mar 27", "March 27, 2027"},
        {"2027-01-31 02:45:00", "2027-01-31 02:45", "2027-01-31T02:45:00.123", "2027-01-31t01:45z",
         "2027-01-31T03:45:00+02:00", "2027-01-31 01:45 UTC", "Jan 31 02:45"},
        {"2026-12-24 18:00:00", "Dec 24 18:00", "24 Dec 6pm"},
        {"2024-02-29 00:00:00", "Feb 29"},
        {"refused", "", "2", "25:00", "2027-02-30", "2h soon", "02:45 Mars", "01/02/2027"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t each = 1; each < COUNT_OF(cases[i]) && cases[i][each]; each++)
            if (strcmp(read_time(cases[i][each]), cases[i][0]) != 0)
                fail_msg("'%s' is %s", cases[i][each], read_time(cases[i][each]));
}
