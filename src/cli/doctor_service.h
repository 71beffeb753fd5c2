/*
 * What systemd knows of fabric-snmpd.service. Its flags are read from its process, so that `doctor` sees
 * what the environment file and any drop-in really came to.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <sys/types.h>

/* All zeros where systemd does not run, or has no such unit. */
struct service {
    bool is_installed;
    bool has_failed;
    bool refused_flags; /* its last run ended as after a bad flag */
    char environment_file[PATH_MAX];
    pid_t pid; /* 0 unless it is running */
    int argc;  /* likewise */
    char **argv;
};

/* What it allocates lasts as long as the process, as settings point into it. */
void service_query(struct service *service);

/*
 * Tries to read a file as a collector does: with no capability, and if `is_sandboxed`, with the files that
 * the running service sees. Returns 0 or an errno. It needs root, and returns 0 if it cannot tell.
 */
int service_try_file(const struct service *service, const char *path, bool is_sandboxed);
