/* capture.json, whose format docs/capture.md gives. No I/O. */
#pragma once

#include "records.h"

#include <json.h>

/* Adds the sections that hold the records. A run's output is only named, by manifest_output_name. */
void manifest_add_records(json_object *manifest, const struct records *records);

struct output_name {
    char text[32];
};

/* Of the file in the archive that holds this record, which is a TAP_OUTPUT. */
struct output_name manifest_output_name(const struct records *records, const struct record *record);

/* The number of members of a section. */
size_t manifest_count(json_object *manifest, const char *section);

/* These add a member to an object. The last one finds it instead, if it is there. */
void manifest_add_text(json_object *object, const char *key, const char *text);
void manifest_add(json_object *object, const char *key, json_object *value);
json_object *manifest_object(json_object *object, const char *key);
