/*
 * What systemd knows of fabric-snmpd.service. Its flags are read from its process, so that `doctor` sees
 * what the environment file and any drop-in really came to.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

/* All zeros where systemd does not run, or has no such unit. */
struct service {
    bool is_installed;
    bool has_failed;
    bool refused_flags; /* its last run ended as after a bad flag */
    char environment_file[PATH_MAX];
    int argc; /* 0 unless it is running */
    char **argv;
};

/* What it allocates lasts as long as the process, as settings point into it. */
void service_query(struct service *service);
