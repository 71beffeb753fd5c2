/* The list of flags. Parsing, the defaults and --help come from it, and the completion comes from --help. */
#pragma once

#include "flag_values.h"

struct flag {
    const char *name;       /* NULL ends the list */
    const char *value_name; /* NULL if it takes no value */
    flag_reader *read;      /* NULL for --help and --version */
    size_t offset;          /* of its field in struct settings */
    const char *help;
    const char *preset; /* the value that it has unless it is given */
    const char
        *only_with; /* the commands that take it, such as "status, links"; NULL for all, and the daemon */
};

extern const struct flag flags[];
