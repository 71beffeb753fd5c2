/* What the commands that report on a running daemon share. */
#pragma once

#include "grid.h"

#include "fabric-snmpd/query/directory.h"
#include "fabric-snmpd/query/view.h"

/* Opens the view and begins its moment. Without a daemon it reports that, and returns false. */
bool report_open(struct view *view, const struct settings *settings);

/* Says that nothing can be told, and why. Returns the exit status. */
int report_unknown(const struct settings *settings, const char *format, ...) PRINTF_LIKE(2);

/* The same for a word that is wrong, or that "names no" such thing. */
int report_bad_name(const struct settings *settings, const struct naming *naming, const char *thing);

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

void add_health(struct grid *grid, enum health health);

/* For another word that stands for a verdict, such as "dead". */
enum colour colour_of_health(enum health health);

/* How long ago a time such as fabPortSince was. "-" for 0 or ABSENT. */
void add_since(struct grid *grid, uint64_t unix_seconds);

/* "40 s", "4 min", "2 h" or "3 d", rounded down. */
struct short_duration {
    char text[24];
} short_duration(int64_t ms);

/* What a command advises once, under its table, in place of in each row. Start with all zeros. */
struct advice {
    struct advised {
        size_t count;
        bool lacks_names; /* they do not all fit the line */
        char names[GRID_WIDTH], first[MESSAGE_SIZE];
    } of[FORGET_EFFECT_COUNT];
};

/* Takes the `effect` and the `forget_name` of a reason that is shown. */
void advice_add(struct advice *advice, enum forget_effect effect, const char *name);

/*
 * Prints a line such as "If that is meant, run: fabric-snmpd forget mlx5_0" for each effect, after an empty
 * line. Where the names do not fit the line, it gives the first as an example.
 */
void advice_print(const struct advice *advice);

/* Prints "Notice: SUBJECT: TEXT" within the width of a table. The subject may be "". */
void print_notice(const char *subject, const char *text);
