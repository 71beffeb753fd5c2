/*
 * A collector's memory: a JSON file in the state directory, which outlasts reboots and upgrades. It names its
 * version and its machine. A file that cannot be used is set aside, and never overwritten. docs/memory.md
 * describes the format, which every later release must open.
 */
#pragma once

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/log.h"

#include <json.h>

enum { MEMORY_VERSION = 1, MEMORY_MOST_BYTES = 64 << 20 };

struct memory_file {
    const char *state_dir;
    struct run_path path;
    bool is_in_the_way; /* a file that could neither be used nor set aside, so nothing is written */
    struct fault fault;
    struct backoff backoff;
};

/* Takes what it needs of the document, which is only lent. False, with nothing taken, if it is damaged. */
typedef bool memory_reader(json_object *document, void *context);

/* Gives `read` the document in STATE_DIR/NAME.json, if there is one to use. Any trouble is logged. */
void memory_file_open(struct memory_file *file, const char *state_dir, const char *name, memory_reader *read,
                      void *context);

/* Whether to try a write now. After a failure that is once a minute. */
bool memory_file_is_due(const struct memory_file *file);

/* Replaces the file with one that has the members of this object, and frees that. A failure is logged once.
 */
bool memory_file_write(struct memory_file *file, json_object *members);

/* Adds the numbers, flags and texts that are not zero or empty. A number of 64 bits is kept as text, in
 * hexadecimal. */
void memory_put_fields(json_object *json, const struct state_field *fields, const void *object);

/* Sets the fields that the JSON has. False if it is no object, or one of them is not of its type or too
 * large. */
bool memory_get_fields(json_object *json, const struct state_field *fields, void *object);

bool memory_fields_are_equal(const struct state_field *fields, const void *object, const void *other);

/* An enumeration is kept as one of these names. */
void memory_put_name(json_object *json, const char *key, const char *name);
bool memory_get_name(json_object *json, const char *key, const char *const *names, size_t count,
                     unsigned *number);
