/* The log on stderr: one printable line a message, and lasting faults logged once. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { MESSAGE_SIZE = 256 };

void log_line(const char *format, ...) PRINTF_LIKE(1);

/* Logs, and ends the process with status 1. */
_Noreturn void log_fatal(const char *format, ...) PRINTF_LIKE(1);

/* Drops every later line of this process. */
void log_mute(void);

/* A condition that lasts. The text is empty while all is well. */
struct fault {
    char text[MESSAGE_SIZE];
};

/* Records the fault's latest cause, and logs it if the fault is new. */
void fault_raise(struct fault *fault, const char *format, ...) PRINTF_LIKE(2);

/* Ends the fault, and logs the message if there was one. */
void fault_clear(struct fault *fault, const char *format, ...) PRINTF_LIKE(2);

static inline bool fault_active(const struct fault *fault)
{
    return fault->text[0] != '\0';
}
