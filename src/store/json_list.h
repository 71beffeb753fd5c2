/* Reading a JSON object that has one long list, an item at a time. It finds only where each value ends, and
 * json-c does the parsing. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <json.h>

/* A place in a text that ends in a NUL. */
struct json_list {
    const char *next;
    bool is_damaged;
};

/* Returns the object without that list, which it makes ready to be read. NULL if it is damaged. A list
 * that is not there proves damaged when it is read. */
json_object *json_list_open(struct json_list *list, const char *text, const char *key);

/* False at the end. The item is the caller's, and is NULL if it is null or damaged. */
bool json_list_next(struct json_list *list, json_object **item);
