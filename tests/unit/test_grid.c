#include "unit.h"

#include "cli/report.h"

#include "fabric-snmpd/util/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char printed[1 << 16];
static FILE *real_stdout;

static void listen_to_stdout(void)
{
    real_stdout = stdout;
    *printed = '\0';
    stdout = fmemopen(printed, sizeof printed, "w");
}

static const char *heard(void)
{
    fclose(stdout);
    stdout = real_stdout;
    return printed;
}

static const char *row_of(int width, const char *last)
{
    struct grid grid = {.columns = 2};
    grid_add(&grid, "%0*d", width, 0);
    grid_add(&grid, "%s", last);
    listen_to_stdout();
    grid_print(&grid);
    return heard() + width;
}

TEST(a_long_last_cell_wraps_under_itself_and_keeps_a_command_whole)
{
    char expected[256];
    snprintf(expected, sizeof expected, "  its counter is full;\n%62sclear it with perfquery -R 3 1\n", "");
    assert_string_equal(row_of(60, "its counter is full; clear it with perfquery -R 3 1"), expected);
}

TEST(a_last_cell_with_little_room_goes_on_its_own_line)
{
    assert_string_equal(row_of(80, "just eighteen wide"), "  just eighteen wide\n");
    assert_string_equal(row_of(80, "over eighteen wide!"), "\n    over eighteen wide!\n");
}

static size_t count_of(char letter, const char *text)
{
    size_t count = 0;
    while (*text)
        count += *text++ == letter;
    return count;
}

TEST(any_table_fits_and_loses_no_letter)
{
    for (uint64_t trial = 0, seed = 1; trial < 500; trial++) {
        struct grid grid = {1 + random_below(&seed, 9), .right_aligned = (unsigned)random_below(&seed, 512)};
        size_t letters = 0, longest = 2 + random_below(&seed, 120);
        while (grid.count < 3 * grid.columns) {
            char text[128] = "";
            for (size_t i = random_below(&seed, longest); i--;)
                text[i] = (i && text[i + 1] ? "xxxxxx;  " : "xxxxxxxxx")[random_below(&seed, 9)];
            letters += count_of('x', text);
            grid_add(&grid, "%s", text);
        }
        listen_to_stdout();
        grid_print(&grid);
        assert_int_equal(count_of('x', heard()), letters);
        assert_null(strstr(printed, " \n"));
        for (const char *line = printed; *line; line = strchr(line, '\n') + 1)
            assert_true(strcspn(line, "\n") <= GRID_WIDTH);
    }
}

TEST(a_duration_is_short_and_rounded_down)
{
    assert_string_equal(short_duration(-5000).text, "0 s");
    assert_string_equal(short_duration(MINUTE_MS - 1).text, "59 s");
    assert_string_equal(short_duration(2 * HOUR_MS - 1).text, "119 min");
    assert_string_equal(short_duration(2 * HOUR_MS).text, "2 h");
    assert_string_equal(short_duration(4 * DAY_MS - 1).text, "3 d");
}

static const char *advice_for(int ports)
{
    struct advice advice = {0};
    advice_add(&advice, FORGET_NOT_ADVISED, "");
    for (int i = 0; i < 2 * ports; i++) {
        char name[32];
        snprintf(name, sizeof name, "leaf1/%d", 1 + i / 2);
        advice_add(&advice, FORGET_ACCEPTS, name);
    }
    listen_to_stdout();
    advice_print(&advice);
    return heard();
}

TEST(advice_is_given_once_with_the_names_if_they_fit)
{
    assert_string_equal(advice_for(0), "");
    assert_string_equal(advice_for(2), "\nIf that is meant, run: fabric-snmpd forget leaf1/1 leaf1/2\n");
    assert_string_equal(advice_for(8),
                        "\nIf that is meant, run: fabric-snmpd forget NAME, such as leaf1/1\n");
}
