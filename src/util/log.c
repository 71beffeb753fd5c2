#include "fabric-snmpd/util/log.h"

#include "fabric-snmpd/util/text.h"

#include <stdio.h>
#include <unistd.h>

static bool muted;

static void __attribute__((format(printf, 1, 0))) write_line(const char *format, va_list arguments)
{
    char line[4 * MESSAGE_SIZE];
    text_vformat(line, sizeof line, format, arguments);
    /* dprintf writes once, so the lines of several processes do not mix. */
    if (!muted)
        dprintf(STDERR_FILENO, "fabric-snmpd: %s\n", line);
}

void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}

void log_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
    _exit(1);
}

void log_mute(void)
{
    muted = true;
}

void fault_raise(struct fault *fault, const char *format, ...)
{
    bool is_new = !fault_active(fault);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    if (is_new)
        log_line("%s", fault->text);
}

void fault_clear(struct fault *fault, const char *format, ...)
{
    if (!fault_active(fault))
        return;
    fault->text[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}
