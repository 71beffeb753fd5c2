/* What `doctor` prints: a line for each finding, with its cure below. Any text is made printable first. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum grade {
    GRADE_OK,
    GRADE_SKIPPED,
    GRADE_WARNING, /* a walk works, but shows less than it might */
    GRADE_FAILURE,
};

void doctor_say(enum grade grade, const char *check, const char *format, ...) PRINTF_LIKE(3);

/* A line of advice on the last finding. */
void doctor_advise(const char *format, ...) PRINTF_LIKE(1);

/* A line to type, or to put in a file. */
void doctor_quote(const char *format, ...) PRINTF_LIKE(1);

/* Prints the totals, and returns the number of failures. */
size_t doctor_sum_up(void);
