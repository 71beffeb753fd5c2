/* Reading the command line. */
#pragma once

#include "command.h"

#include "fabric-snmpd/snmp/probe.h"
#include "fabric-snmpd/util/settings.h"

struct options {
    const struct command *commands, *command;
    int argc;
    char **argv;
    struct settings settings;
    bool has_run_dir; /* it was given, and is not just the default */
    struct probe_flags snmp;
    char **words; /* those that are no flags */
    size_t word_count;
};

/* Exits with 0 after --help or --version. A mistake gets one line, and the command's status for that. */
void options_parse(struct options *options, const struct command *commands, int argc, char **argv);

/*
 * Parses the command's words again, over the settings that a daemon's words (which may be none) give. False,
 * with nothing changed, if the command names another run directory, and so means another daemon.
 */
bool options_inherit(struct options *options, int daemon_argc, char **daemon_argv);
