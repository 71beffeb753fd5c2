/* Object identifiers. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { OID_MAX_LENGTH = 128 };

struct object_id {
    size_t length;
    uint32_t arcs[OID_MAX_LENGTH];
};

#define OBJECT_ID(...)                                                                                       \
    {                                                                                                        \
        sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t),                                                \
        {                                                                                                    \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

/* Orders two OIDs as a walk does. */
int oid_compare(const uint32_t *a, size_t a_length, const uint32_t *b, size_t b_length);

/* Whether `name` is `root` or lies below it. */
bool oid_is_under(const struct object_id *name, const struct object_id *root);

/* Writes ".1.3.6". */
void oid_format(const uint32_t *arcs, size_t length, char *text, size_t size);
