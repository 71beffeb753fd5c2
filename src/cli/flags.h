/* The list of flags. Parsing, the defaults and --help come from it, and the completion comes from --help. */
#pragma once

#include "command.h"
#include "flag_values.h"

struct flag {
    const char *name;       /* NULL ends the list */
    const char *value_name; /* NULL if it takes no value */
    flag_reader *read;      /* NULL for --help and --version */
    size_t offset;          /* of its field in struct settings */
    const char *help;
    const char *preset;    /* the value that it has unless it is given */
    const char *only_with; /* the commands that take it, such as "status, links" */
    bool needs_names;      /* or: those that take names do */
};

extern const struct flag flags[];

/* Every command accepts such a flag. */
bool flag_is_the_daemons(const struct flag *flag);

/* Whether the command's help lists the flag. */
bool flag_matters_to(const struct flag *flag, const struct command *command);
