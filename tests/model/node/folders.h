/* The daemon's run directory and state directory, which are real, and what episodes do to them. */
#pragma once

#include "fabric-snmpd/util/base.h"

struct folders {
    char top[64], run_dir[80], state_dir[80];
};

extern struct folders folders;

/* Makes them in /dev/shm, since the daemon writes two files in each sweep. */
void folders_create(void);
void folders_remove(void);

void folders_wipe_run_dir(void);
void folders_wipe_memory(void);

/* Damages the memory, by a null in its list of ports. */
void folders_put_null_in_memory(void);

/* Does what `fabric-snmpd forget` does while the daemon runs. */
void folders_send_forget(unsigned card);
