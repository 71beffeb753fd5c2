/* Text in aligned columns, within the width of a terminal. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* The longest line of a table. */
enum { GRID_WIDTH = 100 };

/* The terminal's codes. */
enum colour {
    COLOUR_NONE = 0,
    COLOUR_FAINT = 2,
    COLOUR_RED = 31,
    COLOUR_GREEN,
    COLOUR_YELLOW,
    COLOUR_MAGENTA = 35
};

struct cell {
    char *text;
    enum colour colour;
};

/* The cells are added row by row. Start with only `columns` and `right_aligned` set. */
struct grid {
    size_t columns;
    unsigned right_aligned; /* a bit for each column */
    struct cell *cells;
    size_t count, capacity;
};

/* Any byte that is not printable ASCII becomes '?', so no text can steer the terminal. */
void grid_add(struct grid *grid, const char *format, ...) PRINTF_LIKE(2);

/* The colour shows only on a terminal, and not with NO_COLOR or TERM=dumb. */
void grid_add_coloured(struct grid *grid, enum colour colour, const char *text);

/*
 * Prints to standard output, and frees the cells. A long last cell wraps under itself, or goes on indented
 * lines of its own if the other columns leave it little room. If those alone are too wide, the widest wrap.
 */
void grid_print(struct grid *grid);
void grid_free(struct grid *grid);

/* Prints a paragraph within `width`. Its first line starts with `lead`, and the others with `indent` blanks.
 */
void print_wrapped(const char *lead, size_t indent, size_t width, const char *text);
