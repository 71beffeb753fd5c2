/* What `doctor` prints: a line for each finding, with its cure below. Any text is made printable first. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum finding {
    FINDING_OK,
    FINDING_SKIPPED,
    FINDING_WARNING, /* a walk works, but shows less than it might */
    FINDING_FAILURE,
};

void finding_print(enum finding finding, const char *check, const char *format, ...) PRINTF_LIKE(3);

/* A line of advice on the last finding. */
void finding_advise(const char *format, ...) PRINTF_LIKE(1);

/* A line to type, or to put in a file. */
void finding_quote(const char *format, ...) PRINTF_LIKE(1);

/* Prints the totals, and returns the number of failures. */
size_t finding_sum_up(void);
