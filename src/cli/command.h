/* What is known of a command. src/main.c lists them. */
#pragma once

#include "fabric-snmpd/util/base.h"

struct options;

struct command {
    const char *name;                    /* "" for the daemon, which comes first */
    const char *arguments;               /* as --help shows them */
    const char *summary;                 /* one short line for the list of commands */
    int (*run)(struct options *options); /* returns the exit status; NULL ends a list */
    int mistake_status;                  /* the exit status after a bad flag */
    bool takes_snmp_flags;               /* and then an agent's address */
    bool takes_words;
    unsigned names;          /* the enum name_kinds that its words can be, for completion */
    const char *details;     /* sentences that follow the summary in its own --help */
    const char *examples[4]; /* each without the program's name; at least one */
    /* Every command accepts the daemon's flags. Beside --run-dir, its help lists only those that it heeds. */
    const char *heeds; /* such as "state-dir, node-name-map"; "*" for all */
};
