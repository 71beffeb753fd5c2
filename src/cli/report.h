/* What the commands that report on a running daemon share. */
#pragma once

#include "grid.h"

#include "fabric-snmpd/query/view.h"

/* Opens the view and begins its moment. Without a daemon it reports that, and returns false. */
bool report_open(struct view *view, const struct settings *settings);

/* Says that nothing can be told, and why. Returns the exit status. */
int report_unknown(const struct settings *settings, const char *format, ...) PRINTF_LIKE(2);

/* Whether there are switches to list. If not, it has reported why. */
bool report_has_switches(struct view *view, const struct settings *settings);

/* As a Nagios check's. */
int report_exit_status(enum health health);

void add_headings(struct grid *grid, const char *const *headings);

/* A text, or an enumeration's label. */
void add_words(struct grid *grid, struct row_ref row, size_t column);

void add_number(struct grid *grid, uint64_t number, const char *unit);
void add_rate(struct grid *grid, uint64_t mbps);
void add_throughput(struct grid *grid, uint64_t kbps);
