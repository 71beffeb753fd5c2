/* The command line. */
#pragma once

#include "fabric-snmpd/snmp/probe.h"

#include "fabric-snmpd/util/settings.h"

enum program { PROGRAM_DAEMON, PROGRAM_STATUS, PROGRAM_DOCTOR };

struct options {
    enum program program;
    struct settings settings;
    bool has_run_dir; /* it was given, and is not just the default */
    bool json;
    struct probe_flags snmp;
};

/* Exits with 0 after --help or --version. A mistake gets one line, and status 2; 3 for `status`. */
void options_parse(struct options *options, int argc, char **argv);

/*
 * Parses a command's words again, over the settings that a daemon's words (which may be none) give. False,
 * with nothing changed, if the command names another run directory, and so means another daemon.
 */
bool options_inherit(struct options *options, int argc, char **argv, int daemon_argc, char **daemon_argv);
