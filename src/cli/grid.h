/* Text in aligned columns. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* The cells are added row by row. Start with only `columns` and `right_aligned` set. */
struct grid {
    size_t columns;
    unsigned right_aligned; /* a bit for each column */
    char **cells;
    size_t count, capacity;
};

void grid_add(struct grid *grid, const char *format, ...) PRINTF_LIKE(2);

/* Prints to standard output, and frees the cells. */
void grid_print(struct grid *grid);
void grid_free(struct grid *grid);
