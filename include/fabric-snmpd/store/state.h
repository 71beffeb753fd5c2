/*
 * A writer's state: what its successor needs in order to carry on. It lasts until a reboot, and so across
 * upgrades. A state is a series of records, each a kind and some named values. A reader takes the names that
 * it knows and passes over the rest, so a version may add or drop one freely. A name never changes its
 * meaning.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

/* A member of a struct that is saved under a name. One that is zero or empty takes no room. */
struct state_field {
    const char *name; /* NULL ends a list */
    uint32_t offset, size;
    enum state_type { STATE_NUMBER, STATE_FLAG, STATE_TEXT, STATE_BYTES } type;
};

// clang-format off
#define STATE_FIELD(name, type, member) \
    {name, offsetof(type, member), sizeof(((type *)0)->member), \
     _Generic(((type *)0)->member, bool: STATE_FLAG, char *: STATE_TEXT, uint8_t *: STATE_BYTES, default: STATE_NUMBER)}
// clang-format on

/* These read and write a member of 1, 2, 4 or 8 bytes. */
static inline uint64_t state_member_number(const void *member, size_t size)
{
    switch (size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)member;
    case sizeof(uint16_t):
        return *(const uint16_t *)member;
    case sizeof(uint32_t):
        return *(const uint32_t *)member;
    default:
        return *(const uint64_t *)member;
    }
}

static inline void state_member_set_number(void *member, size_t size, uint64_t number)
{
    switch (size) {
    case sizeof(uint8_t):
        *(uint8_t *)member = (uint8_t)number;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)member = (uint16_t)number;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)member = (uint32_t)number;
        break;
    default:
        *(uint64_t *)member = number;
    }
}

/* Writing. Kinds and names are told apart by their addresses, so each must last until the state is written.
 */

struct state_writer;
typedef void state_saver(struct state_writer *writer, const void *context);

/* Replaces the file with the records that `save` gives. Returns 0 or a negative errno. */
int state_write(const char *path, state_saver *save, const void *context);

void state_begin(struct state_writer *writer, const char *kind);
void state_put(struct state_writer *writer, const char *name, uint64_t number);
void state_put_fields(struct state_writer *writer, const struct state_field *fields, const void *object);

/* Reading. */

struct state_value {
    const char *name;
    uint64_t number; /* of bytes, if it has them */
    const uint8_t *bytes;
};

struct state_record {
    const char *kind;
    struct state_value *values;
    size_t count;
    size_t next; /* values are mostly asked for in their order, so a search starts here */
};

/* The record is only lent. */
typedef void state_restorer(struct state_record *record, void *context);

/*
 * Gives each record to `restore`, in order. Returns 0; or, with none given, -EBADMSG for a file that is
 * damaged or from another boot, or another negative errno.
 */
int state_read(const char *path, state_restorer *restore, void *context);

bool state_is(const struct state_record *record, const char *kind);

/* False, with the number unchanged, if the record has none of that name. */
bool state_get(struct state_record *record, const char *name, uint64_t *number);

/* Sets each field that the record has, and leaves the others as they are. */
void state_get_fields(struct state_record *record, const struct state_field *fields, void *object);
