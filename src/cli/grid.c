#include "grid.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void grid_add(struct grid *grid, const char *format, ...)
{
    char text[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    grid->cells = array_grow(grid->cells, grid->count, &grid->capacity, sizeof *grid->cells);
    grid->cells[grid->count++] = allocated(strdup(text));
}

void grid_print(struct grid *grid)
{
    int *widths = allocated(calloc(grid->columns, sizeof *widths));
    for (size_t i = 0; i < grid->count; i++)
        widths[i % grid->columns] = MAX(widths[i % grid->columns], (int)strlen(grid->cells[i]));
    /* Blanks are owed until more text follows, so that no line ends in them. */
    int owed = 0;
    for (size_t i = 0; i < grid->count; i++) {
        size_t column = i % grid->columns;
        int padding = widths[column] - (int)strlen(grid->cells[i]);
        bool is_right = grid->right_aligned >> column & 1;
        owed += is_right ? padding : 0;
        if (*grid->cells[i]) {
            printf("%*s%s", owed, "", grid->cells[i]);
            owed = 0;
        }
        owed += 2 + (is_right ? 0 : padding);
        if (column + 1 == grid->columns) {
            putchar('\n');
            owed = 0;
        }
    }
    free(widths);
    grid_free(grid);
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++)
        free(grid->cells[i]);
    free(grid->cells);
}
