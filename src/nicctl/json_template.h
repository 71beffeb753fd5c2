/*
 * The QPs of one output differ only in their values, and most of json-c's time goes into building and freeing
 * the same tree again. A template keeps the last tree that json-c parsed, and puts the next text's values
 * into it if every other byte of that text is the same.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <json.h>

enum { TEMPLATE_MAX_VALUES = 256 };

/* All zeros is a template that nothing fits. */
struct json_template {
    json_object *tree;
    char *text; /* NULL if the tree cannot serve as a template */
    size_t size, count;
    struct template_slot {
        size_t start, end; /* of a string value in the text, without its quotes */
        json_object *value;
    } slots[TEMPLATE_MAX_VALUES];
};

/* Takes over the tree that json-c parsed from this text, which has no white space outside its strings. */
void json_template_set(struct json_template *template, json_object *tree, const char *text, size_t size);

/* Makes template->tree what json-c would parse from the text. False if it does not fit; set another then. */
bool json_template_fill(struct json_template *template, const char *text, size_t size);

void json_template_free(struct json_template *template);
