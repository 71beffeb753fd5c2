/*
 * Reading nicctl's JSON in any of its dialects. Keys match whatever their case, with blanks for underscores.
 * Every function takes NULL, or a value of the wrong type, as something that is not there.
 */
#pragma once

#include "fabric-snmpd/mib/tables.h"

#include <json.h>

bool fields_has(json_object *object, const char *key);
json_object *fields_member(json_object *object, const char *key);

/* The text under a key of the record, or else of its "status", "spec" or "statistics". "" if there is none.
 */
const char *fields_text(json_object *record, const char *key);

/* Copies that text, trimmed, unless it is empty: a failing card may be listed with little but its ID. */
void fields_keep_text(char *kept, size_t size, json_object *record, const char *key);

/* The record's ID. False unless it is safe as an argument: letters, digits and "._:-", from a letter or
 * digit. */
bool fields_id(json_object *record, char id[AMD_ID_SIZE]);

enum amd_state fields_state(json_object *record, const char *key);

/* nicctl prints an empty list as "". */
size_t fields_count(json_object *list);
json_object *fields_item(json_object *list, size_t position);

/* The record in the list that has this ID. */
json_object *fields_find(json_object *list, const char *id);

enum { VALUE_WORDS = 2 };

/*
 * Reads the record's values for the table's columns from AMD_FIRST_COUNTER on, each into the place of its
 * column less AMD_FIRST_COUNTER. A value that is not a whole number from 0 to 2^64-1 is not present.
 */
void fields_values(json_object *record, const struct table *table, uint64_t *values,
                   uint64_t present[VALUE_WORDS]);
