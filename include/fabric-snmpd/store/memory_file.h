/*
 * A collector's memory: a JSON file in the state directory, which outlasts reboots and upgrades. It names its
 * version and its machine. A file that cannot be used is set aside, and one with a damaged item is copied
 * there. docs/memory.md describes the format, which every later release must open.
 */
#pragma once

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/log.h"

#include <json.h>

enum { MEMORY_VERSION = 1, MEMORY_MOST_BYTES = 64 << 20 };

/* A file has some members, and one long list, which is never all in memory as a tree. An item's
 * "node_guid", if it has one, is that of one of the machine's cards. */
struct memory_format {
    const char *name; /* the file is NAME.json */
    const char *list; /* the key of that list */

    /* These take what they need of JSON that is only lent, and return false if it is damaged. The first gets
     * the document without its list, and may be NULL. A damaged item costs no other, and the second may keep
     * what is sound of it. */
    bool (*read_members)(json_object *document, void *context);
    bool (*read_item)(json_object *item, void *context);

    json_object *(*write_item)(size_t position, const void *context);
};

struct memory_file {
    const struct memory_format *format;
    const char *state_dir;
    struct run_path path;
    bool is_in_the_way; /* a file that could neither be used nor set aside, so nothing is written */
    bool is_outdated;   /* it should be written even if no fact has changed */
    struct fault fault;
    struct backoff backoff;
};

/* Whether only a card could show that the file is this machine's, and none of its cards is here. After a
 * boot their drivers may still be loading, so wait with opening it. */
bool memory_file_awaits_a_card(const char *state_dir, const struct memory_format *format);

/* Reads the file, if there is one to use, and logs any trouble. After false, drop whatever was taken. */
bool memory_file_open(struct memory_file *file, const char *state_dir, const struct memory_format *format,
                      void *context);

/* Whether to try a write now. After a failure that is once a minute. */
bool memory_file_is_due(const struct memory_file *file);

/* Replaces the file with one that has the members of this object, which it frees, and a list of `count`
 * items. The object may be NULL. A failure is logged once. */
bool memory_file_write(struct memory_file *file, json_object *members, size_t count, const void *context);

/* Adds the numbers, flags and texts that are not zero or empty. A number of 64 bits is kept as text, in
 * hexadecimal. */
void memory_put_fields(json_object *json, const struct state_field *fields, const void *object);

/* Sets the fields that the JSON has. False if it is no object, or one of them is not of its type or too
 * large; that one stays as it was. */
bool memory_get_fields(json_object *json, const struct state_field *fields, void *object);

/* Continues a hash over the fields, which tells whether the file needs writing. */
uint64_t memory_hash_fields(uint64_t hash, const struct state_field *fields, const void *object);

/* An enumeration is kept as one of these names. */
void memory_put_name(json_object *json, const char *key, const char *name);
bool memory_get_name(json_object *json, const char *key, const char *const *names, size_t count,
                     unsigned *number);
