/*
 * What `forget` asks of a running collector: globs, each a symbolic link in the folder NAME.forget of the run
 * directory. A link appears whole, and the collector removes it once its snapshot shows the result.
 */
#pragma once

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/sysfs.h"

/* Returns 0 or a negative errno. */
int requests_send(const char *run_dir, const char *name, const struct port_rules *globs);

struct requests {
    struct run_path folder;
    struct listing links;
    struct port_rules globs;
};

/* Reads those that wait, and returns whether there are any. */
bool requests_read(struct requests *requests, const char *run_dir, const char *name);

/* Frees them, and removes them if they have been carried out. */
void requests_end(struct requests *requests, bool are_done);
