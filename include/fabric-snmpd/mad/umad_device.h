/* Opening a port's umad device, which is done in every sweep, and finding the device that sends its SMPs. */
#pragma once

#include "fabric-snmpd/util/sysfs.h"

/* Where it was last found. libibumad would read the files of all the devices before it. Starts zero. */
struct umad_device {
    char name[sizeof "umad65535"];
    uint64_t inode; /* the numbers are given out afresh when a driver is reloaded */
};

/* Returns a descriptor for libibumad's calls, or -1 with `error` saying why. `last` may be NULL. */
int umad_device_open(struct umad_device *last, const char *device, uint8_t port, char *error, size_t size);

/*
 * Writes the name of the RDMA device whose port of the same number sends this port's SMPs. That is `device`
 * itself, except on a multi-plane card. False if there is none: the port is a VF's, or nobody has added the
 * card's SMI device. It asks the card's firmware, and sends no MAD.
 */
bool umad_device_find_smi(const char *device, uint8_t port, char smi[DEVICE_NAME_SIZE]);
