/*
 * The QPs of one output differ only in their values, and most of json-c's time goes into building and freeing
 * the same tree again. A mould keeps the last tree that json-c parsed, and pours the next text's values into
 * it if every other byte of that text is the same.
 */
#pragma once

#include "fabric-snmpd/base.h"

#include <json.h>

enum { MOULD_MAX_VALUES = 256 };

/* All zeros is a mould that nothing fits. */
struct mould {
    json_object *tree;
    char *text; /* NULL if the tree cannot serve as a mould */
    size_t size, count;
    struct mould_slot {
        size_t start, end; /* of a string value in the text, without its quotes */
        json_object *value;
    } slots[MOULD_MAX_VALUES];
};

/* Takes over the tree that json-c parsed from this text, which has no white space outside its strings. */
void mould_cast(struct mould *mould, json_object *tree, const char *text, size_t size);

/* Makes mould->tree what json-c would parse from the text. False if it does not fit; cast another then. */
bool mould_fill(struct mould *mould, const char *text, size_t size);

void mould_free(struct mould *mould);
