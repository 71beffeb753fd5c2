/* Finds what systemd passes over in the service's flags file, which looks like a shell script and is none. */
#pragma once

#include "fabric-snmpd/util/base.h"

#define FLAGS_VARIABLE "FABRIC_SNMPD_OPTIONS"

enum flags_mistake {
    FLAGS_ARE_SOUND,
    FLAGS_NOT_TEXT,   /* it has a zero byte, as UTF-16 has */
    FLAGS_AFTER_MARK, /* a byte order mark is taken as part of the name */
    FLAGS_EXPORTED,
    FLAGS_UNDER_OTHER_NAME,
    FLAGS_WITHOUT_NAME,
    FLAGS_OVERRIDDEN, /* a later line sets the variable again */
};

struct flags_file_fault {
    enum flags_mistake mistake;
    size_t line; /* whose flags are lost, from 1 */
};

/* The first mistake that loses flags. A zero byte follows the text. Other variables are no mistake. */
struct flags_file_fault flags_file_check(const char *text, size_t size);
