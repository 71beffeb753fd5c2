#include "grid.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GAP = 2, OWN_LINE_INDENT = 4, LEAST_ROOM_TO_WRAP = 30 };

void grid_add(struct grid *grid, const char *format, ...)
{
    char text[4 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    grid->cells = array_grow(grid->cells, grid->count, &grid->capacity, sizeof *grid->cells);
    grid->cells[grid->count++] = (struct cell){.text = allocated(strdup(text))};
}

void grid_add_coloured(struct grid *grid, enum colour colour, const char *text)
{
    grid_add(grid, "%s", text);
    grid->cells[grid->count - 1].colour = colour;
}

static bool shows_colour(void)
{
    const char *terminal = getenv("TERM") ?: "";
    return isatty(STDOUT_FILENO) && !*(getenv("NO_COLOR") ?: "") && *terminal &&
           strcmp(terminal, "dumb") != 0;
}

/*
 * Takes one line from the text, and returns its length. It ends after a semicolon if that keeps the next
 * clause, such as a command, in one piece, and else at a blank. Only a word that is longer than a line is
 * split.
 */
static size_t take_line(const char **text, size_t width)
{
    const char *start = *text;
    size_t length = strnlen(start, width + 1), blank = 0, clause = 0;
    if (length > width) {
        for (size_t i = 1; i <= width; i++) {
            blank = start[i] == ' ' && start[i - 1] != ' ' ? i : blank;
            clause = start[i] == ' ' && start[i - 1] == ';' ? i : clause;
        }
        length = clause && strcspn(start + clause + 1, ";") < width ? clause : blank ?: width;
    }
    *text += length + strspn(start + length, " ");
    return length;
}

void print_wrapped(const char *lead, size_t indent, size_t width, const char *text)
{
    size_t used = (size_t)printf("%s", lead);
    for (size_t blanks = 0; *text; used = blanks = indent) {
        const char *line = text;
        int length = (int)take_line(&text, width - MIN(used, width - 1));
        printf("%*s%.*s%s", (int)blanks, "", length, line, *text ? "\n" : "");
    }
    putchar('\n');
}

struct layout {
    size_t *widths;     /* the last column's is the room that the others leave, which may be none */
    const char **rests; /* what is left to print of each cell of a row */
    bool shows_colour;
};

static void measure(const struct grid *grid, size_t *widths)
{
    size_t last = grid->columns - 1, used = 0;
    for (size_t i = 0; i < grid->count; i++)
        widths[i % grid->columns] = MAX(widths[i % grid->columns], strlen(grid->cells[i].text));
    for (size_t column = 0; column < last; column++)
        used += widths[column] + GAP;
    for (; used > GRID_WIDTH + GAP; used--) {
        size_t widest = 0;
        for (size_t column = 1; column < last; column++)
            widest = widths[column] > widths[widest] ? column : widest;
        widths[widest]--;
    }
    widths[last] = MIN(widths[last], GRID_WIDTH - MIN(used, GRID_WIDTH));
}

/* Returns whether the row needs another line. */
static bool print_line(const struct grid *grid, const struct cell *row, const struct layout *layout)
{
    /* Blanks are owed until more text follows, so that no line ends in them. */
    size_t owed = 0;
    bool has_more = false;
    for (size_t column = 0; column < grid->columns; column++) {
        const char *text = layout->rests[column];
        size_t length = take_line(&layout->rests[column], layout->widths[column]);
        size_t padding = layout->widths[column] - length;
        bool is_right = grid->right_aligned >> column & 1;
        owed += is_right ? padding : 0;
        if (length && row[column].colour && layout->shows_colour)
            printf("%*s\033[%dm%.*s\033[0m", (int)owed, "", row[column].colour, (int)length, text);
        else if (length)
            printf("%*s%.*s", (int)owed, "", (int)length, text);
        owed = (length ? 0 : owed) + GAP + (is_right ? 0 : padding);
        has_more |= *layout->rests[column] != '\0';
    }
    putchar('\n');
    return has_more;
}

static bool needs_own_line(const char *text, size_t room)
{
    if (room < LEAST_ROOM_TO_WRAP)
        return strlen(text) > room;
    for (size_t word; *text; text += word + (text[word] == ' ')) {
        word = strcspn(text, " ");
        if (word > room)
            return true;
    }
    return false;
}

void grid_print(struct grid *grid)
{
    size_t last = grid->columns - 1;
    struct layout layout = {array_new(grid->columns, sizeof *layout.widths),
                            array_new(grid->columns, sizeof *layout.rests), shows_colour()};
    measure(grid, layout.widths);
    for (size_t first = 0; first + last < grid->count; first += grid->columns) {
        const struct cell *row = &grid->cells[first];
        bool has_own_line = needs_own_line(row[last].text, layout.widths[last]);
        for (size_t column = 0; column < grid->columns; column++)
            layout.rests[column] = column == last && has_own_line ? "" : row[column].text;
        while (print_line(grid, row, &layout))
            ;
        if (has_own_line)
            print_wrapped("    ", OWN_LINE_INDENT, GRID_WIDTH, row[last].text);
    }
    free(layout.widths);
    free(layout.rests);
    grid_free(grid);
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++)
        free(grid->cells[i].text);
    free(grid->cells);
}
