#include "doctor_output.h"

#include "fabric-snmpd/util/text.h"

#include <stdio.h>

enum { ADVICE_INDENT = 6, QUOTE_INDENT = 10 };

static size_t counts[GRADE_FAILURE + 1];

static void __attribute__((format(printf, 2, 0))) end_line(int indent, const char *format, va_list arguments)
{
    char line[PATH_MAX];
    text_vformat(line, sizeof line, format, arguments);
    printf("%*s%s\n", indent, "", line);
    /* If the next check hangs in a driver, the output shows how far it came. */
    fflush(stdout);
}

void doctor_say(enum grade grade, const char *check, const char *format, ...)
{
    static const char *const marks[] = {"ok", "skip", "warn", "FAIL"};
    counts[grade]++;
    printf("%-*s%s: ", ADVICE_INDENT, marks[grade], check);
    va_list arguments;
    va_start(arguments, format);
    end_line(0, format, arguments);
    va_end(arguments);
}

void doctor_advise(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end_line(ADVICE_INDENT, format, arguments);
    va_end(arguments);
}

void doctor_quote(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    end_line(QUOTE_INDENT, format, arguments);
    va_end(arguments);
}

size_t doctor_sum_up(void)
{
    printf("\n%zu failed, %zu warned, %zu skipped, %zu ok\n", counts[GRADE_FAILURE], counts[GRADE_WARNING],
           counts[GRADE_SKIPPED], counts[GRADE_OK]);
    return counts[GRADE_FAILURE];
}
