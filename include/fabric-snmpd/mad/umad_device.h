/* Opening a port's umad device, which is done in every sweep. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* Where it was last found. libibumad would read the files of all the devices before it. Starts zero. */
struct umad_device {
    char name[sizeof "umad65535"];
    uint64_t inode; /* the numbers are given out afresh when a driver is reloaded */
};

/* Returns a descriptor for libibumad's calls, or -1 with `error` saying why. `last` may be NULL. */
int umad_device_open(struct umad_device *last, const char *device, uint8_t port, char *error, size_t size);
