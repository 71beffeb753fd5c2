/* The command line. */
#pragma once

#include "fabric-snmpd/settings.h"

enum program { PROGRAM_DAEMON, PROGRAM_STATUS };

struct options {
    enum program program;
    struct settings settings;
    bool json;
};

/* Exits with 0 after --help or --version. A mistake gets one line, and status 2; 3 for `status`. */
void options_parse(struct options *options, int argc, char **argv);
