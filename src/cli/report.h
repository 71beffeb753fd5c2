/* What the commands that report on a running daemon share. */
#pragma once

#include "grid.h"

#include "fabric-snmpd/query/view.h"

#define ABSENT UINT64_MAX

/* Opens the view and begins its moment. Without a daemon it reports that, and returns false. */
bool report_open(struct view *view, const struct settings *settings);

/* Says that nothing can be told, and why. Returns the exit status. */
int report_unknown(const struct settings *settings, const char *format, ...) PRINTF_LIKE(2);

/* As a Nagios check's. */
int report_exit_status(enum health health);

/* A row. */
struct place {
    struct rows *rows;
    size_t position;
    int64_t now_ms;
};

static inline uint64_t number_at(struct place place, size_t column)
{
    return rows_number(place.rows, place.position, column, place.now_ms, ABSENT);
}

#define TEXT_AT(array, place, column)                                                                        \
    rows_text((place).rows, (place).position, column, (place).now_ms, array, sizeof(array))

void add_headings(struct grid *grid, const char *const *headings);

/* A text, or an enumeration's label. */
void add_words(struct grid *grid, struct place place, size_t column);

void add_number(struct grid *grid, uint64_t number, const char *unit);
void add_rate(struct grid *grid, uint64_t mbps);
void add_throughput(struct grid *grid, uint64_t kbps);
