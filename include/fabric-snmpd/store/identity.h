/* SNMP indexes that depend only on what a thing is, so they survive restarts, reboots and driver reloads. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { IDENTITY_KEY_SIZE = 96 };

struct identity {
    char key[IDENTITY_KEY_SIZE]; /* such as "0000:44:00.0/1" */
    uint32_t index;              /* 2^30 to 2^31-1; 0 before it is assigned */
    bool is_given;               /* another collector serves it under this index, so it must keep that */
};

/* The index of a key that collides with no other. Monitoring systems store these: never change the hash. */
uint32_t identity_hash(const char *key);

/*
 * Gives a different index to each of `count` records, `record_size` bytes apart, that start with a struct
 * identity. On a collision the higher key is hashed again, unless its index is given, and the log says so.
 */
void identity_assign(void *records, size_t count, size_t record_size);
